import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { corefDocument } from "../support/reports.js";
import { until } from "../support/server.js";
import { FLAWED, HALF_RIGHT, RIGHT } from "../support/suspects.js";
import { cardOf, follow, heading, overflowsSideways, PHONE, press, rowsOf, upload } from "./browser.js";
import { ADMIN, contestSite, inHours, submit } from "./contests.js";

const { server, withToken, call, define, addTeam } = contestSite();

const rowOf = (page, word) => page.locator(".suspects > li", { has: page.locator("strong", { hasText: word }) });
const isMarked = (page, word) => rowOf(page, word).and(page.locator("[aria-current]")).waitFor();
const tally = (page, accepted, dismissed) =>
  page.getByText(`${accepted} accepted, and ${dismissed} dismissed`).waitFor();

async function withRuns(dataset, gold, runs, name = "en.conll") {
  const files = Object.entries(runs).map(([run, text]) => [`runs/${dataset}/${run}/${name}`, text]);
  server.drop({ [`gold/${dataset}/${name}`]: gold, ...Object.fromEntries(files) });
  for (const run of Object.keys(runs)) await server.waitForRun(dataset, run);
}

test("from suspects to corrected gold to a second version of a contest's results", async () => {
  server.drop({ "gold/flawed/en.conll": FLAWED });
  await until(
    () => server.get("/v1/datasets/flawed"),
    ({ status }) => status === "ready",
  );
  await define("review", [{ dataset: "flawed" }]);
  for (const [name, text] of Object.entries({
    Owls: RIGHT,
    Larks: RIGHT.replace("IBM B-ORG", "IBM O"),
    Crows: FLAWED,
    Doves: HALF_RIGHT,
  })) {
    const team = await withToken("/contests/review/submissions", (await addTeam("review", name)).token);
    await submit(team, [upload("en.conll", text)], 1);
    expect(await team.getByRole("link", { name: "Suspects" }).count()).toBe(0);
  }
  await define("review", [{ dataset: "flawed", closes: inHours(-1) }]);
  await call("POST", "review/phases/test/publish");

  const page = await withToken("/contests/review", ADMIN);
  await follow(page, "Suspects");
  await heading(page, "4 suspects");
  await isMarked(page, "Paris");
  expect(await rowOf(page, "Paris").textContent()).toMatch(/3 of 4 teams: .*Owls.*Paris\s*fell/);
  // Faster than the server answers: Paris, Lund, and one too many, which is taken back.
  for (const key of "aaaudd") await page.keyboard.press(key);
  await tally(page, 2, 2);
  await page.reload();
  expect(await rowOf(page, "Lund").locator(".badge").textContent()).toBe("accepted");

  await press(page, "What would change");
  const changes = await rowsOf(cardOf(page, "Under 2 corrections"));
  expect(changes[0]).toEqual([
    "Owls",
    expect.not.stringMatching(/^1$/),
    "1",
    expect.any(String),
    "100.00",
    expect.stringMatching(/^\+/),
  ]);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual(["en.conll", RIGHT]);

  await press(page, "Replace gold");
  await page.getByText("The phase test of the contest review uses this gold.").waitFor();
  await press(page, "Replace the gold");
  await heading(page, "No corrections are waiting");
  await follow(page, "Log");
  await page.getByText("It has 2 corrections from the suspects.").waitFor();

  await follow(page, "Results");
  await press(page, "Publish a correction");
  await page.getByLabel("Note").fill("Two errors in the gold.");
  await press(page, "Publish version 2");
  await heading(page, "Official results, version 2");
  const boardOf = async (version) =>
    (await server.get(`/v1/contests/review/phases/test/leaderboard?version=${version}`)).items
      .map(({ participant, rank, value }) => [participant, String(rank), (100 * value).toFixed(2)])
      .sort();
  expect(await boardOf(1)).toEqual(changes.map(([team, rank, , value]) => [team, rank, value]).sort());
  expect(await boardOf(2)).toEqual(changes.map(([team, , rank, , value]) => [team, rank, value]).sort());
});

test("on a phone, a coreference suspect is accepted and undone with buttons, and a reader only looks", async () => {
  const document = (cells) => corefDocument("d", "Ada said she saw <b>her cat", cells);
  const right = document("(1) - (1) - (1) -");
  await withRuns("chains", document("(1) - (1) - - -"), { a: right, b: right }, "d.conll");
  const page = await withToken("/datasets/chains/suspects", ADMIN, PHONE);
  const row = rowOf(page, "<b>her").first();
  await press(row, "Dismiss");
  await tally(page, 0, 1);
  await press(row, "Undo");
  await press(row, "Accept");
  await tally(page, 1, 0);
  expect(await overflowsSideways(page)).toBe(false);
  await press(page, "What would change");
  expect((await rowsOf(cardOf(page, "Under 1 correction"))).map((cells) => cells[4])).toEqual(["100.00", "100.00"]);
  expect(await overflowsSideways(page)).toBe(false);

  const { token } = await (await server.request("/v1/tokens", { json: { name: "r", role: "reader" } })).json();
  const reader = await withToken("/datasets/chains/suspects", token);
  await tally(reader, 1, 0);
  expect(await reader.locator(".suspects button").count()).toBe(0);
});

test("the gold's own inconsistencies are listed, as text", async () => {
  await withRuns("torn", "to O\n<i>Lund B-LOC\n\nto O\n<i>Lund O\n", { a: "O\nB-LOC\n\nO\nO\n" });
  const page = await withToken("/datasets/torn/suspects", ADMIN, PHONE);
  await press(page, "Inconsistencies");
  expect(await rowsOf(cardOf(page, "Labelled in several ways"))).toEqual([
    ["<i>Lund", "to <i>Lund", "LOC ×1 (en:2), (not marked) ×1 (en:5)"],
  ]);
  expect(await overflowsSideways(page)).toBe(false);
});

test("the keys go on to the next page, and a decision that is refused is taken off the screen", async () => {
  const words = (tag) => Array.from({ length: 27 }, (_, at) => `town${at} ${tag}\nis O\n\n`).join("");
  await withRuns("many", `Ada B-PER\n\n${words("O")}`, { a: `Ada B-PER\n\n${words("B-LOC")}` });
  const page = await withToken("/datasets/many/suspects", ADMIN);
  await heading(page, "27 suspects");
  for (const key of "d".repeat(25)) await page.keyboard.press(key);
  await page.getByText("Page 2 of 2").waitFor();
  await tally(page, 0, 25);

  await page.route("**/suspects/*", (route) => route.fulfill({ status: 409, json: { detail: "Not now." } }));
  await page.keyboard.press("a");
  await page.getByText("was not stored. Not now.").waitFor();
  expect(await page.locator(".suspects .badge").count()).toBe(0);
});
