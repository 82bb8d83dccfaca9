import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runPath, startServer, until } from "../support/server.js";
import { cardOf, follow, press, rowsOf, sharedBrowser, upload } from "./browser.js";
import { sentences } from "./samples.js";
import { delayReplies, holdNext, isUpload } from "./slowly.js";

const open = sharedBrowser();
const DATASETS = ["tracks", "stray", "stopped", "files"];
let server;

beforeAll(async () => {
  const files = {};
  for (const dataset of DATASETS) {
    for (const track of ["de", "en"]) {
      files[`gold/${dataset}/gold/${track}.conll`] = sentences();
      files[`runs/${dataset}/r/${track}.conll`] = sentences(5);
    }
  }
  server = await startServer({ files });
  for (const dataset of DATASETS) await server.waitForRun(dataset, "r");
  await server.request("/v1/contests/cup", {
    method: "PUT",
    json: { title: "Cup", phases: [{ name: "test", dataset: "tracks" }] },
  });
});
afterAll(() => server?.stop());

async function view(path) {
  const page = await open(`${server.url}/#${path}`);
  await delayReplies(page);
  return page;
}

async function replacing(dataset, file) {
  const page = await view(`/datasets/${dataset}/gold`);
  await press(page, "Replace gold");
  await page.getByLabel("Drop gold").setInputFiles(file);
  return page;
}

async function entities(dataset) {
  const { parts } = await until(
    () => server.get(`/v1/datasets/${dataset}`),
    ({ status }) => status === "ready",
  );
  return Object.fromEntries(parts.map(({ part, items }) => [part, items]));
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("one corrected track replaces only itself, after a look at what changes and at the contest that it reaches", async () => {
  const page = await replacing("tracks", upload("en.conll", sentences(2)));
  const dialog = page.getByRole("dialog");
  const changes = async () => {
    await press(page, "Check the gold");
    return (await rowsOf(dialog)).map((row) => row.slice(0, 4).join(" "));
  };
  await dialog.getByLabel("Remove the parts").check();
  expect(await changes()).toEqual(["de removed 10 10", "en replaced 10 10 → 8"]);
  await press(dialog, "Back");
  await dialog.getByLabel("Remove the parts").uncheck();
  expect(await changes()).toEqual(["en replaced 10 10 → 8", "de kept 10 10"]);
  await dialog.getByText("The phase test of the contest cup uses this gold").waitFor();
  expect(await entities("tracks")).toEqual({ de: 10, en: 10 });
  await press(dialog, "Replace the gold");
  await dialog.waitFor({ state: "detached" });
  expect(await entities("tracks")).toEqual({ de: 10, en: 8 });
});

test("a stray file is refused with its problems, and the gold stays", async () => {
  const page = await replacing("stray", upload("notes.txt", "Remember to mend the German track.\n"));
  await press(page, "Check the gold");
  await page
    .getByRole("alert")
    .getByText(/^notes\.txt/)
    .first()
    .waitFor();
  expect(await page.getByRole("button", { name: "Replace the gold" }).count()).toBe(0);
  expect(await entities("stray")).toEqual({ de: 10, en: 10 });
});

test.for([
  ["Cancel", (page) => press(page, "Cancel the upload")],
  ["closing its dialog", (page) => page.keyboard.press("Escape")],
])("an upload is stopped by %s", async ([, stop]) => {
  const page = await view("/datasets/stopped/runs/r");
  const { held } = await holdNext(page, isUpload);
  await press(page, "Add a track");
  await page.getByLabel("Drop predictions").setInputFiles(upload("en.conll", sentences()));
  await press(page, "Add to the run");
  await held;
  await Promise.all([page.waitForEvent("requestfailed", isUpload), stop(page)]);
  await page.getByText("“Add to the run” was cancelled, and nothing was changed").waitFor();
  expect((await server.waitForRun("stopped", "r")).total.fine.micro.recall).toBe(0.5);
});

test("an upload behind another view can be cancelled, and until then the browser asks before leaving", async () => {
  const page = await view("/datasets/stopped/submit");
  const asksOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  const { held } = await holdNext(page, isUpload);
  await page.getByLabel("Drop predictions").setInputFiles(upload("away.conll", sentences()));
  expect(await asksOnLeaving()).toBe(false);
  await press(page, "Submit run");
  await held;
  await follow(page, "Runs");
  await page.getByText("“Submit run” is under way").waitFor();
  expect(await asksOnLeaving()).toBe(true);
  await press(page, "Cancel the upload");
  await page.getByText("“Submit run” was cancelled").waitFor();
  expect([await asksOnLeaving(), (await server.request(runPath("stopped", "away"))).status]).toEqual([false, 404]);
});

test("an upload that S3 finds stalled is sent again", async () => {
  const page = await replacing("stopped", upload("en.conll", sentences(2)));
  const { held } = await holdNext(page, isUpload);
  await press(page, "Check the gold");
  await (await held).fulfill({ status: 400, body: "<Error><Code>RequestTimeout</Code></Error>" });
  await page.getByText("1 track replaced, 1 kept").waitFor();
});

test("the gold and a run's files are downloaded, and a gold file is removed", async () => {
  const page = await view("/datasets/files/runs/r");
  await press(page, "Files");
  expect(await downloaded(page, "Download en.conll")).toEqual({ name: "en.conll", bytes: Buffer.from(sentences(5)) });

  await page.goto(`${server.url}/#/datasets/files/gold`);
  await cardOf(page, "Files").waitFor();
  const inside = unzipSync((await downloaded(page, "Download all as a zip")).bytes);
  expect(Object.entries(inside).map(([name, bytes]) => [name, String(Buffer.from(bytes))])).toEqual([
    ["gold/de.conll", sentences()],
    ["gold/en.conll", sentences()],
  ]);
  await press(page, "Remove gold/de.conll");
  await press(page, "Remove file");
  await page.getByText("The file gold/de.conll was removed").waitFor();
  expect(await entities("files")).toEqual({ en: 10 });
});
