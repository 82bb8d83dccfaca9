import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { renderComparison, renderReport } from "../../shared/render/index.js";
import { scratchFolder } from "../support/command.js";
import { comparisonOf, conll, corefDocument, reportOf } from "../support/reports.js";
import { cardOf, isDrawn, sharedBrowser } from "./browser.js";

const open = sharedBrowser();
const PAGE = { script: readFileSync("dist/web/app.js", "utf8"), style: readFileSync("dist/web/app.css", "utf8") };

const openFile = (html) => open(pathToFileURL(join(scratchFolder({ "report.html": html }), "report.html")).href);
const openReport = async (gold, predictions) => openFile(renderReport(await reportOf(gold, predictions), "html", PAGE));

const GOLD = { "fa.conll": conll(["bbc|در|تهران/B-LOC|است"]), "zh.conll": conll(["我|在|北/B-LOC|京/I-LOC|看|bbc"]) };
const MISSED = { "fa.conll": conll(["bbc|در|تهران|است"]), "zh.conll": conll(["我|在|北/B-LOC|京|看|bbc"]) };

test("the file shows the run with its charts, and one track by a link of its own", async () => {
  const page = await openReport(GOLD, MISSED);
  await cardOf(page, "Classes, pooled").waitFor();
  await page.getByLabel("Classes and errors of").selectOption("zh");
  await cardOf(page, "Classes, zh").waitFor();
  await page.reload();
  expect(await cardOf(page, "Examples, zh").getByRole("listitem").count()).toBe(1);
});

test("Farsi runs from right to left even after a Latin word, and Chinese has no spaces", async () => {
  const page = await openReport(GOLD, MISSED);
  const farsi = page.locator(".sentence.gold[lang=fa]");
  expect(await farsi.getAttribute("dir")).toBe("rtl");
  expect(await farsi.locator("mark").textContent()).toBe("تهرانLOC");
  expect(await page.locator(".sentence.gold[lang=zh]").textContent()).toBe("我在北京LOC看 bbc");
});

test("a discontinuous mention marks its pieces, and not the words between them", async () => {
  const document = (cells) => ({ "d.conll": corefDocument("d", "rod and cone cells die they", cells) });
  const page = await openReport(document("(1a) - - (1a) - (1)"), document("- - - - - (1)"));
  const sentence = cardOf(page, "Examples").locator(".sentence.gold");
  expect(await sentence.locator("mark").allTextContents()).toEqual(["rod", "cells1 · 2 pieces"]);
  expect(await sentence.locator(".gap").textContent()).toBe("and cone");
  expect(await isDrawn(cardOf(page, "F1 by metric").getByRole("img"))).toBe(true);
});

test("the confusion matrix has the gold in rows, whatever the labels are called", async () => {
  const page = await openReport(
    { "en.conll": conll(["a/B-__proto__|b/B-__proto__|c/B-null"]) },
    { "en.conll": conll(["a/B-null|b/B-null|c"]) },
  );
  const rows = await page.locator(".confusion tbody tr").all();
  expect(await Promise.all(rows.map((row) => row.locator("> *").allTextContents()))).toEqual([
    ["__proto__", "", "2", ""],
    ["null", "", "", "1"],
    ["no such span", "", "", ""],
  ]);
});

test("a comparison is a file too, and a run's name cannot end its script", async () => {
  const name = "</script><img src=x onerror=alert(1)>";
  const page = await openFile(renderComparison(await comparisonOf(GOLD, MISSED, GOLD, [name, "b"]), "html", PAGE));
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe(`${name} and b`);
  expect(await cardOf(page, "Only B has 2 entities right").getByRole("listitem").count()).toBe(2);
  expect(await page.locator("img").count()).toBe(0);
});

test("confidences give a curve and a calibration, which follow the page's width and can be saved", async () => {
  const label = "<img src=x onerror=alert(1)>";
  const run = (...scores) => ({
    "d.jsonl": JSON.stringify({
      text: "a b c",
      entities: scores.map((score, at) => ({ start: 2 * at, end: 2 * at + 1, label, score })),
    }),
  });
  const page = await openReport(run(1, 1), run(0.9, 0.6, 0.2));
  expect(await cardOf(page, "F1 by class").getByRole("img").textContent()).toContain(label);
  expect(await cardOf(page, "Precision against recall").textContent()).toContain("Average precision 100.00");
  const card = cardOf(page, "Calibration");
  expect(await isDrawn(card.getByRole("img"))).toBe(true);
  await page.setViewportSize({ width: 360, height: 700 });
  await expect.poll(async () => Number(await card.locator("svg").getAttribute("width"))).toBeLessThan(360);
  const [saved] = await Promise.all([page.waitForEvent("download"), card.getByRole("button", { name: "SVG" }).click()]);
  expect(readFileSync(await saved.path(), "utf8")).toMatch(/^<svg xmlns=.*>Calibration</);
});
