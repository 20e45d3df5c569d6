// Serves the built site as a plain host would, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = join(import.meta.dirname, "../..");
const SITE = process.env.SEAGLOW_SITE ?? join(ROOT, "target/site");
/** Below the top, as on itch.io, so that a path that is not relative finds nothing. */
const FOLDER = "/games/seaglow/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Only a test that fails waits this long. */
const PATIENCE_MILLISECONDS = 90_000;

const server = createServer(async ({ url = "" }, response) => {
  const path = join(SITE, basename(url));
  const body = url.startsWith(FOLDER) ? await readFile(path).catch(() => undefined) : undefined;
  response.writeHead(body ? 200 : 404, {
    "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
  });
  response.end(body);
});

/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  browser = await chromium.launch({ executablePath, args });
});

after(async () => {
  await browser.close();
  server.close();
});

/**
 * A page with storage of its own. The test fails if its console shows an error, or a warning from WebGL.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function newPage(test, options = {}) {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const baseURL = `http://127.0.0.1:${port}${FOLDER}`;
  const context = await browser.newContext({ baseURL, viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("console", (message) => {
    // Only by asking can the page learn that there is no pack.
    if (message.location().url.endsWith("/game.zip")) return;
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

/**
 * Gives a function that verifies a replay in the browser build, and says how long that took.
 * @param {Page} page
 */
export async function openVerifier(page) {
  await visitIdle(page);
  const verify = await page.evaluateHandle(async (address) => {
    /** @type {typeof import("../site/engine.js")} */
    const engine = await import(address);
    const module = await engine.download(() => {});
    return async (/** @type {number[]} */ bytes) => {
      const start = performance.now();
      const verdict = await engine.verify(module, new Uint8Array(bytes));
      return { verdict, milliseconds: performance.now() - start };
    };
  }, new URL("engine.js", page.url()).href);
  return async (/** @type {string} */ path) =>
    verify.evaluate((verify, bytes) => verify(bytes), [...(await readFile(path))]);
}

/** @type {(page: Page, address: string) => Promise<void>} */
export async function visit(page, address) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.waitForSelector("body:not([data-state=loading])");
  assert.equal(await page.textContent("#cause"), "");
}

/**
 * Looks until it finds something.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, look) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline;) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${what}`);
}

/**
 * Waits until the game has taken what it was sent, and has drawn the result.
 * @param {Page} page
 */
export async function settle(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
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

/** @type {(page: Page, name: string, contents: string | Buffer) => Promise<void>} */
export async function drop(page, name, contents) {
  const file = { name, bytes: [...Buffer.from(contents)] };
  await page.evaluate(({ name, bytes }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, file);
}

/**
 * A file as IndexedDB has it, or nothing.
 * @type {(page: Page, path: string) => Promise<string>}
 */
export function saved(page, path) {
  return page.evaluate(
    (path) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("seaglow");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("files").objectStore("files").get(path);
          reading.onsuccess = () => resolve(new TextDecoder().decode(reading.result));
        };
      }),
    path,
  );
}
