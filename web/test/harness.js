// Opens the built site in headless Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE_MILLISECONDS, settle, which } from "./common.js";
import { BASE_URL } from "./server.js";

/** @typedef {import("playwright-core").Page} Page */

/** It has the desktop's layout in a quarter of the pixels, which software rendering is slow to fill. */
const DESKTOP = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 };

/** From the title: Options, which is last, then Music, down by one step. */
export const LOWER_MUSIC = ["ArrowUp", "Enter", "ArrowDown", "ArrowLeft"];

/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  browser = await chromium.launch({ executablePath: which("chromium"), args });
});

after(() => browser.close());

/**
 * A page with storage of its own. The test fails if its console shows an error, or a warning from WebGL.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {RegExp} [expected] An error that the test brings about on purpose.
 */
export async function newPage(test, options = {}, expected) {
  const context = await browser.newContext({ baseURL: BASE_URL, ...DESKTOP, ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("console", (message) => {
    // The browser logs the failed downloads that tests arrange.
    if (message.location().url.endsWith("/game.zip") || expected?.test(message.text())) return;
    if (message.type() === "error" || /INVALID_/.test(message.text())) errors.push(message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/**
 * The game's page with no game in it.
 * @param {Page} page
 */
export async function visitIdle(page) {
  await page.route("**/game.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }), {
    times: 1,
  });
  await page.goto("index.html");
}

/** @param {Page} page */
export const withoutWebgl = (page) =>
  page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));

/** @type {(page: Page, address: string) => Promise<void>} */
export async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector("body:not([data-state=loading])");
  assert.equal(await page.textContent("#cause"), "");
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) {
    // Together, since slow frames between the two would make the key repeat.
    await Promise.all([page.keyboard.down(key), page.keyboard.up(key)]);
    await settle(page);
  }
}

/** @type {(page: Page, isPlaying: boolean) => Promise<unknown>} */
export const untilPlaying = (page, isPlaying) =>
  page.waitForSelector(isPlaying ? "body.busy" : "body:not(.busy)");

/** What an action makes the browser download. @type {(page: Page, act: () => Promise<unknown>) => Promise<{name: string, bytes: Buffer}>} */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** The link that a button puts on the clipboard. @type {(page: Page, button: string) => Promise<string>} */
export async function copied(page, button) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => document.querySelectorAll(".notice, #offer").forEach((old) => old.remove()));
  await page.click(button);
  await page.waitForSelector(":is(.notice, #offer) >> text=Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}
