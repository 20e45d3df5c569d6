// The stock Firefox, in a window: it has no WebGL without one. `web/check` runs the tests under Xvfb.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import {
  checkGoldenReplays,
  drop,
  PATIENCE_MILLISECONDS,
  saved,
  settle,
  textOf,
  until,
  which,
} from "./common.js";
import { ABOVE_SHIP, CALM, findIn, GREEN, SHIP_ROW, WARM } from "./picture.js";
import { BASE_URL } from "./server.js";

const browser = await launch({
  browser: "firefox",
  executablePath: which("firefox-esr"),
  headless: false,
  defaultViewport: { width: 1280, height: 720, deviceScaleFactor: 0.5 },
  extraPrefsFirefox: { "webgl.force-enabled": true },
});
after(() => browser.close());
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE_MILLISECONDS);

/** @param {string} address */
async function visit(address) {
  await page.goto("about:blank");
  await page.goto(new URL(address, BASE_URL).href);
  await page.waitForSelector("body:not([data-state=loading])");
  assert.equal(await page.$eval("#cause", (cause) => cause.textContent), "");
}

/** @param {import("puppeteer-core").KeyInput[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key).then(() => settle(page));
}

/** @type {(colour: import("./picture.js").Colour, area?: import("./picture.js").Area) => Promise<{count: number, x: number}>} */
const find = async (colour, area) => findIn(await page.screenshot(), colour, area);

test("Firefox ends every golden replay on its hash", async () => {
  await visit("index.html");
  // Options costs less to draw than the title's demonstration.
  await press("ArrowUp", "Enter");
  await checkGoldenReplays(page);
});

test("Firefox keeps a key that is bound, with it flies a level that is dropped, and saves as it leaves", async () => {
  await visit("index.html");
  // Options, Controls, Move left, and the key with which Firefox would start a search.
  await press("ArrowUp", "Enter", "Enter", "ArrowDown", "ArrowDown", "Enter", "/");
  await until("the key", async () => (await saved(page, "settings.toml")).includes('left = ["/"'));
  await visit("index.html");
  await drop(page, { "eau très calme.toml": CALM });
  await page.waitForSelector("body.busy");
  await until("the ship in the middle", async () => Math.abs((await find(WARM, SHIP_ROW)).x) < 6);
  await page.keyboard.down("z");
  await until("shots", async () => (await find(WARM, ABOVE_SHIP)).count > 5);
  await page.keyboard.up("z");
  await page.keyboard.down("/");
  await until("the ship on the left", async () => (await find(WARM, SHIP_ROW)).x < -80);
  await page.keyboard.up("/");

  // The game saves as the page is left, in the middle of play.
  await visit("index.html");
  await page.click("#export");
  await page.waitForSelector(".row");
  assert.doesNotMatch(await page.$eval(".row", (row) => row.textContent ?? ""), /Interrupted/);
});

test("Firefox's playground takes a drop and a paste, and copies a link", async () => {
  const level = "# Méduse\nspawn = [{ emitter = 'ring' }]\n";
  const ring = "emitter.ring = { bullet = 'orb', color = 'green', count = 24, every = 20 }";
  await visit("playground.html");
  await drop(page, { "ma méduse.toml": level });
  await until("the dropped text", async () => (await textOf(page)) === level);
  execFileSync("xclip", ["-selection", "clipboard"], { input: ring, stdio: ["pipe", "ignore", "ignore"] });
  await page.click(".cm-line:last-child");
  await page.keyboard.down("Control");
  await press("v");
  await page.keyboard.up("Control");
  await until("green bullets", async () => (await find(GREEN)).count > 100);

  await page.click("#share");
  await page.waitForSelector(".notice");
  await visit(execFileSync("xclip", ["-out", "-selection", "clipboard"], { encoding: "utf8" }));
  await page.waitForSelector("#shared[open]");
  await page.click("#edit");
  await page.waitForSelector(".cm-line");
  assert.equal(await textOf(page), level + ring);
});
