import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server.js";
import { heading, headline, sharedBrowser, upload } from "./browser.js";
import { BROKEN, sentences } from "./samples.js";
import { delayReplies, holdNext, type } from "./slowly.js";

const open = sharedBrowser();
let server;

beforeAll(async () => {
  server = await startServer({ files: { "gold/towns/en.conll": sentences() } });
});
afterAll(() => server?.stop());

async function view(path) {
  const page = await open(`${server.url}/#${path}`);
  await delayReplies(page);
  return page;
}

const drop = (page, zone, name, text) => page.getByLabel(`Drop ${zone}`).setInputFiles(upload(name, text));
const isScoring = (request) => request.url().endsWith("/v1/score");

test("a second file, dropped while the first is being scored, gets the report", async () => {
  const page = await view("/");
  const { held } = await holdNext(page, isScoring);
  await drop(page, "gold", "gold.conll", sentences());
  await drop(page, "predictions", "first.conll", sentences(5));
  const first = await held;
  await drop(page, "predictions", "second.conll", sentences(2));
  await first.fallback().catch(() => {});
  await heading(page, "second");
  expect(await headline(page)).toBe("88.89");
});

test("a report goes when its files do, and says when its options are no longer those of the form", async () => {
  const page = await view("/score");
  await drop(page, "gold", "gold.conll", sentences());
  await drop(page, "predictions", "first.conll", sentences(5));
  await page.getByText("Change the files or the options").click();
  await page.getByText("Options", { exact: true }).click();
  await type(page.getByLabel("Metric"), "micro-f1");
  await page.getByText("made with the earlier options").waitFor();
  await drop(page, "predictions", "broken.conll", BROKEN);
  await page
    .getByRole("alert")
    .getByText(/^broken\.conll:\d+$/)
    .first()
    .waitFor();
  expect(await page.locator(".figures").count()).toBe(0);
});

test("one file holds both sides", async () => {
  const page = await view("/");
  await drop(page, "predictions", "both.txt", "Rome B-LOC B-LOC\nand O O\nOslo B-LOC O\n");
  await page.getByLabel("One file holds both sides").check();
  expect(await headline(page)).toBe("66.67");
  await page.getByText("Change the files or the options").click();
  await drop(page, "the file", "better.txt", "Rome B-LOC B-LOC\nand O O\nOslo B-LOC B-LOC\n");
  await heading(page, "better");
  expect(await headline(page)).toBe("100.00");
});
