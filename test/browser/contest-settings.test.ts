import { expect, test } from "vitest";
import { cardOf, follow, heading, PHONE, press } from "./browser.js";
import { ADMIN, contestSite, faultOf, inHours, isOnScreen } from "./contests.js";

const { server, withToken, call, define, ownGold } = contestSite();
const settings = (contest, options) => withToken(`/contests/${contest}/settings`, ADMIN, options);
const definitionOf = async (contest) => (await server.get(`/v1/contests/${contest}`)).definition;

async function save(page) {
  await press(page, "Save settings");
  await page.getByText("The settings were saved").waitFor();
}

test("a new contest gets its name from its title, its classes from a preset or as typed, and no taken name", async () => {
  await define("evaluation-fur-ner");
  const gold = await ownGold("fresh", "fresh");
  const page = await withToken("/new-contest", ADMIN);
  await page.getByLabel("Title").pressSequentially("Évaluation für NER", { delay: 30 });
  await page.getByLabel("Gold").selectOption(gold);
  await page.getByLabel("Start from").selectOption("MultiCoNER II");
  expect((await page.getByLabel("Classes").inputValue()).split(", ")).toHaveLength(33);
  await page.getByLabel("Classes").clear();
  await page.getByLabel("Classes").pressSequentially("LOC, music genre\nPER,", { delay: 30 });
  await press(page, "Make contest");
  expect(await faultOf(page.getByLabel("Name in links"))).toContain("There is a contest named evaluation-fur-ner.");
  await page.getByLabel("Name in links").fill("fresh");
  await press(page, "Make contest");
  await heading(page, "Rules of this phase");
  expect((await definitionOf("fresh")).phases[0].classes).toEqual(["LOC", "music genre", "PER"]);
});

test("a wrong setting is marked in plain words and brought into view, and one without a field is told", async () => {
  await define("wrong");
  const page = await settings("wrong", PHONE);
  const limit = page.getByLabel("Submissions a day, valid or not");
  await limit.fill("5000");
  await press(page, "Add a phase");
  await cardOf(page, "Phase 2").getByLabel("Phase name").fill("Test");
  await cardOf(page, "Phase 2").getByLabel("Gold").selectOption("towns");
  await press(page, "Save settings");
  expect(await faultOf(limit.first())).toBe("Give at most 1000.");
  await expect.poll(() => isOnScreen(limit.first()), { timeout: 10_000 }).toBe(true);
  expect(await page.getByRole("alert").textContent()).toBe(
    "Nothing was saved. Two phases have the same name. See what is marked above.",
  );
});

test("an open-ended phase is refused at its gold while the test is on, and added once that is published", async () => {
  await define("reopen", [{ dataset: await ownGold("reopen", "reopen"), closes: inHours(-1) }]);
  const before = await definitionOf("reopen");
  const page = await settings("reopen");
  await press(page, "Add an open-ended phase");
  await press(page, "Save settings");
  expect(await faultOf(cardOf(page, "Phase 2").getByLabel("Gold"))).toMatch(/post-evaluation.*test/);
  expect(await page.locator("main").textContent()).not.toContain("phases.");
  await call("POST", "reopen/phases/test/publish");
  await save(page);
  await page.getByText("The phase is open-ended").waitFor();
  const { phases } = await definitionOf("reopen");
  expect(phases).toEqual([...before.phases, expect.objectContaining({ leaderboard: "live" })]);
});

test("two organisers keep each other's changes, and are asked where both have changed one field", async () => {
  await define("two", [{ closes: "2098-01-31 AoE" }]);
  const [first, second] = [await settings("two"), await settings("two")];
  await second.getByLabel("Description").pressSequentially("Find towns.", { delay: 30 });
  await first.getByLabel("Closes", { exact: true }).fill("2099-01-31T23:59");
  await save(first);
  const { invite } = await call("POST", "two/invitation");
  await save(second);
  const closes = "2099-01-31T23:59:59 AoE";
  expect(await definitionOf("two")).toMatchObject({ description: "Find towns.", invite, phases: [{ closes }] });

  for (const [page, tries] of [
    [first, "3"],
    [second, "4"],
  ]) {
    await follow(page, "Settings");
    await page.getByLabel("Tries in all").fill(tries);
  }
  await first.getByLabel("Closes", { exact: true }).fill("2099-03-01T12:00");
  await save(first);
  await press(second, "Save settings");
  expect(await faultOf(second.getByLabel("Tries in all"))).toContain("Another organiser has changed this to “3”.");
  expect(await second.getByLabel("Closes", { exact: true }).inputValue()).toBe("2099-03-01T12:00");
  expect((await definitionOf("two")).phases[0].limits).toEqual({ total: 3 });
  await press(second, "Save settings");
  await heading(second, "Rules of this phase");
  expect((await definitionOf("two")).phases).toMatchObject([
    { limits: { total: 4 }, closes: "2099-03-01T12:00:59 AoE" },
  ]);
});

test("settings that are saved before the datasets have loaded lose nothing", async () => {
  await define("slow", [{ metric: "micro-f1", classes: ["LOC", "a, b"], closes: "2099-01-31 AoE" }]);
  const { phases } = await definitionOf("slow");
  const page = await withToken("/contests/slow", ADMIN);
  await page.route("**/v1/datasets{,/*}", () => {});
  await follow(page, "Settings");
  await page.getByLabel("Title").fill("Slow");
  await save(page);
  expect(await definitionOf("slow")).toMatchObject({ title: "Slow", phases });
});
