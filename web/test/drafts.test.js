// A draft stays one draft, with all of its files, whichever tab, page or release has touched it.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { PNG } from "pngjs";
import { drop, textOf, until } from "./common.js";
import { downloaded, newPage, untilPlaying, visit, visitIdle, withoutWebgl } from "./harness.js";
import { find, GREEN } from "./picture.js";
import release from "./release-0.1.json" with { type: "json" };

/** @typedef {import("playwright-core").Page} Page */

const TINY = { deviceScaleFactor: 0.25 };
/** More than local storage holds. */
const BIG = randomBytes(6 << 20);

/** The page starts far sooner with no preview, and keeps drafts all the same. @param {Page} page */
async function edit(page) {
  await withoutWebgl(page);
  await page.goto("playground.html");
  await page.waitForSelector(".cm-line");
  return page;
}

/** @type {(page: Page, name: string, buffer: Buffer) => Promise<void>} */
const open = (page, name, buffer) => page.setInputFiles("#picker", { name, mimeType: "", buffer });

/** The files of the level's download. @param {Page} page */
const packOf = async (page) => unzipSync((await downloaded(page, () => page.click("#download"))).bytes);

/** @param {Page} page */
const draftNames = (page) => page.locator("#draft-list option").allTextContents();

/** @type {(page: Page, text: string) => Promise<unknown>} */
const untilText = (page, text) => until(text, async () => (await textOf(page)) === text);

/** @type {(page: Page, path: string) => Promise<unknown>} */
const untilHeld = (page, path) => page.waitForSelector(`.tab:not(.missing) >> text="${path}"`);

/** How many pictures and sounds the browser keeps for drafts. @type {(page: Page) => Promise<number>} */
const mediaCount = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("seaglow drafts");
        opening.onsuccess = () => {
          const count = opening.result.transaction("files").objectStore("files").count();
          count.onsuccess = () => resolve(count.result);
        };
      }),
  );

test("a large picture outlasts typing in a second tab, a new name and a reload, and goes with its draft", async (t) => {
  const first = await edit(await newPage(t, TINY));
  await first.fill("#text", "# One");
  const second = await edit(await first.context().newPage());
  await open(first, "big.png", BIG);
  await untilHeld(second, "big.png");
  await second.fill("#text", "# Two");
  await untilText(first, "# Two");
  await second.close();
  await first.fill("#name", "Renamed");
  await first.press("#name", "Enter");
  assert.ok(BIG.equals((await packOf(first))["big.png"]));
  await first.reload();
  assert.ok(BIG.equals((await packOf(first))["big.png"]));
  assert.deepEqual([await draftNames(first), await mediaCount(first)], [["Renamed"], 1]);

  first.once("dialog", (question) => question.accept());
  await first.click("#discard");
  await until("no picture", async () => (await mediaCount(first)) === 0);
});

test("a picture that the browser refuses is told of, and stays in the tab that has it", async (t) => {
  const first = await newPage(t, TINY);
  await visitIdle(first);
  const devtools = await first.context().newCDPSession(first);
  const origin = new URL(first.url()).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 << 20 });
  await open(await edit(first), "big.png", BIG);
  await first.waitForSelector("#unsaved >> text=saved without big.png");
  const second = await edit(await first.context().newPage());
  await second.waitForSelector("#unsaved >> text=has not kept big.png");
  await second.fill("#text", "# Two");
  await untilText(first, "# Two");
  assert.ok(BIG.equals((await packOf(first))["big.png"]));

  const question = first
    .waitForEvent("dialog")
    .then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await first.selectOption("#examples", "starter.toml");
  assert.match(await question, /without big.png.*Leave it/);
  await first.click("#play");
  await first.waitForSelector(".notice >> text=too large for a link, and is not saved");
});

test("text that the browser refuses is not replaced by a second tab's", async (t) => {
  const first = await edit(await newPage(t, TINY));
  await first.fill("#text", "# One");
  const second = await edit(await first.context().newPage());
  await first.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await first.fill("#text", "# Only here");
  await first.waitForSelector("#unsaved >> text=not saved");
  await second.fill("#text", "# Two");
  await first.waitForSelector("#discard", { state: "hidden" });
  assert.equal(await textOf(first), "# Only here");
});

