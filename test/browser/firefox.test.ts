import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server.js";
import { isDrawn, overflowsSideways, PHONE } from "./browser.js";
import { sharedFirefox } from "./firefox.js";

const open = sharedFirefox();
const ADMIN = "a-token-for-the-browser-tests";
const NER = "/datasets/sample-ner";
let server;

beforeAll(async () => {
  server = await startServer({ token: ADMIN, samples: true });
  await Promise.all([
    server.waitForRun("sample-ner", "baseline"),
    server.waitForRun("sample-ner", "with-kb"),
    server.waitForRun("sample-coref", "resolver"),
  ]);
});
afterAll(() => server?.stop());

const shows = (page, text) => page.waitForFunction((wanted) => document.body.textContent.includes(wanted), {}, text);
const press = (page, title) =>
  page.locator(`::-p-xpath(//*[self::button or self::a][normalize-space()="${title}"])`).click();
const field = (page, label) => page.waitForSelector(`::-p-xpath(//*[@id=//label[.="${label}"]/@for])`);

async function visit(page, path, text) {
  await page.evaluate((link) => location.assign(link), `#${path}`);
  await shows(page, text);
}

/** Chooses both tracks of a folder in the drop zone that starts with these words. */
async function choose(page, zone, folder) {
  const input = await page.waitForSelector(`::-p-xpath(//label[contains(., "${zone}")]//input[@type="file"])`);
  await input.uploadFile(...readdirSync(folder).map((name) => resolve(folder, name)));
}

async function asAdmin(path) {
  const page = await open(`${server.url}/#${path}`);
  await (await field(page, "Token")).type(`${ADMIN}\n`);
  await shows(page, "Forget token");
  return page;
}

test("each main view shows its figures, and fits a desk's screen and a phone's", async () => {
  const page = await asAdmin("/");
  const views = [
    ["/", "sample-coref"],
    [NER, "64.63"],
    [`${NER}/runs/baseline`, "Signature"],
    [`${NER}/runs/baseline/errors`, "Predicted"],
    [`${NER}/compare?a=baseline&b=with-kb`, "64.63"],
    [`${NER}/gold`, "Replace gold"],
    ["/datasets/sample-coref/runs/resolver", "MUC"],
    ["/contests/sample-contest", "Rules of this phase"],
    ["/contests/sample-contest/leaderboard", "64.63"],
    ["/contests/sample-contest/settings", "Save settings"],
  ];
  for (const viewport of [page.viewport(), PHONE.viewport]) {
    await page.setViewport(viewport);
    for (const [path, text] of views) {
      // The view before may have the same text.
      await visit(page, "/nowhere", "This link leads to no view");
      await visit(page, path, text);
      expect(await overflowsSideways(page), `${path} at ${viewport.width}`).toBe(false);
    }
  }
});

test("chosen files get a report with its chart", async () => {
  const page = await asAdmin("/");
  await choose(page, "Drop gold", "examples/ner/gold");
  await choose(page, "Drop predictions", "examples/ner/runs/baseline");
  await page.waitForSelector(".figures ::-p-text(64.63)");
  await expect.poll(async () => isDrawn(await page.waitForSelector(".chart")), { timeout: 60_000 }).toBe(true);
});

test("a team registers, is still known after a reload, and submits", async () => {
  const { invite } = await (await server.request("/v1/contests/sample-contest/invitation", { json: {} })).json();
  const page = await open(`${server.url}/#/contests/sample-contest/join?invite=${invite}`);
  await (await field(page, "Team name")).type("Foxes\n");
  await press(page, "Done");
  await shows(page, "Your team: Foxes");
  await page.reload();
  await press(page, "Submit predictions");
  await choose(page, "Drop predictions", "examples/ner/runs/baseline");
  await press(page, "Submit");
  await page.waitForSelector("article ::-p-text(64.63)");
});
