import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exampleFiles } from "../support/examples.js";
import { conll } from "../support/reports.js";
import { startServer } from "../support/server.js";
import { cardOf, follow, heading, overflowsSideways, PHONE, press, rowsOf, sharedBrowser } from "./browser.js";

const openPage = sharedBrowser();

/** Thirty towns, of which the first `missed` are left out. */
const towns = (missed, name) =>
  conll(
    Array.from({ length: 30 }, (_, at) =>
      at < missed
        ? name(at)
        : name(at)
            .replace(/$|(?=\|)/g, "/I-LOC")
            .replace("/I-", "/B-"),
    ),
  );
const tracks = (folder, missed) => ({
  [`${folder}/en.conll`]: towns(missed, (at) => `northampton${at}`),
  [`${folder}/zh.conll`]: towns(missed, (at) => (at === 3 ? "北|京|市" : "上|海")),
  [`${folder}/multi.conll`]: towns(missed, (at) => `town${at}`),
});

/** A mention in each of 120 sentences, in the chain that `chainOf` gives. */
function story(name, chainOf) {
  const sentences = Array.from(
    { length: 120 },
    (_, at) => `${name} 0 0 she${at} (${chainOf(at)})\n${name} 0 1 left -\n\n`,
  );
  return `#begin document (${name}); part 000\n${sentences.join("")}#end document\n`;
}

let server;
beforeAll(async () => {
  const others = Array.from({ length: 24 }, (_, at) => `try${at}`);
  server = await startServer({
    files: {
      ...exampleFiles("corefud", "tales"),
      ...tracks("gold/towns", 0),
      ...tracks("runs/towns/weak", 28),
      ...tracks("runs/towns/strong", 2),
      "gold/many/en.conll": towns(0, (at) => `t${at}`),
      ...Object.fromEntries(others.map((run, missed) => [`runs/many/${run}.conll`, towns(missed, (at) => `t${at}`)])),
      "gold/stories/a.conll": story("a", (at) => (at < 115 ? 1 : 2)),
      "gold/stories/b.conll": story("b", () => 1),
      "runs/stories/r/a.conll": story("a", (at) => (at < 90 ? 7 : at < 110 ? 8 : at < 115 ? 9 : 5)),
      "runs/stories/r/b.conll": story("b", () => 1),
    },
  });
  const runs = [
    ["towns", "weak"],
    ["towns", "strong"],
    ["stories", "r"],
    ["tales", "resolver"],
    ...others.map((run) => ["many", run]),
  ];
  for (const [dataset, run] of runs) await server.waitForRun(dataset, run);
});
afterAll(() => server?.stop());

/** Each reply of the API takes a while, as over a real network. */
async function open(path, options) {
  const page = await openPage(`${server.url}/#/datasets/${path}`, options);
  await page.route("**/v1/**", (route) => sleep(250).then(() => route.continue()));
  return page;
}

