import { afterAll, beforeAll, expect, test } from "vitest";
import { runPath, startServer } from "../support/server.js";
import { cardOf, heading, headline, press, sharedBrowser, upload } from "./browser.js";
import { sentences } from "./samples.js";
import { alterReplies, delayReplies, holdNext, type } from "./slowly.js";

const open = sharedBrowser();
const TAGS = { group: "kb", seed: 3, model: "large" };
const OPTIONS = { decode: "strict", tagColumn: "2" };
const RUNS = ["queued", "shared", "known", "stepped", "doomed"];
let server;

beforeAll(async () => {
  const files = {
    "gold/towns/en.conll": sentences(),
    "gold/set/en.conll": "Rome B-LOC\n",
    "gold/set/dataset.json": JSON.stringify(OPTIONS),
  };
  for (const run of RUNS) {
    files[`runs/towns/${run}.conll`] = sentences();
    files[`runs/towns/${run}.tags.json`] = JSON.stringify(TAGS);
  }
  server = await startServer({ files });
  for (const run of RUNS) await server.waitForRun("towns", run);
});
afterAll(() => server?.stop());

async function view(path) {
  const page = await open(`${server.url}/#${path}`);
  await delayReplies(page);
  return page;
}

const tagsOf = (run) => server.get(`${runPath("towns", run)}/tags`);
const step = (page) => page.getByLabel("Step", { exact: true });

async function save(page, title) {
  await press(page, title);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("the tags of a queued run are shown, and a new step keeps them", async () => {
  const page = await view("/");
  await alterReplies(page, runPath("towns", "queued"), { status: "queued", tags: {} });
  await page.goto(`${server.url}/#/datasets/towns/runs/queued`);
  await press(page, "Edit tags");
  expect(await page.getByLabel("Group").inputValue()).toBe("kb");
  await type(step(page), "500");
  await save(page, "Save tags");
  expect(await tagsOf("queued")).toEqual({ ...TAGS, step: 500 });
});

test("the options of gold that is being checked are shown, and only the changed one is sent", async () => {
  const page = await view("/");
  await alterReplies(page, "/v1/datasets/set", { status: "queued", options: {}, parts: [] });
  await page.goto(`${server.url}/#/datasets/set/gold`);
  await press(page, "Edit options");
  expect(await page.getByLabel("Decode").inputValue()).toBe("strict");
  await type(page.getByLabel("Tag column"), "2");
  await type(page.getByLabel("Metric"), "mirco-f1");
  await press(page, "Save options");
  await page.getByText('there is no metric "mirco-f1"').waitFor();
  expect(await server.get("/v1/datasets/set/options")).toEqual(OPTIONS);

  await type(page.getByLabel("Metric"), "micro-f1");
  const sent = page.waitForRequest((request) => request.method() === "PATCH");
  await save(page, "Save options");
  expect((await sent).postDataJSON()).toEqual({ metric: "micro-f1" });
  expect(await server.get("/v1/datasets/set/options")).toEqual({ ...OPTIONS, metric: "micro-f1" });
});

test("two people edit one run's tags, and both changes stay", async () => {
  const [ada, bob] = [await view("/datasets/towns/runs/shared"), await view("/datasets/towns/runs/shared")];
  // Bob's form never hears of Ada's change.
  await bob.route("**/tags", (route) =>
    route.request().method() === "GET" ? route.fulfill({ json: TAGS }) : route.fallback(),
  );
  for (const page of [ada, bob]) await press(page, "Edit tags");
  await type(ada.getByLabel("Group"), "ours");
  await type(ada.getByLabel("Tag", { exact: true }), "size");
  await type(step(bob), "70");
  await type(bob.getByLabel("Seed"), "");
  for (const page of [ada, bob]) await save(page, "Save tags");
  expect(await tagsOf("shared")).toEqual({ group: "ours", size: "large", step: 70 });
});

test("a step is typed before a file names an existing run, whose tags are then filled in and kept", async () => {
  const page = await view("/datasets/towns/submit");
  await type(step(page), "900");
  await page.getByLabel("Drop predictions").setInputFiles(upload("known.conll", sentences(5)));
  await page.getByText("Its tags are filled in below").waitFor();
  expect([await page.getByLabel("Group").inputValue(), await step(page).inputValue()]).toEqual(["kb", "900"]);
  await press(page, "Submit run");
  await press(page, "Replace run");
  await heading(page, "known");
  expect(await tagsOf("known")).toEqual({ ...TAGS, step: 900 });
});

test("a step of 10,000 is on the curve, and the form says what is not", async () => {
  const page = await view("/datasets/towns/runs/stepped");
  await press(page, "Edit tags");
  await type(step(page), "last");
  await page.getByText("No number, so not on the curve").waitFor();
  await type(step(page), "10,000");
  await page.getByText("Read as 10000").waitFor();
  await save(page, "Save tags");
  await page.goto(`${server.url}/#/datasets/towns/steps`);
  await cardOf(page, "Checkpoints").getByRole("cell", { name: "10000", exact: true }).waitFor();
});

test("a deletion whose reply is lost is reported as done", async () => {
  const page = await view("/datasets/towns/runs/doomed");
  const { held } = await holdNext(page, (request) => request.method() === "DELETE");
  await press(page, "Delete");
  await press(page, "Delete run");
  const route = await held;
  await route.fetch();
  await route.abort();
  await page.getByText("The run doomed was deleted").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a refused run name makes no dataset", async () => {
  const page = await view("/");
  await page.getByLabel("Drop gold").setInputFiles(upload("halves.conll", sentences()));
  await page.getByLabel("Drop predictions").setInputFiles(upload("mine.conll", sentences(5)));
  await headline(page);
  await press(page, "Keep as a dataset");
  await type(page.getByLabel("Run name"), ".mine");
  await press(page, "Make dataset");
  await page.getByText("is that of a hidden file").waitFor();
  expect((await server.request("/v1/datasets/halves")).status).toBe(404);
  await type(page.getByLabel("Run name"), "mine");
  await press(page, "Make dataset");
  await page.waitForURL(/halves\/runs\/mine$/);
});
