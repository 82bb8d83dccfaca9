import { expect, test } from "vitest";
import { until } from "../support/server.js";
import { follow, heading, press, rowsOf } from "./browser.js";
import { ADMIN, bothTracks, contestSite, inHours, loseReply, submit } from "./contests.js";
import { sentences } from "./samples.js";

const { server, withToken, call, define, addTeam } = contestSite();
const organiser = (path, options) => withToken(`/contests/${path}`, ADMIN, options);
const definitionOf = async (contest) => (await server.get(`/v1/contests/${contest}`)).definition;

test("Results leads to the phase that has closed, and Publish names it", async () => {
  await define("named", [{ closes: inHours(-1) }, { name: "practice" }]);
  const page = await organiser("named/results");
  await press(page, "Publish the results of “test”");
  await press(page, "Publish version 1 of “test”");
  await page.getByRole("button", { name: "Publish a correction of “test”" }).waitFor();
  expect((await server.get("/v1/contests/named")).phases.map(({ published }) => published)).toEqual([1, 0]);
});

test("publishing lists what speaks against it, can be forced, and makes one version though its reply is lost", async () => {
  await define("early", [{ closes: inHours(-1) }]);
  await addTeam("early", "Owls");
  await call("PUT", "early/phases/test/grants/Owls", { closes: inHours(1) });
  const page = await organiser("early/results");
  await press(page, "Publish the results");
  await press(page, "Publish version 1");
  const objections = await page.getByRole("alert").textContent();
  expect(objections).toMatch(/^Nothing was published.The extension of "Owls" has not ended/);
  expect(objections).not.toMatch(/force|still-open/);
  await loseReply(page, "POST", "**/publish");
  await page.getByLabel("Publish all the same").check();
  await press(page, "Publish version 1");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await heading(page, "Official results, version 1");
  expect((await server.get("/v1/contests/early")).phases[0].published).toBe(1);

  await follow(page, "Teams");
  await follow(page, "Owls");
  await press(page, "Change");
  await page.getByLabel("Closes for this team", { exact: true }).fill("2099-01-01T12:00");
  await press(page, "Grant");
  await page.getByText("the team has seen its scores").waitFor();
  await page.getByLabel("Extend all the same").check();
  await press(page, "Grant");
  await page.getByRole("cell", { name: /2099/ }).waitFor();
});

test("a baseline is entered after the deadline", async () => {
  await define("over", [{ closes: inHours(-1) }]);
  await addTeam("over", "Lookup", { baseline: true });
  const page = await organiser("over/teams");
  await follow(page, "Lookup");
  await press(page, "Submit its predictions");
  await page.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences(5)));
  await press(page, "Submit baseline");
  await page.getByText("The baseline was submitted").waitFor();
  await follow(page, "Submissions");
  await page.getByRole("cell", { name: "66.67" }).waitFor();
});

test("replaced gold is in the log, and an entry that does not fit it is unscored and does not count", async () => {
  await define("regold");
  const team = await withToken("/contests/regold/submissions", (await addTeam("regold", "Owls")).token);
  await submit(team, bothTracks(sentences()), 1);
  server.drop({ "gold/regold-test/en.conll": sentences().replaceAll("far", "quite\tO\nnear") });
  const entry = async () => (await server.get("/v1/contests/regold/phases/test/submissions")).items[0];
  await until(entry, ({ unscored }) => unscored && !/being scored/.test(unscored));
  const page = await organiser("regold/submissions");
  expect((await rowsOf(page))[0]).toContain("accepted unscored");
  await follow(page, "Log");
  await page.getByRole("rowheader", { name: "replace gold" }).waitFor();
});

test("staff see a doubt on a submission, in the list and on its page", async () => {
  await define("doubted");
  const team = await withToken("/contests/doubted/submissions", (await addTeam("doubted", "Owls")).token);
  await submit(team, bothTracks(sentences()), 1);
  const page = await organiser("doubted");
  // test/contests/gold.test.ts has the service's side of a doubt.
  const message = "Its ends are off by one. Say so with the predOffsets option (--pred-offsets tokens-inclusive).";
  const doubts = [{ severity: "warning", code: "other-end", file: "en.conll", message }];
  await page.route("**/phases/test/submissions{,/*}", async (route) => {
    const json = await (await route.fetch()).json();
    for (const entry of json.items ?? [json]) entry.doubts = doubts;
    await route.fulfill({ json });
  });
  await follow(page, "Submissions");
  await page.getByText("in doubt").waitFor();
  await follow(page, "Owls");
  await page.getByText("Its ends are off by one. Say so with the field “Pred offsets”").waitFor();
  await page.unrouteAll({ behavior: "wait" });
});

test("staff are told why the gold cannot serve a phase", async () => {
  await define("unfit", [{ classes: ["LOC"] }]);
  server.drop({ "gold/unfit-test/en.conll": sentences().replace("B-LOC", "B-PER") });
  await until(
    () => server.get("/v1/contests/unfit"),
    ({ phases }) => phases[0].problems?.length,
  );
  expect(await (await organiser("unfit")).getByRole("alert").textContent()).toMatch(/cannot serve this phase.*PER/);
});

test("making an invitation keeps the one that another organiser has just made, and ending it asks", async () => {
  await define("invited");
  const page = await organiser("invited/teams");
  await page.getByRole("button", { name: "Make an invitation link" }).waitFor();
  const { invite } = await call("POST", "invited/invitation");
  await press(page, "Make an invitation link");
  expect(await page.getByLabel("Invitation link").inputValue()).toContain(invite);

  await press(page, "End the invitation");
  await press(page, "Cancel");
  expect((await definitionOf("invited")).invite).toBe(invite);
  await press(page, "End the invitation");
  await press(page, "End it");
  await page.getByRole("button", { name: "Make an invitation link" }).waitFor();
  expect((await definitionOf("invited")).invite).toBeUndefined();
});

test("a team's forms leave alone what another organiser has changed since they opened", async () => {
  await define("teams", [{ closes: inHours(1) }]);
  const { id } = await addTeam("teams", "Owls");
  const page = await organiser("teams/teams");
  await follow(page, "Owls");
  await press(page, "Change");
  const closes = inHours(5);
  await call("PUT", `teams/phases/test/grants/${id}`, { closes });
  await page.getByRole("spinbutton", { name: "Extra tries" }).fill("2");
  await press(page, "Grant");

  await press(page, "Edit");
  await call("POST", `teams/participants/${id}`, { affiliation: "Night School" });
  await page.getByLabel("It is a baseline").check();
  await press(page, "Save team");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect((await server.get("/v1/contests/teams/participants")).items).toMatchObject([
    { affiliation: "Night School", baseline: true, grants: [{ extraTries: 2, closes }] },
  ]);
});
