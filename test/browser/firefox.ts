import { once } from "node:events";
import { createServer } from "node:net";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { browserPath } from "./browser.js";

/** Beside these, Puppeteer switches off updates, health reports and safe browsing. */
const QUIET = {
  "app.normandy.enabled": false,
  "browser.newtabpage.activity-stream.feeds.topsites": false,
  "browser.newtabpage.activity-stream.showSponsoredTopSites": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "messaging-system.rsexperimentloader.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "telemetry.fog.test.localhost_port": -1,
  "toolkit.telemetry.server": "data:,",
};

/** Firefox sends all but its calls to this machine through the proxy, and never around it. */
const throughProxy = (port) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
});

/**
 * Starts one Firefox for a test file, and gives the function that opens a page in it. A test fails if its page throws or
 * breaks its content security policy. Whatever else Firefox may want of the network ends at a proxy that hangs up.
 */
export function sharedFirefox() {
  const deadEnd = createServer((socket) => socket.destroy());
  let browser;
  beforeAll(async () => {
    await once(deadEnd.listen(0, "127.0.0.1"), "listening");
    browser = await launch({
      browser: "firefox",
      executablePath: browserPath("Firefox", ["firefox-esr", "firefox"]),
      extraPrefsFirefox: { ...QUIET, ...throughProxy(deadEnd.address().port) },
      // Without the first, a release of Firefox ignores `services.settings.server`.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" },
      defaultViewport: { width: 1100, height: 740 },
      timeout: 120_000,
    });
  });
  afterAll(async () => {
    await browser?.close();
    deadEnd.close();
  });

  return async (url) => {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.evaluateOnNewDocument(() => {
      addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective, event.blockedURI));
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
