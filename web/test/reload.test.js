// A page is closed with no warning, so whatever a card shows must have been saved by then.

import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { saved } from "./common.js";
import { newPage, press, untilPlaying, visit } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

const PREY = "unit.prey = { health = 1, score = 7000 }\n";
const WON = `${PREY}spawn = [{ unit = 'prey', y = 150 }]`;
const LOST = `${PREY}emitter.stream = { every = 3, angle = 'aim', speed = 9 }
spawn = [{ unit = 'prey', y = 150, wait = true }, { emitter = 'stream', at = 1, y = 100 }]`;

/** @type {(page: Page) => Promise<void>} */
async function playToTheCard(page) {
  await untilPlaying(page, true);
  await page.keyboard.down("z");
  await untilPlaying(page, false);
  await page.keyboard.up("z");
}

/** A card takes no keys for a little less than this. */
const CARD_DELAY_MILLISECONDS = 500;

/** @typedef {{points: number, cleared: boolean, name: string}} Score */

/**
 * Starts a game of those stages, lets `reach` bring it to a card, and reloads.
 * @param {import("node:test").TestContext} t
 * @param {string[]} stages
 * @param {(page: Page) => Promise<unknown>} reach
 * @returns {Promise<{scores: Score[], replay: string, progress: string}>}
 */
async function afterReload(t, stages, reach) {
  const files = {
    "game.toml": `title = 'Tiny'\nstages = ${JSON.stringify(stages.map((_, index) => `${index}.toml`))}\nrules = 'rules.toml'\nending = 'Fin'`,
    "rules.toml": "player.spare_lives = 0",
    ...Object.fromEntries(stages.map((text, index) => [`${index}.toml`, text])),
  };
  const body = Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))),
  );
  const page = await newPage(t, { deviceScaleFactor: 0.25 });
  await page.addInitScript(() =>
    Object.assign(navigator.storage ?? {}, { persist: async () => sessionStorage.setItem("asked", "yes") }),
  );
  await page.route("**/game.zip", (route) => route.fulfill({ contentType: "application/zip", body }));
  await visit(page, "index.html");
  await press(page, "Enter", "Enter");
  await playToTheCard(page);
  await reach(page);
  await page.reload();
  await page.click("#export");
  const scores = JSON.parse((await saved(page, "scores.json")) || '{"scores": []}').scores;
  assert.equal(await page.evaluate(() => sessionStorage.getItem("asked")), scores.length > 0 ? "yes" : null);
  return { scores, replay: await page.innerText(".row"), progress: await saved(page, "progress.json") };
}

test("at Game over, the score and the whole replay are kept", async (t) => {
  const { scores, replay } = await afterReload(t, [LOST], async () => {});
  assert.deepEqual(
    scores.map(({ points, cleared }) => [points >= 7000, cleared]),
    [[true, false]],
  );
  assert.ok(
    replay.includes(scores[0].points.toLocaleString("en")) && !replay.includes("Interrupted"),
    replay,
  );
});

test("at Stage clear in the middle of a game, the score, the replay and the clean clear are kept", async (t) => {
  const { scores, replay, progress } = await afterReload(t, [WON, WON], async () => {});
  assert.deepEqual(
    [scores.map(({ points, cleared }) => [points >= 7000, cleared]), replay.includes("Interrupted")],
    [[[true, false]], false],
  );
  assert.match(progress, /"clean_clears": 1/);
});

/** Each with the keys that lead to it from the last Stage clear. */
const LAST_CARDS = {
  "the last Stage clear": undefined,
  "the ending": [],
  "the results": ["Escape"],
  "the breakdown": ["Escape", "Enter"],
  "the name entry": ["Escape", "Enter", "Enter", "A", "d"],
};

for (const [card, keys] of Object.entries(LAST_CARDS)) {
  test(`at ${card}, the clear is kept once`, async (t) => {
    const { scores, replay } = await afterReload(t, [WON], async (page) => {
      if (!keys) return;
      await page.waitForTimeout(CARD_DELAY_MILLISECONDS);
      await press(page, "Enter", ...keys);
    });
    assert.deepEqual(
      scores.map(({ cleared, name }) => [cleared, name]),
      [[true, card === "the name entry" ? "Ad" : "Player"]],
    );
    assert.match(replay, /Cleared/);
  });
}
