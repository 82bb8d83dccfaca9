import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/command.js";
import { conll } from "../support/reports.js";
import { startServer } from "../support/server.js";
import { cardOf, dropFolder, heading, headline, isDrawn, overflowsSideways, sharedBrowser, upload } from "./browser.js";

const open = sharedBrowser();

const MARKUP = "<img src=x onerror=alert(1)>";
const DATASET = "news + blogs é";

/** Forty sentences with one entity each, of which the first `missed` are left out. A span file's tokens may hold spaces. */
function spans(missed) {
  const line = (_, at) => ({
    tokens: [MARKUP, "left"],
    entities: at < missed ? [] : [{ start: 0, end: 1, label: "<b>X" }],
  });
  return `${Array.from({ length: 40 }, line)
    .map((sentence) => JSON.stringify(sentence))
    .join("\n")}\n`;
}

describe("a server without a token", () => {
  let server;
  const view = (path, options, dataset = DATASET) =>
    open(`${server.url}/#/datasets/${encodeURIComponent(dataset)}${path}`, options);

  beforeAll(async () => {
    const runs = { weak: [30, 100], close: [11, 200], strong: [10, 300] };
    const files = {
      [`gold/${DATASET}/en.jsonl`]: spans(0),
      "gold/inbox/en.jsonl": spans(0),
      "runs/inbox/baseline.jsonl": spans(20),
      "gold/unused/en.jsonl": spans(0),
      "gold/tracks/de.conll": conll(["a/B-X"]),
      "gold/tracks/en.conll": conll(["a/B-X"]),
    };
    for (const [run, [missed, step]] of Object.entries(runs)) {
      files[`runs/${DATASET}/${run}.jsonl`] = spans(missed);
      files[`runs/${DATASET}/${run}.tags.json`] = JSON.stringify({ group: MARKUP, step });
    }
    server = await startServer({ files });
    await Promise.all([
      ...Object.keys(runs).map((run) => server.waitForRun(DATASET, run)),
      server.waitForRun("inbox", "baseline"),
    ]);
  });
  afterAll(() => server?.stop());

  test("submit a file, open its run, and compare it with another", async () => {
    const page = await view("/submit", {}, "inbox");
    await page.getByLabel("Drop predictions").setInputFiles(upload("<i>new + é.jsonl", spans(10)));
    await page.getByLabel("Step", { exact: true }).fill("500");
    await page.getByRole("button", { name: "Submit run" }).click();

    await heading(page, "<i>new + é");
    expect(await headline(page)).toBe("85.71");
    await page.getByText("step=500").waitFor();
    expect(await cardOf(page, "Examples").locator("mark").first().textContent()).toBe(`${MARKUP}<b>X`);
    expect(await isDrawn(cardOf(page, "F1 by class").getByRole("img"))).toBe(true);
    expect(await page.locator("main :is(img, b, i)").count()).toBe(0);

    await page.getByRole("link", { name: "Compare" }).click();
    await page.getByLabel("Run A").selectOption("baseline");
    await page.getByText("B is better than A").waitFor();
    expect(await headline(page)).toBe("+19.05");
    expect(await cardOf(page, "Only B has 10 entities right").textContent()).toContain(MARKUP);
    expect(await page.locator("main :is(img, b, i)").count()).toBe(0);
  });

  test("a dropped folder is a run, which is partial until its last track comes", async () => {
    const page = await view("/submit", {}, "tracks");
    const folder = join(scratchFolder({ "system/de/predictions.conll": conll(["a/B-X"]) }), "system");
    await dropFolder(page, "Drop predictions", folder);
    await page.getByText("system/de/predictions.conll").waitFor();
    await page.getByRole("button", { name: "Submit run" }).click();
    await page.getByText("1 of 2 parts").waitFor();
    writeFileSync(join(server.bucket, "runs/tracks/system/en.conll"), conll(["a"]));
    await page.getByText("mean of 2 tracks").waitFor();
    expect(await headline(page)).toBe("50.00");
  });

  test("a run is replaced only once that is confirmed, and a bad file shows its line", async () => {
    await server.drop({ "runs/inbox/old.jsonl": spans(0) });
    await server.waitForRun("inbox", "old");
    const page = await view("/submit", {}, "inbox");
    await page.getByLabel("Drop predictions").setInputFiles(upload("old.jsonl", spans(0).replace("\n", "\n{\n")));
    await page.getByRole("button", { name: "Submit run" }).click();
    await page.getByText("There is a run named old").waitFor();
    await page.getByRole("button", { name: "Replace run" }).click();
    await cardOf(page, "Problems").getByText("old.jsonl:2").first().waitFor();
    expect(await page.locator(".figures").count()).toBe(0);
  });

  test("the leaderboard says which runs cannot be told from the best, by any metric", async () => {
    const page = await view("");
    const column = (at) => page.locator(`tbody td:nth-child(${at})`).allTextContents();
    await page.getByLabel("Metric").selectOption("Macro recall");
    await page.getByRole("columnheader", { name: "Macro recall" }).waitFor();
    await page.reload();
    await page.getByRole("link", { name: "strong" }).waitFor();
    expect(await column(3)).toEqual(["75.00", "72.50", "25.00"]);
    expect(await column(6)).toEqual(["best", "too close to call", "behind"]);
  });

  test("the steps make a line, in their order", async () => {
    const page = await view("/steps");
    expect(await isDrawn(page.getByRole("img", { name: "Score by training step" }))).toBe(true);
    expect(await cardOf(page, "Checkpoints").getByRole("link").allTextContents()).toEqual(["weak", "close", "strong"]);
  });

  test("the keyboard alone leads from the datasets to a run's download", async () => {
    const page = await open(server.url);
    const press = async (role, name) => {
      const target = page.getByRole(role, { name, exact: true });
      const focused = () => target.evaluate((element) => element === document.activeElement);
      for (let tabs = 0; tabs < 60 && !(await focused()); tabs++) await page.keyboard.press("Tab");
      expect(await focused()).toBe(true);
      await page.keyboard.press("Enter");
    };
    await press("link", DATASET);
    await press("link", "weak");
    const [download] = await Promise.all([page.waitForEvent("download"), press("button", "CSV")]);
    expect(download.suggestedFilename()).toBe("weak.csv");
    expect(readFileSync(await download.path(), "utf8")).toContain("en,all,fine,<b>X,1,0.25,0.4,40,10,10");
  });

  test.each(["", "/runs", "/runs/weak", "/compare?a=weak&b=strong", "/steps", "/gold", "/submit"])(
    "the view %j fits a narrow screen",
    async (path) => {
      const page = await view(path, { viewport: { width: 340, height: 700 } });
      await page.locator(".card:not(.empty)").first().waitFor();
      expect(await overflowsSideways(page)).toBe(false);
    },
  );

  test.each([
    ["", "submit one"],
    ["/runs", "Submit predictions"],
    ["/compare", "Submit a run"],
    ["/steps", "--tag step=500"],
    ["/runs/absent", "Back to the start"],
    ["/%E0", "Back to the start"],
  ])("the empty view %j says what to do", async (path, advice) => {
    const page = await view(path, {}, "unused");
    expect(await page.locator(".empty").textContent()).toContain(advice);
  });
});

