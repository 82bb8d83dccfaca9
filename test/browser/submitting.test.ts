import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchFolder } from "../support/command.js";
import { runPath, startServer } from "../support/server.js";
import { follow, heading, headline, PHONE, press, sharedBrowser, upload } from "./browser.js";
import { BROKEN, sentences } from "./samples.js";
import { isUpload } from "./slowly.js";

const open = sharedBrowser();
const TAGS = { group: "kb", seed: 3, model: "large" };
const RUNS = ["twice", "tagged", "cut"];
let server;

beforeAll(async () => {
  const files = { "gold/towns/de.conll": sentences(), "gold/towns/en.conll": sentences() };
  for (const run of RUNS) {
    for (const track of ["de", "en"]) files[`runs/towns/${run}/${track}.conll`] = sentences();
    files[`runs/towns/${run}.tags.json`] = JSON.stringify(TAGS);
  }
  server = await startServer({ files });
  for (const run of RUNS) await server.waitForRun("towns", run);
});
afterAll(() => server?.stop());

const bothTracks = (text) => [upload("de.conll", text), upload("en.conll", text)];
const scoreOf = async (run) => (await server.waitForRun("towns", run)).headline.value;

async function filledForm(run, files = bothTracks(sentences(5)), options = {}) {
  const page = await open(`${server.url}/#/datasets/towns/submit`, options);
  await page.getByLabel("Drop predictions").setInputFiles(files);
  await page.getByLabel("Run name").fill(run);
  return page;
}

/** `handle` is given each upload of a file, with its number from 1. */
function onUploads(page, handle) {
  let count = 0;
  return page.route("**/*", (route) => (isUpload(route.request()) ? handle(route, ++count) : route.fallback()));
}

test("a double click on Submit stops and asks, in view", async () => {
  const page = await filledForm("twice", undefined, { viewport: { ...PHONE.viewport, height: 480 } });
  await page.getByRole("button", { name: "Submit run" }).dblclick({ delay: 150 });
  const { y, height } = await page.getByRole("dialog", { name: "Replace twice?" }).boundingBox();
  expect([y >= 0, y + height <= 480]).toEqual([true, true]);
  // The second click lands on the dialog's own button where that opens under the pointer.
  await page.getByRole("button", { name: "Replace run" }).dispatchEvent("click", { detail: 2 });
  await press(page, "Cancel");
  expect(await scoreOf("twice")).toBe(1);
});

test("a run's tags are filled in when its name is, and kept", async () => {
  const page = await filledForm("tagged");
  await expect.poll(() => page.getByLabel("Group").inputValue(), { timeout: 20_000 }).toBe("kb");
  expect(await page.getByLabel("Value").inputValue()).toBe("large");
  await page.getByLabel("Step", { exact: true }).fill("7");
  await press(page, "Submit run");
  await press(page, "Replace run");
  expect(await headline(page)).toBe("66.67");
  expect((await server.get(runPath("towns", "tagged"))).tags).toEqual({ ...TAGS, step: 7 });
});

test("a reload in the middle of a replacement leaves the old run whole", async () => {
  const page = await filledForm("cut");
  const second = new Promise((reached) =>
    onUploads(page, (route, count) => (count === 1 ? route.fallback() : reached())),
  );
  await press(page, "Submit run");
  await press(page, "Replace run");
  await second;
  await page.reload();
  await server.request("/v1/rebuild", { json: {} });
  expect(await scoreOf("cut")).toBe(1);
});

test("a throttle, a fault and a busy run are tried again, and each try of a file is signed just before it", async () => {
  const page = await filledForm("patient");
  const calls = [];
  page.on(
    "request",
    (request) => request.method() === "POST" && calls.push(request.url().match(/uploads$|complete$/)?.[0] ?? "file"),
  );
  await onUploads(page, (route, count) => (count === 1 ? route.fulfill({ status: 503 }) : route.fallback()));
  const throttled = { status: 429, json: { message: "Too Many Requests" } };
  const busy = { status: 409, headers: { "retry-after": "5" }, json: { detail: "Another change is under way." } };
  for (const reply of [throttled, busy]) await page.route("**/complete", (route) => route.fulfill(reply), { times: 1 });
  await press(page, "Submit run");
  expect(await headline(page)).toBe("66.67");
  expect(calls).toEqual(["uploads", "file", "uploads", "file", "uploads", "file", "complete", "complete", "complete"]);
});

test("an upload that fails after a change of tab says why", async () => {
  const page = await filledForm("elsewhere");
  const held = new Promise((hold) => onUploads(page, (route) => hold(route)));
  await press(page, "Submit run");
  const route = await held;
  await follow(page, "Runs");
  await page.getByLabel("Find").waitFor();
  await route.fulfill({ status: 403 });
  await page
    .getByRole("alert")
    .getByText("The upload of de.conll failed, and nothing was changed: the server answered with status 403")
    .waitFor();
});

test("a file that was edited after it was chosen is named, and can be chosen again", async () => {
  const folder = scratchFolder({ "de.conll": sentences(), "en.conll": sentences() });
  const paths = ["de.conll", "en.conll"].map((name) => join(folder, name));
  const page = await filledForm("edited", paths);
  writeFileSync(paths[1], sentences(5));
  utimesSync(paths[1], new Date(), new Date(Date.now() + 60_000));
  await press(page, "Submit run");
  await page.getByText("en.conll was edited, moved or deleted after you chose it").waitFor();
  await page.getByLabel("Drop predictions").setInputFiles(paths);
  await press(page, "Submit run");
  expect(await headline(page)).toBe("83.33");
});

test("an invalid run links to Submit, with its name filled in", async () => {
  const page = await filledForm("faulty", bothTracks(BROKEN));
  await press(page, "Submit run");
  await heading(page, "Problems");
  await follow(page, "Submit again");
  expect(await page.getByLabel("Run name").inputValue()).toBe("faulty");
});