test("a download opens whole: with a mistake, with files that are not used, and above 16 MiB", async (t) => {
  const page = await edit(await newPage(t, TINY));
  await drop(page, { "mine.toml": "spawn = []" });
  await untilText(page, "spawn = []");
  for (const name of ["a.ogg", "b.ogg", "c.png"]) {
    await open(page, name, BIG);
    await untilHeld(page, name);
  }
  for (const [index, text] of ["spawn = []", "include = ['parts/flower.toml']\nspawn = ["].entries()) {
    await page.fill("#text", text);
    const { name, bytes } = await downloaded(page, () => page.click("#download"));
    await open(page, name, bytes);
    await until("a new draft", async () => (await draftNames(page)).length === index + 2);
    assert.deepEqual(
      await page.$$eval("[aria-label^=Remove]", (all) => all.map(({ ariaLabel }) => ariaLabel?.slice(7))),
      [...(index ? ["parts/flower.toml"] : []), "a.ogg", "b.ogg", "c.png"],
    );
    assert.deepEqual([await textOf(page), await page.locator(".notice").count()], [text, 0]);
  }
});

test("another game's pack leaves its other stages behind, and says so", async (t) => {
  const page = await edit(await newPage(t, TINY));
  const pack = zipSync({
    "game.toml": strToU8("title = 'Two'\nstages = ['a.toml', 'b.toml']"),
    "a.toml": strToU8("spawn = [] # A"),
    "b.toml": strToU8("spawn = [] # B"),
  });
  await open(page, "two.zip", Buffer.from(pack));
  await page.waitForSelector(".notice >> text=first stage of two.zip");
  assert.deepEqual([await textOf(page), await page.locator(".tab").count()], ["spawn = [] # A", 0]);
});

test("Play takes a draft of any size, and Edit it comes back to that draft", async (t) => {
  const page = await newPage(t, TINY);
  await visit(page, "playground.html");
  const text = `include = ['parts/flower.toml']
sprite.noise = { file = 'noise.png', width = 200 }
unit.card = { sprite = 'noise' }
spawn = [{ unit = 'card', y = -100 }]`;
  await page.fill("#text", text);
  const noise = Object.assign(new PNG({ width: 600, height: 600 }), { data: randomBytes(4 * 600 * 600) });
  const picture = PNG.sync.write(noise);
  assert.ok(picture.length > 1 << 20);

  // At first the level fits in a link, which the address then is.
  for (const isLarge of [false, true]) {
    if (isLarge) await open(page, "noise.png", picture).then(() => untilHeld(page, "noise.png"));
    await page.click("#play");
    await page.waitForSelector("#shared[open]");
    assert.equal(page.url().includes("#level="), !isLarge);
    if (isLarge) {
      await page.click("#share");
      await page.waitForSelector("#offer >> text=Too large for a link");
      const { bytes } = await downloaded(page, () => page.click("text=Download the level"));
      assert.ok(picture.equals(unzipSync(bytes)["noise.png"]));
      await page.click("#offer >> text=Close");
      await page.click("#play");
      await untilPlaying(page, true);
      await page.reload();
    }
    await page.click("#edit");
    await untilText(page, text);
    await page.fill("#text", `${text} `);
    assert.deepEqual(await draftNames(page), ["My level"]);
    await page.fill("#text", text);
  }
  await untilHeld(page, "noise.png");
});

/** @param {Page} page */
async function checkReleasedLevel(page) {
  const files = await packOf(page);
  assert.deepEqual(Object.keys(files).sort(), ["game.toml", "méduse.toml", "parts/ring.toml", "unused.png"]);
  assert.match(strFromU8(files["méduse.toml"]), /^# Méduse 🪼\ninclude/);
  assert.match(strFromU8(files["parts/ring.toml"]), /^emitter.ring = .*speed = 4 }$/);
  assert.deepEqual([...files["unused.png"]], [...Array(256).keys()]);
}

test("drafts that release 0.1 stored open whole, and stay so once they are saved again", async (t) => {
  const page = await newPage(t, TINY);
  await visitIdle(page);
  await page.evaluate((items) => void Object.assign(localStorage, items), release.localStorage);
  await checkReleasedLevel(await edit(page));
  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("# More");
  await until("the picture in its new place", async () => (await mediaCount(page)) === 1);
  await checkReleasedLevel(await edit(await page.context().newPage()));
  await page.selectOption("#examples", "Plain");
  await untilText(page, "# Only text");
  assert.deepEqual(await draftNames(page), ["Méduse", "Plain"]);
});

test("a link that release 0.1 made is played, and opens whole", async (t) => {
  const page = await newPage(t);
  await visit(page, `index.html${release.link}`);
  await page.click("#play");
  await until("green bullets", async () => (await find(page, GREEN)).count > 100);
  await page.reload();
  await page.click("#edit");
  await untilHeld(page, "unused.png");
  await checkReleasedLevel(page);
});
