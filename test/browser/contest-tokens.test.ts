import { expect, test } from "vitest";
import { enterToken, follow, heading, overflowsSideways, PHONE, press, rowsOf } from "./browser.js";
import { ADMIN, contestSite, faultOf, loseReply, shownToken } from "./contests.js";
import { holdNext } from "./slowly.js";

const { server, open, withToken, call, define, addTeam } = contestSite();
const invite = "the-code-of-all";
const joinLink = (contest) => `${server.url}/#/contests/${contest}/join?invite=${invite}`;
const isIn = (page, team) => page.getByText(`Your team: ${team}`).waitFor();

async function register(page, contest, team) {
  await page.goto(joinLink(contest));
  await page.getByLabel("Team name").fill(team);
  await press(page, "Register the team");
}

test("a new token is saved before it is shown", async () => {
  await define("reload", [{}], { invite });
  const page = await open(server.url);
  await register(page, "reload", "Owls");
  await page.getByLabel("New token").waitFor();
  await page.goto(`${server.url}/?again#/contests/reload`);
  await isIn(page, "Owls");
});

test("Register survives a lost reply, and a reload before the next try", async () => {
  await define("lost", [{}], { invite });
  const page = await open(server.url);
  await loseReply(page, "POST", "**/participants");
  await register(page, "lost", "Owls");
  await shownToken(page);
  await isIn(page, "Owls");

  const other = await open(server.url);
  const { held } = await holdNext(other, (request) => request.method() === "POST");
  await register(other, "lost", "Larks");
  await (await held).fetch();
  await other.reload();
  await register(other, "lost", "Larks");
  await shownToken(other);
  await isIn(other, "Larks");
  expect((await server.get("/v1/contests/lost/participants")).items).toHaveLength(2);
  expect(await other.evaluate(() => Object.keys(localStorage))).toEqual(["spantally-token:lost"]);
});

test("the invitation has the contest's title, takes a member's token, and knows a member who returns", async () => {
  await define("back", [{}], { invite });
  const { token } = await addTeam("back", "Owls");
  const page = await open(server.url, PHONE);
  await register(page, "back", "owls");
  await heading(page, "The back task");
  expect(await faultOf(page.getByLabel("Team name"))).toMatch(/is taken/);
  await enterToken(page, token);
  await isIn(page, "Owls");

  await server.request("/v1/contests/back/invitation", { method: "DELETE" });
  await page.goto(joinLink("back"));
  await heading(page, "You are in Owls");
  expect(await page.getByRole("button", { name: "Register the team" }).count()).toBe(0);
  await follow(page, "Open the contest");
  await isIn(page, "Owls");

  await (await open(joinLink("back"))).getByText("This invitation is wrong, or has been ended").waitFor();
});

test("a revoked token does not bar the invitation", async () => {
  await define("revoked", [{}], { invite });
  const page = await open(server.url);
  await page.evaluate(
    () => Object.assign(localStorage, { "spantally-token": "gone", "spantally-token:revoked": "too" }) && 0,
  );
  await page.reload();
  await register(page, "revoked", "Owls");
  await shownToken(page);
  await isIn(page, "Owls");
});

test("with a token, the page calls no route that strangers can use up", async () => {
  await define("rate", [{ feedback: "headline", leaderboard: "live" }]);
  await call("POST", "rate/phases/test/publish", { force: true });
  const page = await withToken("/contests/rate", (await addTeam("rate", "Owls")).token);
  await page.route(/\/v1\/(me|contests(\/rate(\/phases\/test\/(leaderboard|results))?)?)(\?|$)/, (route) =>
    route.abort(),
  );
  await page.reload();
  await follow(page, "Leaderboard");
  await heading(page, "Current standings");
  await follow(page, "Results");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "CSV")]);
  expect(download.suggestedFilename()).toBe("rate-test-results-1.csv");
});

test("each contest has its own token, which leaves the others and the public's contests in view", async () => {
  await Promise.all([define("one", [{}], { invite }), define("two", [{}], { invite })]);
  await define("open", [{}], { public: true });
  const page = await open(server.url, PHONE);
  for (const [contest, team] of Object.entries({ one: "Owls", two: "Larks" })) {
    await register(page, contest, team);
    await shownToken(page);
    await isIn(page, team);
  }
  await page.goto(`${server.url}/?again`);
  expect((await rowsOf(page)).map(([title]) => title).sort()).toEqual([
    "The one taskYour team: Owls",
    "The open task",
    "The two taskYour team: Larks",
  ]);
  await follow(page, "The open task");
  await page.getByRole("button", { name: "Enter your token" }).waitFor();

  await page.goto(`${server.url}/?again#/contests/one`);
  await isIn(page, "Owls");
  await press(page, "Forget token");
  await press(page, "Forget it");
  await heading(page, "This server needs a token");
  await follow(page, "spantally");
  await isIn(page, "Larks");
});

test("an admin who registers a team stays an admin, and can act as either", async () => {
  await define("both", [{}], { invite });
  const page = await withToken("/", ADMIN, PHONE);
  await register(page, "both", "Owls");
  await shownToken(page);
  await isIn(page, "Owls");
  await press(page, "Switch to staff");
  await follow(page, "Settings");
  expect(await overflowsSideways(page)).toBe(false);
  await follow(page, "Overview");
  await press(page, "Switch to your team");
  await isIn(page, "Owls");
  await page.goto(`${server.url}/#/tokens`);
  await page.getByRole("button", { name: "New token" }).waitFor();
});

test.each(["localStorage", "sessionStorage"])(
  "the tokens that release 0.1.0 saved in %s are found",
  async (storage) => {
    const contest = `old-${storage}`;
    await define(contest);
    const { token } = await addTeam(contest, "Owls");
    const page = await open(server.url);
    const saveAsReleased = async (value) => {
      await page.evaluate(([name, saved]) => window[name].setItem("spantally-token", saved), [storage, value]);
      await page.reload();
    };
    await saveAsReleased(token);
    await isIn(page, "Owls");

    await page.goto(`${server.url}/#/tokens`);
    await saveAsReleased(ADMIN);
    await page.getByRole("button", { name: "New token" }).waitFor();
    expect(await page.evaluate((name) => Object.values(window[name]), storage)).toContain(token);
    await page.goto(`${server.url}/#/contests/${contest}`);
    await press(page, "Switch to your team");
    await isIn(page, "Owls");
  },
);

test("a mistyped token replaces none, and forgetting one asks first and shows it", async () => {
  const { token } = await (await server.request("/v1/tokens", { json: { name: "guest", role: "reader" } })).json();
  const page = await withToken("/tokens", token);
  await enterToken(page, "mistyped");
  await page.getByText("That token was not accepted").waitFor();
  await press(page, "Forget token");
  await page.getByText("Show the token").click();
  expect(await page.getByLabel("Saved token").inputValue()).toBe(token);
  await press(page, "Cancel");
  await page.reload();
  await page.getByText("guest · reader").waitFor();
});
