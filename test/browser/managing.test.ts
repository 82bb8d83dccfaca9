import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchFolder } from "../support/command.js";
import { runPath, startServer } from "../support/server.js";
import {
  cardOf,
  dropFolder,
  enterToken,
  follow,
  heading,
  headline,
  press,
  rowsOf,
  sharedBrowser,
  upload,
} from "./browser.js";
import { BROKEN, sentences } from "./samples.js";

const open = sharedBrowser();
const ADMIN = "a-token-for-the-browser-tests";
let server;

beforeAll(async () => {
  const files = {
    "gold/towns/de.conll": sentences(),
    "gold/towns/en.conll": sentences(),
    "runs/towns/good/de.conll": sentences(2),
    "runs/towns/good/en.conll": sentences(2),
    "runs/towns/half/de.conll": sentences(),
    "runs/towns/spare/de.conll": sentences(5),
    "runs/towns/spare.tags.json": JSON.stringify({ seed: 1, note: "007" }),
  };
  server = await startServer({ token: ADMIN, files });
  await server.waitForRun("towns", "good");
});
afterAll(() => server?.stop());

async function view(path, token = ADMIN) {
  const page = await open(`${server.url}/#${path}`);
  await enterToken(page, token);
  return page;
}

test("the first screen shows each dataset's best run and latest activity", async () => {
  await server.drop({ "runs/towns/newest/de.conll": BROKEN });
  await server.waitForRun("towns", "newest", "invalid");
  const [[dataset, best, runs, latest]] = await rowsOf(await view("/"));
  expect([dataset, best, runs]).toEqual(["towns NER, 2 tracks", "88.89 goodMacro-F1", "4"]);
  expect(latest).toMatch(/^newest invalid.*\d{4}/);
});

test("dropped files get a report at once, or their errors, and can be kept as a dataset", async () => {
  const page = await view("/");
  await page.getByLabel("Drop gold").setInputFiles(upload("places.conll", sentences()));
  await page.getByLabel("Drop predictions").setInputFiles(upload("mine.conll", BROKEN));
  await page
    .getByRole("alert")
    .getByText(/^mine\.conll:\d+$/)
    .first()
    .waitFor();
  await page.getByLabel("Drop predictions").setInputFiles(upload("mine.conll", sentences(5)));
  expect(await headline(page)).toBe("66.67");
  expect((await server.request("/v1/datasets/places")).status).toBe(404);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Markdown")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("66.67");

  await press(page, "Keep as a dataset");
  await press(page, "Make dataset");
  await page.waitForURL(/datasets\/places\/runs\/mine$/);
  await page.getByText("scored", { exact: true }).waitFor();
  expect(await headline(page)).toBe("66.67");
});

test("a dropped gold folder scores by its dataset.json, at once and as a dataset alike", async () => {
  const options = { labelMap: { TOWN: "LOC" }, noisy: "ids.txt", groups: { Place: ["LOC"] } };
  const folder = scratchFolder({
    "atlas/de.conll": sentences(),
    "atlas/en.conll": sentences(),
    "atlas/dataset.json": JSON.stringify(options),
    "atlas/extra/ids.txt": "s0\n",
    "system/de/predictions.conll": sentences().replaceAll("LOC", "TOWN"),
    "system/en/predictions.conll": sentences(5),
  });
  const page = await view("/");
  const figures = async () => {
    await cardOf(page, "Coarse classes, pooled").getByText("Place").waitFor();
    return page.locator(".figures .value").allTextContents();
  };
  await dropFolder(page, "Drop gold", join(folder, "atlas"));
  await dropFolder(page, "Drop predictions", join(folder, "system"));
  const atOnce = await figures();
  expect(atOnce).toEqual(["83.33", "85.71", "85.71", "35.71"]);
  await press(page, "Keep as a dataset");
  await press(page, "Make dataset");
  await page.getByText("scored", { exact: true }).waitFor();
  expect(await figures()).toEqual(atOnce);
  expect((await server.get("/v1/datasets/atlas")).options).toEqual(options);
});

