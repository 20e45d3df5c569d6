// What only a page can show of a phone: real touches, and its own buttons. `src/app/screen_tests.rs` has the layouts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { drop, saved, settle, until } from "./common.js";
import { newPage, untilPlaying, visit } from "./harness.js";
import { BRIGHT, CALM, find, WARM } from "./picture.js";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { viewport: { width: 360, height: 660 }, deviceScaleFactor: 1, hasTouch: true, isMobile: true };

/** @type {(page: Page, x: number, y: number) => Promise<void>} */
async function tap(page, x, y) {
  await page.touchscreen.tap(x, y);
  await settle(page);
}

/** Gives a function that puts the finger down or moves it, and with no place lifts it. @param {Page} page */
async function fingerOn(page) {
  const devtools = await page.context().newCDPSession(page);
  let isDown = false;
  return async (/** @type {number[]} */ ...place) => {
    const type = place.length === 0 ? "touchEnd" : isDown ? "touchMove" : "touchStart";
    isDown = place.length > 0;
    await devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: isDown ? [{ x: place[0], y: place[1] }] : [],
    });
    await settle(page);
  };
}

test("a finger flies the ship and bombs, and needs two taps to quit", async (t) => {
  const page = await newPage(t, PHONE);
  await visit(page, "index.html");
  await drop(page, { "calm.toml": CALM });
  await untilPlaying(page, true);
  const finger = await fingerOn(page);
  await finger(300, 600);
  await finger(240, 600);
  await until("shots", async () => (await find(page, WARM, [0, 0.5, 1, 0.68])).count > 5);
  await until(
    "the ship as far left as the finger went",
    async () => Math.abs((await find(page, WARM, [0, 0.74, 1, 0.78])).x + 60) < 3,
  );
  await finger();

  const thirdBomb = () => find(page, BRIGHT, [0.775, 0.055, 0.805, 0.075]);
  assert.ok((await thirdBomb()).count > 10);
  await tap(page, 40, 620);
  await until("a bomb spent", async () => (await thirdBomb()).count === 0);

  await tap(page, 336, 24);
  await untilPlaying(page, false);
  await tap(page, 180, 330);
  assert.equal(await page.isVisible("nav"), false);
  await tap(page, 180, 330);
  await page.waitForSelector("nav");
});

test("a slider follows a finger, and a swipe across one only moves the list", async (t) => {
  const page = await newPage(t, PHONE);
  /** @param {string} line */
  const untilSet = (line) => until(line, async () => (await saved(page, "settings.toml")).includes(line));
  await visit(page, "index.html");
  await tap(page, 180, 627);
  const finger = await fingerOn(page);
  // The track of Music runs from 94 to 274.
  await finger(238, 154);
  await finger(202, 158);
  await untilSet("music_volume = 60");
  await finger(130, 200);
  await untilSet("music_volume = 20");
  await finger();

  for (const place of [[150, 582], [150, 540], [150, 10], []]) await finger(...place);
  // Game speed has come into sight, next to last.
  await tap(page, 220, 512);
  await untilSet("game_speed = 70");
  assert.match(await saved(page, "settings.toml"), /background_dimming = 0/);
});

test("the water fills an upright phone, and a finger pours where it rests", async (t) => {
  const page = await newPage(t, PHONE);
  await visit(page, "index.html#water");
  // Fewer bullets, down to 50,000, are quicker to draw with no GPU.
  for (let step = 0; step < 3; step++) await tap(page, 336, 172);
  const underFinger = async () => (await find(page, BRIGHT, [0.7, 0.83, 0.8, 0.87])).count;
  await until("water near the bottom", async () => (await underFinger()) > 300);
  const finger = await fingerOn(page);
  await finger(270, 560);
  await until("a pool under the finger", async () => (await underFinger()) === 0);
});

test("a first tap on a ship only shows it", async (t) => {
  const page = await newPage(t, PHONE);
  await visit(page, "index.html");
  // Dive, Normal, and then Marlin.
  for (const y of [259, 205, 220]) await tap(page, 180, y);
  assert.equal(await page.locator("body.busy").count(), 0);
  await tap(page, 180, 220);
  await untilPlaying(page, true);
  assert.match(await saved(page, "progress.json"), /"ship": "marlin"/);
});

test("the pages' own text and buttons are large enough, and in sight", async (t) => {
  const page = await newPage(t, PHONE);
  const link = `#level=${deflateSync(CALM).toString("base64url")}`;
  for (const address of ["index.html", `index.html${link}`, `playground.html${link}`]) {
    await visit(page, address);
    await page.waitForSelector(address.startsWith("index.html#") ? "#shared" : "button:visible");
    for (const [width, height] of [
      [360, 660],
      [660, 360],
    ]) {
      await page.setViewportSize({ width, height });
      const faults = await page.$$eval("button, a, select, input, p, .cm-line", (all) =>
        all
          .filter((element) => element.checkVisibility())
          .filter((element) => {
            const { width, height, right, bottom } = element.getBoundingClientRect();
            const isBadTarget = Math.min(width, height) < 44 || right > innerWidth || bottom > innerHeight;
            return (
              parseFloat(getComputedStyle(element).fontSize) < 14 ||
              (!element.matches("p, .cm-line") && isBadTarget)
            );
          })
          .map((element) => element.id || element.textContent),
      );
      assert.deepEqual(faults, [], `${address.slice(0, 16)} at ${width}×${height}`);
    }
  }
});