const scrollOf = (page) => page.evaluate(() => Math.round(scrollY));
const eventually = (ask) => expect.poll(ask, { timeout: 30_000 });
const isInView = (element) =>
  element.evaluate((each) => {
    const { top, bottom } = each.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

test.each([120, 300, 320])("the search box keeps every letter, at %i ms a key", async (delay) => {
  const page = await open("towns/runs/weak/errors");
  const box = page.getByLabel("Text of the span");
  await heading(page, "56 errors");
  await box.pressSequentially("northampton27", { delay });
  await heading(page, "1 error");
  expect(await box.inputValue()).toBe("northampton27");
  await page.goBack();
  await heading(page, "56 errors");
  expect(await box.inputValue()).toBe("");
});

test("a letter that is typed while the link catches up stays in the box", async () => {
  const page = await open("towns/runs/weak/errors");
  const box = page.getByLabel("Text of the span");
  await box.evaluate((input) => {
    const type = () => {
      input.value += "o";
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    addEventListener("hashchange", type, { once: true });
  });
  await box.pressSequentially("n");
  await page.waitForURL(/text=no$/);
  expect(await box.inputValue()).toBe("no");
});

test("a Chinese name is found as the page shows it", async () => {
  const page = await open("towns/runs/weak/errors?where=s3&part=zh");
  const shown = await page.locator(".examples .predicted").first().textContent();
  expect(shown).toBe("北京市");
  await page.getByTitle("Remove this filter").click();
  await heading(page, "28 errors");
  await page.getByLabel("Text of the span").pressSequentially(shown, { delay: 200 });
  await heading(page, "1 error");
});

test.each(["99", "9".repeat(30)])("page %s leads to the last page", async (number) => {
  const page = await open(`towns/runs/weak/errors?page=${number}`);
  await page.getByText("Page 3 of 3").waitFor();
  expect(await page.locator(".examples > li").count()).toBe(6);
  await page.goto(`${server.url}/#/datasets/stories/runs/r/document?part=b&where=(b); part 000&page=${number}`);
  await page.getByText("she119").first().waitFor();
});

test("Back brings back the filter, the order and the place in a list of runs", async () => {
  const page = await open("many/runs", { viewport: { width: 900, height: 400 } });
  await page.getByLabel("Find").pressSequentially("try1", { delay: 150 });
  await press(page, "Macro-F1");
  const rows = await rowsOf(page);
  expect(rows.map(([run]) => run).slice(0, 3)).toEqual(["try1", "try10", "try11"]);
  const last = page.getByRole("link", { name: "try19", exact: true });
  await last.scrollIntoViewIfNeeded();
  const place = await scrollOf(page);
  expect(place).toBeGreaterThan(200);
  await last.click();
  await heading(page, "try19");
  expect(await scrollOf(page)).toBe(0);

  await page.goBack();
  await eventually(() => scrollOf(page)).toBe(place);
  expect(await page.getByLabel("Find").inputValue()).toBe("try1");
  expect(await rowsOf(page)).toEqual(rows);
});

test("Back finds the place in a report, and on the page of errors before", async () => {
  const page = await open("towns/runs/weak");
  const leave = async (control) => {
    await control.scrollIntoViewIfNeeded();
    const place = await scrollOf(page);
    expect(place).toBeGreaterThan(500);
    await control.click();
    return place;
  };
  await page.getByText("F1 by class and track").click();
  const inReport = await leave(cardOf(page, "Confusion matrix, pooled").getByRole("link"));
  const inList = await leave(page.getByRole("button", { name: "Next" }));
  await page.getByText("Page 2 of 3").waitFor();
  expect(await scrollOf(page)).toBe(0);
  for (const place of [inList, inReport]) {
    await page.goBack();
    await eventually(() => scrollOf(page)).toBe(place);
  }
  expect(await page.locator("details[open] > summary").allTextContents()).toEqual(["F1 by class and track"]);
});

test("a chosen metric lasts from the leaderboard, through a run, to Compare", async () => {
  const page = await open("towns");
  await page.getByLabel("Metric").selectOption("fine.micro.recall");
  await page.getByRole("columnheader", { name: /recall/i }).waitFor();
  await follow(page, "strong");
  await heading(page, "strong");
  await follow(page, "Compare");
  await page.getByLabel("Run A").waitFor();
  expect(await page.getByLabel("Metric").inputValue()).toBe("fine.micro.recall");
});

test.each(["towns", "towns/runs", "towns/compare", "towns/runs/weak/errors"])(
  "%s says that all tracks leave out multi",
  async (path) => {
    const page = await open(path);
    const note = page.getByText("All tracks together leave out multi");
    await note.waitFor();
    expect(await page.getByLabel("Track").locator("option").first().textContent()).toBe("All but multi");
    await page.getByLabel("Track").selectOption("multi");
    await note.waitFor({ state: "detached" });
  },
);

test("a comparison gives each row its gold entities, and lists all that only one run has right", async () => {
  const page = await open("towns/compare?a=weak&b=strong", PHONE);
  expect((await rowsOf(cardOf(page, "Classes, pooled")))[0].slice(0, 2)).toEqual(["LOC", "60"]);
  await follow(cardOf(page, "Only B has 52 entities right"), "List all 52");
  await heading(page, "52 errors");
  expect(await page.locator(".examples .gold mark").first().textContent()).toBe("northampton2LOC");
  expect(await overflowsSideways(page)).toBe(false);
});

test("a coreference run shows the part that its link names", async () => {
  const page = await open("stories/runs/r?part=b");
  const scores = async (title) =>
    (await rowsOf(cardOf(page, `Metrics, by how mentions are matched${title}`))).flatMap((row) => row.slice(1));
  expect(new Set(await scores(", b"))).toEqual(new Set(["100.00"]));
  expect(await cardOf(page, "Worst chains").count()).toBe(0);
  expect(await page.getByRole("link", { name: "Open the document" }).getAttribute("href")).toContain(
    "/document?part=b&",
  );
  await page.getByLabel("Scores and errors of").selectOption("a");
  expect(new Set(await scores(", a")).size).toBeGreaterThan(1);
  await heading(page, "Worst chains");
});

test("a worst chain opens its document where it parts, with every predicted chain that touches it", async () => {
  const page = await open("stories/runs/r");
  await cardOf(page, "Worst chains").getByRole("link").first().click();
  await page
    .getByText("has 115 mentions: 90 in predicted chain 7, 20 in predicted chain 8, 5 in predicted chain 9.")
    .waitFor();
  const opened = page.locator(".both-sides > .predicted[aria-current]");
  expect(await opened.textContent()).toBe("she908 left");
  await eventually(() => isInView(opened)).toBe(true);
  await press(page, "Next");
  await page.getByText("Page 3 of 3").waitFor();
  expect(new Set(await page.locator(".both-sides .predicted .label").allTextContents())).toEqual(new Set(["8", "9"]));
});

test("an error opens its document at its own sentence", async () => {
  const page = await open("stories/runs/r/errors", PHONE);
  await page.getByRole("link", { name: "Follow the chain" }).last().click();
  const opened = page.locator(".both-sides > .gold[aria-current]");
  expect(await opened.textContent()).toBe("she1101 left");
  await eventually(() => isInView(opened)).toBe(true);
  expect(await overflowsSideways(page)).toBe(false);
});

test("a chain holds a zero that the run has put at another place in its sentence", async () => {
  const page = await open("tales/runs/resolver/document?part=es_cuentos-corefud&where=faro&gold=e1");
  await page.getByText("The gold chain e1 has 2 mentions: 2 in predicted chain e1.").waitFor();
  await heading(page, "2 sentences with these chains");
});
