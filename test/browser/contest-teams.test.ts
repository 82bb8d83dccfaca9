import { expect, test } from "vitest";
import { cardOf, enterToken, follow, PHONE, press } from "./browser.js";
import { bothTracks, contestSite, figure, inHours, isOnScreen, submit } from "./contests.js";
import { BROKEN, sentences } from "./samples.js";
import { holdNext, isUpload } from "./slowly.js";

const { server, open, withToken, call, ownGold, define, addTeam } = contestSite();

async function teamIn(contest, phases, options, more) {
  await define(contest, phases, more);
  const { token } = await addTeam(contest, "Owls");
  return { token, page: await withToken(`/contests/${contest}/submissions`, token, options) };
}

test("a team lands on the nearest deadline, which Submit names, and stays there when it passes", async () => {
  const phases = [{ name: "late", closes: inHours(9) }, { name: "soon", closes: inHours(1) }, { name: "practice" }];
  await define("phases", phases);
  const page = await open(server.url);
  await page.clock.install();
  await enterToken(page, (await addTeam("phases", "Owls")).token);
  await follow(page, "Submissions");
  await submit(page, bothTracks(sentences()), 1, "Submit to “soon”");
  expect((await server.get("/v1/contests/phases/phases/soon/submissions")).items).toHaveLength(1);
  await page.clock.setSystemTime(Date.now() + 2 * 3_600_000);
  await page.getByText("The phase has closed").waitFor();
});

test.each([
  ["total", "Your team has no try left."],
  ["perDay", "Your team has no try left today."],
  ["attemptsPerDay", "as many submissions as one day allows"],
])("past the limit %s, files can only be checked, and a page that did not know uploads nothing", async (limit, why) => {
  const { token, page } = await teamIn(`no-${limit}`, [{ limits: { [limit]: 1 } }]);
  const unaware = await withToken(`/contests/no-${limit}/submissions`, token);
  await unaware.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences()));
  await unaware.evaluate(() => Object.defineProperty(document, "visibilityState", { value: "hidden" }));
  const posts = [];
  unaware.on("request", (request) => request.method() === "POST" && posts.push(request.url()));

  await submit(page, bothTracks(sentences()), 1);
  await page.getByText(why).waitFor();
  expect(await page.locator("form button[type=submit]").allTextContents()).toEqual(["Check for free"]);
  await page.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences()));
  await press(page, "Check for free");
  await page.getByText("These files are valid").waitFor();

  await press(unaware, "Submit");
  await unaware.getByRole("alert").getByText(why).waitFor();
  expect(posts).toEqual([]);
});

test.each([
  ["its files", isUpload],
  ["the look at its tries", (request) => request.url().endsWith("/submissions")],
])(
  "while a submission waits for %s, leaving asks first, and Cancel keeps the files and the try",
  async (what, matches) => {
    const { page } = await teamIn(`cancel-${what.length}`, [{ limits: { total: 1 } }]);
    const asksOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await page.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences()));
    await page.evaluate(() => Object.defineProperty(document, "visibilityState", { value: "hidden" }));
    const { held } = await holdNext(page, matches);
    await press(page, "Submit");
    await held;
    await page.getByRole("button", { name: "Cancel the upload" }).waitFor();
    expect(await asksOnLeaving()).toBe(true);
    await press(page, "Cancel the upload");
    await page.getByText("“Submit” was cancelled").waitFor();
    expect(await asksOnLeaving()).toBe(false);
    await press(page, "Submit");
    await page.locator("article").waitFor();
    expect(await page.locator("article h3").allTextContents()).toEqual(["Submission 1"]);
  },
);

test("a submission keeps its team's token while the user looks at another view", async () => {
  const { page } = await teamIn("away", [{}]);
  await page.getByLabel("Drop predictions").setInputFiles(bothTracks(sentences()));
  const { held } = await holdNext(page, isUpload);
  await press(page, "Submit");
  const upload = await held;
  await follow(page, "Contests");
  await page.getByText("“Submit” is under way").waitFor();
  await upload.continue();
  await page.getByText("Your submission was received").waitFor();
  expect((await server.get("/v1/contests/away/phases/test/submissions")).items).toMatchObject([
    { participant: "Owls" },
  ]);
});

test("on a phone, the verdict of a check and of a submission comes onto the screen", async () => {
  const { page } = await teamIn("phone", [{ closes: inHours(1), limits: { total: 5, perDay: 5 } }], PHONE);
  await page.getByLabel("Drop predictions").setInputFiles(bothTracks(BROKEN));
  await press(page, "Check for free");
  await expect.poll(() => isOnScreen(page.getByText("These files are not valid")), { timeout: 60_000 }).toBe(true);
  const entry = await submit(page, bothTracks(BROKEN), 1);
  for (const part of [entry.getByText("invalid", { exact: true }), entry.getByText(/^de\.conll:\d+$/).first()])
    await expect.poll(() => isOnScreen(part), { timeout: 10_000 }).toBe(true);
});

test("the rules name the default metric and the classes, and another class uses no try", async () => {
  const { page } = await teamIn("classes", [{ classes: ["LOC", "PER"], limits: { total: 1 } }]);
  const entry = await submit(page, bothTracks(sentences().replace("B-LOC", "B-Loc")), 1);
  expect(await entry.textContent()).toMatch(/invalid.*Loc/);
  expect(await figure(page, "Tries left").locator(".value").textContent()).toBe("1");
  await follow(page, "Overview");
  expect(await cardOf(page, "Rules of this phase").textContent()).toMatch(/ClassesLOC, PER.*Ranked byMacro-F1/);
});

test("a disqualified team's entry no longer counts", async () => {
  const { page } = await teamIn("cheats", [{}]);
  const entry = await submit(page, bothTracks(sentences()), 1);
  expect(await entry.locator(".badge").allTextContents()).toEqual(["accepted", "counts"]);
  await call("POST", "cheats/participants/Owls", { disqualified: true });
  await page.reload();
  await entry.waitFor();
  expect(await entry.locator(".badge").allTextContents()).toEqual(["accepted"]);
});

test("a phase that waits for another's results stays shut, whatever the clock says", async () => {
  const dataset = await ownGold("held", "held");
  const after = { name: "after", dataset, opens: inHours(-1), feedback: "scores" };
  const { page } = await teamIn("held", [{ dataset, closes: inHours(-2) }, after]);
  await page.getByLabel("Phase").selectOption("after");
  await page.getByText("Once the results of another phase on its gold are final").waitFor();
  expect(await page.getByLabel("Drop predictions").count()).toBe(0);
});

test("a description's entities are characters, but in code", async () => {
  const description =
    "Q&amp;A &eacute;t&#233; &lt;b&gt; &amp;lt; &#38;lt; &notes; `&amp;` [R&amp;D](https://example.org/?a=1&amp;b=2)";
  const { page } = await teamIn("entities", [{}], {}, { description });
  await follow(page, "Overview");
  const about = cardOf(page, "About the task");
  expect(await about.locator("p").textContent()).toBe("Q&A été <b> &lt; &lt; &notes; &amp; R&D");
  expect(await about.getByRole("link").getAttribute("href")).toBe("https://example.org/?a=1&b=2");
});
