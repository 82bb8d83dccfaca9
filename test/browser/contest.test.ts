import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { cardOf, enterToken, follow, heading, overflowsSideways, PHONE, press, rowsOf, upload } from "./browser.js";
import { ADMIN, bothTracks, contestSite, figure, inHours, shownToken, submit } from "./contests.js";
import { BROKEN, sentences } from "./samples.js";

const { server, open, withToken, define, addTeam } = contestSite();
const DESCRIPTION = `# Towns\n\nFind **all** of them.\nSee [the paper](https://example.org/paper).

<img src=x onerror=alert(1)> and [a trap](javascript:alert(1)) and ![a pixel](https://example.org/pixel.png)`;
const YEAR = new Date().getFullYear() + 2;

const organiser = (path = "") => withToken(`/contests/town-task${path}`, ADMIN);

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

// Each step builds on the one before it.
describe("a contest from its definition to its archive", () => {
  let invitation;
  let teamToken;

  test("the organiser defines it from a preset, and is told of a wrong setting", async () => {
    const page = await withToken("/contests", ADMIN);
    await follow(page, "New contest");
    await page.getByLabel("Title").fill("Town task");
    await page.getByLabel("Description").fill(DESCRIPTION);
    await page.getByRole("checkbox", { name: "Public" }).check();
    await page.getByLabel("Gold").selectOption("towns");
    await page.getByLabel("Start from").selectOption("CRAFT");
    expect(await page.getByLabel("Tries in all").inputValue()).toBe("3");
    await page.getByLabel("Tries in all").fill("2");
    await page.getByLabel("Closes", { exact: true }).fill(`${YEAR}-01-31T23:59`);
    await page.getByLabel("The submission that counts").selectOption("chosen");
    await page.getByLabel("Leaderboard", { exact: true }).selectOption("live");
    await press(page, "Make contest");
    await page.getByText("A live board would show the scores").waitFor();
    await page.getByLabel("Leaderboard", { exact: true }).selectOption("published");
    await press(page, "Make contest");

    await follow(page, "Invite teams");
    await press(page, "Make an invitation link");
    invitation = await page.getByLabel("Invitation link").inputValue();
    const { phases } = await server.get("/v1/contests/town-task");
    expect(phases).toMatchObject([{ closesAt: `${YEAR}-02-01T11:59:59.000Z`, limits: { total: 2 }, counts: "chosen" }]);
  });

  test("a team registers on a phone, reads the rules in its own time, and fetches the blind input", async () => {
    const page = await open(invitation, { ...PHONE, timezoneId: "Asia/Tokyo", locale: "en-GB" });
    await page.getByLabel("Team name").fill("<b>Owls");
    await page.getByLabel("Affiliation").fill("Night School");
    await press(page, "Register the team");
    teamToken = await shownToken(page);
    await figure(page, "Tries left").getByText("2", { exact: true }).waitFor();
    expect(await figure(page, "Closes in").textContent()).toMatch(
      new RegExp(`^Closes in\\d+ d \\d+ h1 Feb ${YEAR}, 20:59 GMT\\+9$`),
    );

    const about = cardOf(page, "About the task");
    expect(await about.locator("strong").textContent()).toBe("all");
    expect(await about.textContent()).toContain("of them. See the paper.<img src=x onerror=alert(1)> and [a trap]");
    expect(await about.getByRole("link").allTextContents()).toEqual(["the paper", "a pixel"]);
    expect(await page.locator("main :is(img, b)").count()).toBe(0);
    expect(await overflowsSideways(page)).toBe(false);

    const input = Object.values(unzipSync(await downloaded(page, "Download the input"))).map((bytes) =>
      Buffer.from(bytes).toString(),
    );
    expect(input.map((text) => [text.includes("town9"), text.includes("LOC")])).toEqual([
      [true, false],
      [true, false],
    ]);
  });

  test("it checks for free, sees errors by line, uses up its tries and chooses, and never sees a score", async () => {
    const page = await withToken("/", teamToken, PHONE);
    await follow(page, "Submit predictions");
    await page.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences()));
    await press(page, "Check for free");
    await page.getByText("These files are valid").waitFor();
    await (await submit(page, bothTracks(BROKEN), 1))
      .getByText(/^de\.conll:\d+$/)
      .first()
      .waitFor();
    expect(await figure(page, "Tries left").locator(".value").textContent()).toBe("2");

    const chosen = await submit(page, bothTracks(sentences(2)), 2);
    await (await submit(page, bothTracks(sentences(5)), 3)).getByText("counts", { exact: true }).waitFor();
    await press(chosen, "Make it count");
    await chosen.getByText("counts", { exact: true }).waitFor();
    expect(await figure(page, "Tries left").locator(".value").textContent()).toBe("0");
    expect(await page.locator("main").textContent()).not.toMatch(/88\.89|66\.67/);
    expect(await overflowsSideways(page)).toBe(false);

    await follow(page, "Leaderboard");
    await heading(page, "The leaderboard is hidden");
  });

  test("the organiser enters a baseline, grants time and tries, manages tokens, and finds it in the log", async () => {
    const page = await organiser("/teams");
    await press(page, "Add a team");
    await page.getByLabel("Team name").fill("Lookup");
    await page.getByLabel("It is a baseline").check();
    await press(page, "Add team");
    await shownToken(page);
    await follow(page, "Lookup");
    await press(page, "Submit its predictions");
    await page.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences(5)));
    await press(page, "Submit baseline");
    await page.getByText("The baseline was submitted").waitFor();

    await follow(page, "All teams");
    await follow(page, "<b>Owls");
    await press(page, "Change");
    await page.getByRole("spinbutton", { name: "Extra tries" }).fill("1");
    await page.getByLabel("Closes for this team", { exact: true }).fill(`${YEAR}-02-05T12:00`);
    await page.getByLabel("Time zone").selectOption("UTC");
    await page.getByLabel("Reason").fill("a power cut");
    await press(page, "Grant");
    await press(page, "Add a member");
    await page.getByLabel("Member's name").fill("second laptop");
    await press(page, "Make token");
    const headers = { authorization: `Bearer ${await shownToken(page)}` };
    const asMember = () => server.request("/v1/contests/town-task", { headers });
    expect((await (await asMember()).json()).phases[0].closesAt).toBe(`${YEAR}-02-05T12:00:59.000Z`);
    await press(page, "Revoke second laptop");
    await press(page, "Revoke token");
    await page.getByRole("rowheader", { name: "second laptop" }).waitFor({ state: "detached" });
    expect((await asMember()).status).toBe(401);

    await follow(page, "Log");
    await page.getByText("a power cut").first().waitFor();
    expect((await rowsOf(page)).map(([action]) => action)).toEqual(
      expect.arrayContaining(["define", "extend", "grant tries", "remove member"]),
    );
  });

  test("the preview is what the team and the public see", async () => {
    const page = await organiser("/submissions");
    await page.getByRole("cell", { name: "88.89" }).waitFor();
    await follow(page, "Preview");
    const team = await withToken("/contests/town-task/submissions", teamToken);
    const visitor = await open(`${server.url}/#/contests/town-task`);
    const shown = async (each, card) => {
      await heading(each, card);
      return each.locator("main > :not(:has(.preview))").allTextContents();
    };
    await page.getByText("Enter your token").waitFor();
    expect(await shown(page, "Take part")).toEqual(await shown(visitor, "Take part"));
    await page.getByLabel("Preview as").selectOption("<b>Owls");
    await follow(page, "Submissions");
    expect(await shown(page, "Submission 3")).toEqual(await shown(team, "Submission 3"));
  });

  test("results are published, corrected and archived, and the public sees each version", async () => {
    const page = await organiser("/results");
    await press(page, "Publish the results");
    await press(page, "Publish version 1");
    await page.getByLabel("Publish all the same").check();
    await press(page, "Publish version 1");
    await page.getByText("Holm").waitFor();
    const [csv, latex] = [await downloaded(page, "CSV"), await downloaded(page, "LaTeX")].map(String);
    expect([csv.includes("Night School"), latex.includes("88.89")]).toEqual([true, true]);
    await press(page, "Build the archive");
    expect(Object.keys(unzipSync(await downloaded(page, "Download the archive"))).join()).toContain("de.conll");

    const team = await withToken("/contests/town-task/submissions", teamToken, PHONE);
    await follow(team, "Submission 2");
    await cardOf(team, "Classes, pooled").waitFor();

    await follow(page, "Teams");
    await follow(page, "<b>Owls");
    await press(page, "Disqualify");
    await press(page, "Disqualify team");
    await page.getByText("disqualified", { exact: true }).waitFor();
    await follow(page, "Results");
    await press(page, "Publish a correction");
    await page.getByLabel("Note").fill("One team was disqualified.");
    await press(page, "Publish version 2");
    await page.getByLabel("Publish all the same").check();
    await press(page, "Publish version 2");
    await heading(page, "Official results, version 2");

    const visitor = await open(server.url, PHONE);
    await follow(visitor, "Town task");
    await follow(visitor, "Results");
    await visitor.getByText("One team was disqualified.").waitFor();
    const standings = async () => (await rowsOf(cardOf(visitor, "Overall"))).map((row) => row.slice(0, 3));
    expect(await standings()).toEqual([["", "Lookup baseline", "66.67"]]);
    await visitor.getByLabel("Version").selectOption("1");
    await heading(visitor, "Official results, version 1");
    expect(await standings()).toEqual([
      ["1", "<b>Owls Night School", "88.89"],
      ["", "Lookup baseline", "66.67"],
    ]);
    expect(await overflowsSideways(visitor)).toBe(false);
  });
});

