import { afterAll, beforeAll, expect } from "vitest";
import { startServer, until } from "../support/server.js";
import { enterToken, press, sharedBrowser, upload } from "./browser.js";
import { sentences } from "./samples.js";

export const ADMIN = "a-token-for-the-browser-tests";

export const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
export const bothTracks = (text) => [upload("de.conll", text), upload("en.conll", text)];
export const figure = (page, label) => page.locator(".figures > div", { hasText: label });

/** A browser and a server for one test file, with ways to set up contests through the API. */
export function contestSite() {
  const open = sharedBrowser();
  const server = {};
  const goldOf = (dataset, word) => ({
    [`gold/${dataset}/de.conll`]: sentences(0, word),
    [`gold/${dataset}/en.conll`]: sentences(0, word),
  });
  beforeAll(async () => void Object.assign(server, await startServer({ token: ADMIN, files: goldOf("towns") })));
  afterAll(() => server.stop?.());

  async function call(method, path, json = {}) {
    const response = await server.request(`/v1/contests/${path}`, { method, json });
    expect(response.ok, await response.clone().text()).toBe(true);
    return response.json();
  }
  /** A phase that gives scores needs a `word` of its own, or its gold is a copy of the other contests'. */
  async function ownGold(dataset, word) {
    server.drop(goldOf(dataset, word));
    await until(
      () => server.get(`/v1/datasets/${dataset}`),
      ({ status }) => status === "ready",
    );
    return dataset;
  }
  return {
    server,
    open,
    call,
    ownGold,
    /** Each phase gets gold of its own, as phases cannot share it freely. */
    async define(contest, phases = [{}], more = {}) {
      const complete = async ({ name = "test", ...phase }) => ({
        name,
        dataset: phase.dataset ?? (await ownGold(`${contest}-${name}`, phase.feedback && contest)),
        ...phase,
      });
      return call("PUT", contest, {
        title: `The ${contest} task`,
        phases: await Promise.all(phases.map(complete)),
        ...more,
      });
    },
    addTeam: (contest, name, more) => call("POST", `${contest}/participants`, { name, ...more }),
    async withToken(path, token, options) {
      const page = await open(`${server.url}/#/tokens`, options);
      await enterToken(page, token);
      await page.getByRole("button", { name: "Forget token" }).waitFor();
      await page.goto(`${server.url}/#${path}`);
      return page;
    },
  };
}

export async function shownToken(page) {
  const token = await page.getByLabel("New token").inputValue();
  await press(page, "Done");
  return token;
}

export async function submit(page, files, number, button = "Submit") {
  await page.getByLabel("Drop predictions").setInputFiles(files);
  await press(page, button);
  const entry = page.locator("article", { hasText: `Submission ${number}` });
  await entry.getByText(/^(accepted|invalid)$/).waitFor();
  return entry;
}

/** The server does what the next such call asks, and the page never hears of it. */
export function loseReply(page, method, url) {
  let lost = false;
  return page.route(url, async (route) => {
    if (lost || route.request().method() !== method) return route.continue();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}

/** The words that a field is marked with, once it is. */
export async function faultOf(field) {
  await field.and(field.page().locator("[aria-invalid]")).waitFor();
  return field.evaluate((element) => element.parentElement.querySelector(".fault").textContent);
}

export const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
