import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server.js";
import { heading, headline, press, sharedBrowser, upload } from "./browser.js";
import { BROKEN, sentences } from "./samples.js";
import { delayReplies, holdNext, type } from "./slowly.js";

const open = sharedBrowser();
const CHAINS = JSON.parse("[[[0, 0], [2, 2]]]");
const coref = (fields) => JSON.stringify({ doc_key: "d", sentences: [["Ada", "fed", "her", "cat"]], ...fields });
const GOLD = coref({ clusters: CHAINS });
/** It has a copy of the gold, and beside it predictions that are all wrong. */
const AMBIGUOUS = coref({ clusters: CHAINS, mine: JSON.parse("[[[0, 3], [1, 1]]]") });
const FIX = "Read the predictions from mine";
let server;

beforeAll(async () => {
  server = await startServer({ files: { "gold/chains/d.jsonl": GOLD, "runs/chains/r.jsonl": AMBIGUOUS } });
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

test("the option that a refusal proposes is a button, and holds only for these files", async () => {
  const page = await view("/");
  await drop(page, "gold", "gold.jsonl", GOLD);
  await drop(page, "predictions", "first.jsonl", AMBIGUOUS);
  const refusal = await page.getByRole("alert").textContent();
  expect([refusal.includes("the field “Keys”"), refusal.includes("--")]).toEqual([true, false]);
  await press(page, FIX);
  expect(await headline(page)).toBe("0.00");
  await page.getByText("Change the files or the options").click();
  await drop(page, "predictions", "second.jsonl", GOLD);
  await heading(page, "second");
  expect(await headline(page)).toBe("100.00");
});

test("on a stored run, that button changes the dataset's options after asking", async () => {
  await server.waitForRun("chains", "r", "invalid");
  const page = await view("/datasets/chains/runs/r");
  await press(page, FIX);
  await page.getByText("Options hold for all the dataset's runs").waitFor();
  expect(await server.get("/v1/datasets/chains/options")).toEqual({});
  await press(page, "Save options");
  expect(await headline(page)).toBe("0.00");
  expect(await server.get("/v1/datasets/chains/options")).toEqual({ keys: { clusters: "mine" } });
});

test.each([
  ["a switch", "Ada B-PER\nin O\n", "Score what is missing as O", "the field “Pad”"],
  ["pairs", "Ada B-PERSON\nin O\nRome O\n", "Take them for the same", "the field “Label map” (PERSON=PER)"],
])("a refusal of NER proposes %s as a button, and names no flag", async (_, run, fix, field) => {
  const page = await view("/");
  const many = (sentence) => `${sentence}\n`.repeat(20);
  await drop(page, "gold", "gold.conll", many("Ada B-PER\nin O\nRome O\n"));
  await drop(page, "predictions", "run.conll", many(run));
  const refusal = await page.getByRole("alert").textContent();
  expect([refusal.includes(field), refusal.includes("--")], refusal).toEqual([true, false]);
  await press(page, fix);
  expect(await headline(page)).toBe("100.00");
});
