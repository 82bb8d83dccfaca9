import { setTimeout as sleep } from "node:timers/promises";

/** Every reply of the API comes late, as from a far server. */
export const delayReplies = (page, ms = 400) =>
  page.route("**/v1/**", (route) => sleep(ms).then(() => route.fallback()));

/** Types over a field's text, at a person's speed. */
export async function type(field, text) {
  await field.selectText();
  await field.press("Delete");
  await field.pressSequentially(text, { delay: 120 });
}

export const isUpload = (request) => request.method() === "POST" && !request.url().includes("/v1/");

/** Holds back the next request that `matches`. `held` gives its route, with which a test lets it go on. */
export async function holdNext(page, matches) {
  let hold;
  const held = new Promise((done) => {
    hold = done;
  });
  await page.route("**/*", (route) => {
    if (!hold || !matches(route.request())) return route.fallback();
    hold(route);
    hold = undefined;
  });
  return { held };
}

/** Lays `change` over each reply to a GET of this path, so that a passing state lasts. */
export const alterReplies = (page, path, change) =>
  page.route(`**${path}`, async (route) => {
    const reply = await route
      .fetch()
      .then((response) => response.json())
      .catch(() => ({}));
    await route.fulfill({ json: { ...reply, ...change } }).catch(() => {});
  });