test("a server with a token asks for it, and for a better one when a reader submits", async () => {
  const admin = "a-token-for-the-browser-tests";
  const server = await startServer({
    token: admin,
    files: { "gold/news/en.jsonl": spans(0), "runs/news/first.jsonl": spans(0) },
  });
  onTestFinished(() => server.stop());
  await server.waitForRun("news", "first");
  const made = await fetch(`${server.url}/v1/tokens`, {
    method: "POST",
    headers: { authorization: `Bearer ${admin}`, "content-type": "application/json" },
    body: JSON.stringify({ name: "guest", role: "reader" }),
  });
  const page = await open(`${server.url}/#/datasets/news/submit`);
  const enter = async (token) => {
    await page.getByLabel("Token", { exact: true }).fill(token);
    await page.keyboard.press("Enter");
  };
  await enter("wrong");
  await page.getByText("That token was not accepted").waitFor();
  await enter((await made.json()).token);
  await page.getByText("This needs a writer's token, and yours is a reader's.").waitFor();
  await enter(admin);
  await page.getByLabel("Drop predictions").setInputFiles(upload("second.jsonl", spans(0)));
  await page.getByRole("button", { name: "Submit run" }).click();
  expect(await headline(page)).toBe("100.00");
  await page.getByRole("button", { name: "Forget token" }).click();
  await page.getByRole("button", { name: "Forget it" }).click();
  await heading(page, "This server needs a token");
});
