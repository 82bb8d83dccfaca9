import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { percent } from "../../shared/text/table.js";
import { scratchFolder } from "../support/command.js";
import { exampleFiles } from "../support/examples.js";
import { startServer } from "../support/server.js";
import { press, sharedBrowser } from "./browser.js";

const open = sharedBrowser();

const RUNS = [
  ["ner", "baseline"],
  ["coref", "resolver"],
  ["corefud", "heads-only"],
];

let server;
beforeAll(async () => {
  server = await startServer({ files: Object.assign({}, ...RUNS.map(([task]) => exampleFiles(task, task))) });
  await Promise.all([...RUNS, ["ner", "with-kb"]].map(([task, run]) => server.waitForRun(task, run)));
});
afterAll(() => server?.stop());

const SCORE = /\d+\.\d\d(?!\d)/g;

/** The rows of figures in the page's tables, and the scores at its head. Lists of single errors are no figures. */
async function figuresOf(page) {
  await page.locator(".figures").waitFor();
  const rows = await page
    .locator("section:not(:has(.confusion)) :is(tbody, tfoot) tr")
    .evaluateAll((all) =>
      all
        .filter((row) => !row.closest("section").textContent.startsWith("Commonest errors"))
        .map((row) => [...row.querySelectorAll("td.number")].map((cell) => cell.textContent).join(" ")),
    );
  const head = (await page.locator(".figures dd").allTextContents()).join(" ").match(SCORE);
  return [...head, ...rows.flatMap((row) => row.match(/\d[\d,.]*/g) ?? [])];
}

async function download(page, format) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, format)]);
  return readFileSync(await saved.path(), "utf8");
}

/** Each number of a CSV, in all the ways in which the page writes one. */
const asShown = (csv) =>
  csv
    .split(/[,\n]/)
    .filter((field) => field !== "" && Number.isFinite(Number(field)))
    .map((field) => Math.abs(field))
    .flatMap((number) => [percent(number), number.toFixed(3), number.toLocaleString("en")]);

test.each([...RUNS.map(([task, run]) => `${task}/runs/${run}`), "ner/compare?a=baseline&b=with-kb"])(
  "every download of %s holds the page's figures",
  async (path) => {
    const page = await open(`${server.url}/#/datasets/${path}`);
    const figures = await figuresOf(page);
    expect(figures.length).toBeGreaterThan(100);
    const lacking = (held) => figures.filter((figure) => !held.includes(figure));
    for (const format of ["Markdown", "LaTeX"]) {
      expect(lacking((await download(page, format)).match(/\d+([,.]\d+)*/g)), format).toEqual([]);
    }
    expect(lacking(asShown(await download(page, "CSV"))), "CSV").toEqual([]);

    const file = join(scratchFolder(), "saved.html");
    writeFileSync(file, await download(page, "HTML"));
    expect(await figuresOf(await open(pathToFileURL(file).href))).toEqual(figures);
  },
);