test("the countdown goes by the server's clock, and the form goes at the deadline", async () => {
  await define("hour", [{ closes: inHours(1) }]);
  const { token } = await addTeam("hour", "Late");
  const page = await open(server.url);
  await page.clock.install({ time: Date.now() + 86_400_000 });
  await enterToken(page, token);
  await follow(page, "Submit predictions");
  await page.getByLabel("Drop predictions").waitFor({ state: "attached" });
  expect(await page.getByRole("timer").textContent()).toMatch(/^5\d min \d+ s$/);
  await page.clock.setSystemTime(Date.now() + 86_400_000 + 3_600_000);
  await page.getByText("The phase has closed").waitFor();
  expect(await page.getByLabel("Drop predictions").count()).toBe(0);
});

test("with tracks, a team chooses for each track, sees its tries by track, and withdraws", async () => {
  const phase = {
    tracks: true,
    limits: { total: 3 },
    feedback: "headline",
    leaderboard: "live",
    counts: "chosen",
  };
  await define("tracks", [phase]);
  const { token } = await addTeam("tracks", "Owls");
  const page = await withToken("/contests/tracks/submissions", token);
  const first = await submit(page, bothTracks(sentences(2, "tracks")), 1);
  await submit(page, bothTracks(sentences(5, "tracks")), 2);
  const third = await submit(page, [upload("en.conll", sentences(0, "tracks"))], 3);
  expect(await rowsOf(cardOf(page, "Tries left by track"))).toEqual([
    ["de", "1"],
    ["en", "0"],
  ]);

  await press(first, "Make it count");
  await page.getByRole("checkbox", { name: "en" }).uncheck();
  await press(page.getByRole("dialog"), "Make it count");
  await first.getByText("counts for de").waitFor();
  await press(third, "Withdraw");
  await press(page, "Withdraw submission");
  await third.getByText("withdrawn", { exact: true }).waitFor();
  // The first submission has de at 88.89, and the second has en at 66.67.
  await follow(page, "Leaderboard");
  await page.getByRole("cell", { name: "77.78" }).waitFor();
});
