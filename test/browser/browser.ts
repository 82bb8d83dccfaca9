import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function browserPath(title, commands) {
  const onPath = commands.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const variable = `${title.toUpperCase()}_PATH`;
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`The browser tests need ${title}. Put it on PATH, or set ${variable}.`);
  return path;
}

/**
 * Starts one browser for a test file, and gives the function that opens a page in it. A test fails if its page throws,
 * breaks its content security policy, opens an alert or asks for anything from an origin that is not named.
 */
export function sharedBrowser() {
  let browser;
  beforeAll(async () => {
    const executablePath = browserPath("Chromium", ["chromium", "chromium-browser", "google-chrome"]);
    browser = await chromium.launch({ executablePath, args: QUIET });
  });
  afterAll(() => browser?.close());

  return async (url, options = {}, otherOrigins = []) => {
    const page = await browser.newPage(options);
    // It only ends a test that has failed, so it leaves room for a busy machine.
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : faults.push(dialog.message()) && dialog.dismiss(),
    );
    page.on(
      "request",
      (request) =>
        ![new URL(url).origin, ...otherOrigins].includes(new URL(request.url()).origin) && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** The card under a heading. */
export const cardOf = (page, name) =>
  page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });

/** Whether a chart has a bar or a dot that takes up room, in the colour of its first series. Axes and text are grey. */
export const isDrawn = (chart) =>
  chart.evaluate((element) =>
    [...element.querySelectorAll("[aria-label=rect] rect, [aria-label=dot] circle")].some((mark) => {
      const [red, , blue] = getComputedStyle(mark).fill.match(/\d+/g) ?? [];
      return blue - red > 100 && mark.getBoundingClientRect().width > 0;
    }),
  );

export const overflowsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

export const PHONE = { viewport: { width: 360, height: 740 } };

export const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const headline = (page) => page.locator(".figures .value").first().textContent();
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const follow = (scope, name) => scope.getByRole("link", { name, exact: true }).click();

/** The texts of a table's body, row by row, once it has one. */
export async function rowsOf(scope) {
  await scope.locator("tbody tr").first().waitFor();
  return scope
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
}

export async function enterToken(page, token) {
  await page.getByLabel("Token", { exact: true }).fill(token);
  await page.keyboard.press("Enter");
}

/** A real drop, as no file input takes a folder. */
export async function dropFolder(page, zone, folder) {
  const { x, y } = await page.getByText(zone).boundingBox();
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x,
      y,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
}