test("an admin makes a dataset, sees how it was read, sets options, replaces it and deletes it", async () => {
  const page = await view("/");
  const dialog = page.getByRole("dialog");
  await press(page, "New dataset");
  await dialog.getByLabel("Drop gold").setInputFiles(upload("en.conll", sentences()));
  await dialog.getByLabel("Dataset name").fill("towns");
  await press(page, "Make dataset");
  await dialog.getByText('There is a dataset "towns" already').waitFor();
  await dialog.getByLabel("Dataset name").fill("fresh");
  await press(page, "Make dataset");
  const [[, ...facts]] = await rowsOf(cardOf(page, "Tracks"));
  expect(facts).toEqual(["en.conll", "10", "30", "10"]);
  await cardOf(page, "Tracks")
    .getByText(/^Read as .*tags: column \d/)
    .waitFor();
  const samples = cardOf(page, "The first entities, as they were read");
  expect((await rowsOf(samples))[0].slice(0, 2)).toEqual(["LOC", "town0"]);

  await press(page, "Edit options");
  await dialog.getByLabel("Label map").fill("LOC");
  await press(page, "Save options");
  await dialog.getByText("the field “Label map”").waitFor();
  await dialog.getByLabel("Label map").fill("LOC=Place");
  await dialog.getByLabel("Decode").selectOption("strict");
  await dialog.getByLabel("Train", { exact: true }).setInputFiles(upload("train.conll", sentences(5)));
  await press(page, "Save options");
  await cardOf(page, "Options").waitFor();
  const options = { decode: "strict", labelMap: { LOC: "Place" }, train: "extra/train.conll" };
  expect((await server.get("/v1/datasets/fresh")).options).toEqual(options);

  await press(page, "Replace gold");
  await dialog.getByLabel("Drop gold").setInputFiles(upload("de.conll", sentences(2)));
  await dialog.getByLabel("Remove the parts").check();
  await press(page, "Check the gold");
  await press(page, "Replace the gold");
  await cardOf(page, "Tracks").getByText("de.conll").waitFor();
  expect(await server.get("/v1/datasets/fresh")).toMatchObject({ options, parts: [{ part: "de", items: 8 }] });

  await press(page, "Delete dataset");
  await press(dialog, "Delete dataset");
  await page.getByText("The dataset fresh was deleted").waitFor();
  expect(existsSync(join(server.bucket, "gold/fresh/de.conll"))).toBe(false);
});

test("a track is added to a partial run, which keeps its other files", async () => {
  const page = await view("/datasets/towns/runs/half");
  await page.getByText("1 of 2 parts").waitFor();
  await press(page, "Add a track");
  await page.getByLabel("Drop predictions").setInputFiles(upload("en.conll", sentences(5)));
  await press(page, "Add to the run");
  await page.getByText("mean of 2 tracks").waitFor();
  expect(await headline(page)).toBe("83.33");
});

test("a run's tags are edited without a change to their types, and the run is deleted", async () => {
  const page = await view("/datasets/towns/runs/spare");
  await press(page, "Edit tags");
  await page.getByLabel("Step", { exact: true }).fill("500");
  await press(page, "Save tags");
  await page.getByText("step=500").waitFor();
  expect((await server.get(runPath("towns", "spare"))).tags).toEqual({ seed: 1, step: 500, note: "007" });

  await press(page, "Delete");
  await press(page, "Cancel");
  expect((await server.request(runPath("towns", "spare"))).status).toBe(200);
  await press(page, "Delete");
  await press(page, "Delete run");
  await page.getByText("The run spare was deleted").waitFor();
  expect(existsSync(join(server.bucket, "runs/towns/spare/de.conll"))).toBe(false);
});

test("an admin makes a reader's token, which is offered no change, and revokes it", async () => {
  const page = await view("/tokens");
  await press(page, "New token");
  await page.getByLabel("Name").fill("guest");
  await page.getByLabel("Role").selectOption("reader");
  await press(page, "Make token");
  const token = await page.getByLabel("New token").and(page.locator("input")).inputValue();
  await press(page, "Done");

  const reader = await view("/datasets/towns/runs/good", token);
  await heading(reader, "good");
  expect(await reader.locator(".title .actions > *").allTextContents()).toEqual(["All errors", "Compare", "Files"]);
  await follow(reader, "towns");
  await follow(reader, "Gold");
  await cardOf(reader, "Tracks").waitFor();
  expect(await reader.getByText(/^(Submit|Replace gold|Edit options|Delete dataset|Files)$/).count()).toBe(0);

  await press(page, "Revoke guest");
  await press(page, "Revoke token");
  await heading(page, "No tokens yet");
  await reader.getByText("That token was not accepted").waitFor();
});
