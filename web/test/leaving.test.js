// What the page tells the game when it is left, turned or returned to, and what it shares with other tabs and games.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { drop, saved, until } from "./common.js";
import { LOWER_MUSIC, newPage, press, untilPlaying, visit, visitIdle } from "./harness.js";
import { CALM } from "./picture.js";
import { ROOT } from "./server.js";

/** @typedef {import("playwright-core").Page} Page */

const TINY = { deviceScaleFactor: 0.25 };

/** @param {Page} page */
async function play(page) {
  await visit(page, "index.html");
  await drop(page, { "calm.toml": CALM });
  await untilPlaying(page, true);
}

/** Saves a file behind every tab's back. @type {(page: Page, path: string, text: string) => Promise<unknown>} */
const plant = (page, path, text) =>
  page.evaluate(
    ([path, text]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("seaglow");
        opening.onupgradeneeded = () => opening.result.createObjectStore("files");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("files", "readwrite");
          transaction.objectStore("files").put(new TextEncoder().encode(text), path);
          transaction.oncomplete = () => resolve(undefined);
        };
      }),
    [path, text],
  );

/** @type {(page: Page, line: string, path?: string) => Promise<unknown>} */
const untilSet = (page, line, path = "/settings.toml") =>
  until(line, async () => (await saved(page, path)).includes(line));

test("a page that is left pauses the game at once, and one that comes back plays on", async (t) => {
  const page = await newPage(t, TINY);
  await play(page);
  const isStillPlaying = await page.evaluate(() => {
    dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
    const isPlaying = document.body.classList.contains("busy");
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    return isPlaying;
  });
  assert.equal(isStillPlaying, false);
  await press(page, "Escape");
  await untilPlaying(page, true);
});

test("what the game saves as Back leaves the page reaches the database", async (t) => {
  const page = await newPage(t, TINY);
  // Some browsers leave a page without hiding it first.
  await page.addInitScript(() =>
    addEventListener("visibilitychange", (event) => event.stopPropagation(), true),
  );
  await play(page);
  await page.goBack();
  await visit(page, "index.html");
  await page.click("#export");
  assert.doesNotMatch(await page.innerText(".row"), /Interrupted/);
});

test("turning a phone pauses the game", async (t) => {
  const page = await newPage(t, {
    ...TINY,
    viewport: { width: 360, height: 660 },
    hasTouch: true,
    isMobile: true,
  });
  await play(page);
  await page.setViewportSize({ width: 660, height: 360 });
  await untilPlaying(page, false);
  await press(page, "Escape");
  await untilPlaying(page, true);
});

test("the game reads the settings that another tab saves, even while its page was put away", async (t) => {
  const first = await newPage(t, TINY);
  const second = await first.context().newPage();
  for (const page of [first, second]) await visit(page, "index.html");
  await press(second, ...LOWER_MUSIC);
  await untilSet(second, "music_volume = 70");
  const settings = await saved(second, "/settings.toml");
  await second.close();
  // Effects is next after Music.
  await press(first, "ArrowUp", "Enter", "ArrowDown", "ArrowDown", "ArrowLeft");
  await untilSet(first, "effects_volume = 70");
  assert.match(await saved(first, "/settings.toml"), /music_volume = 70/);

  const format = /format = (\d+)/.exec(settings)?.[1];
  await plant(
    first,
    `settings/${format}/settings.toml`,
    settings.replace("music_volume = 70", "music_volume = 10"),
  );
  await first.evaluate(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
  // The page's own reading was begun before this one, and so ends before it.
  await untilSet(first, "music_volume = 10");
  await press(first, "ArrowLeft");
  await until(
    "another save",
    async () => !(await saved(first, "/settings.toml")).includes("effects_volume = 80"),
  );
  assert.match(await saved(first, "/settings.toml"), /music_volume = 10/);
});

test("settings start from an earlier release's, and leave every other release's as they are", async (t) => {
  const page = await newPage(t, TINY);
  const [older, newer] = ["format = 1\nmusic_volume = 30\n", "format = 999\nmusic_volume = 90\n"];
  await visitIdle(page);
  await plant(page, "settings.toml", older);
  await plant(page, "settings/999/settings.toml", newer);
  await visit(page, "index.html");
  await press(page, ...LOWER_MUSIC);
  await untilSet(page, "music_volume = 20");
  assert.deepEqual(
    [await saved(page, "settings.toml"), await saved(page, "999/settings.toml")],
    [older, newer],
  );
});

test("Save a replay lists only the runs of the game that is being played", async (t) => {
  const page = await newPage(t, TINY);
  const moths = await readFile(join(ROOT, "tests/golden/moths.zip"));
  const rowCount = async () => {
    await page.click("#export");
    await page.waitForSelector("#replays[open]");
    return page.locator(".row").count();
  };
  await play(page);
  await visit(page, "index.html");
  assert.equal(await rowCount(), 1);
  await drop(page, { "moths.zip": moths });
  await page.waitForFunction(() => document.title === "Moths");
  assert.equal(await rowCount(), 0);
  await page.route("**/game.zip", (route) => route.fulfill({ body: moths }));
  await visit(page, "index.html");
  assert.equal(await rowCount(), 0);
});
