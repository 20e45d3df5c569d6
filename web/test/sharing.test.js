// How a level leaves the playground: as a link, a file, a pack or a picture.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { drop, settle, textOf, until } from "./common.js";
import { fromFragment } from "../site/link.js";
import { copied, downloaded, newPage, press, untilPlaying, visit, withoutWebgl } from "./harness.js";
import { CALM, find, findIn, GREEN, RED } from "./picture.js";
import { BASE_URL } from "./server.js";

const RING = "emitter.ring = { bullet = 'orb', color = 'green', count = 24, every = 20, speed = 4 }";
const MAIN =
  "include = ['parts/ring.toml']\nunit.prey = { health = 1, score = 7000 }\nspawn = [{ unit = 'prey', y = 150 }, { emitter = 'ring', y = -200 }]";

test("a link to several files is played for real, and passed on with the run", async (t) => {
  const author = await newPage(t);
  await visit(author, "playground.html");
  await drop(author, { "ring.toml": RING, "Green rings.toml": MAIN });
  await author.click(".tab >> text=parts/ring.toml");
  assert.equal(await textOf(author), RING);
  const link = await copied(author, "#share");
  await author.close();

  const player = await newPage(t);
  await visit(player, link);
  assert.equal(await player.innerText("#shared-heading"), "Green rings");
  assert.deepEqual([await player.isVisible("#watch"), await player.isVisible("#share-run")], [false, false]);
  await player.selectOption("#difficulty", "hard");
  // A gamepad's A presses Play.
  await player.evaluate(() => {
    const pad = { mapping: "standard", axes: [], buttons: [{ pressed: true, value: 1 }] };
    Object.assign(navigator, { getGamepads: () => (document.querySelector("#shared[open]") ? [pad] : []) });
  });
  await untilPlaying(player, true);
  await player.keyboard.down("z");
  await until("green bullets", async () => (await find(player, GREEN)).count > 100);
  await player.keyboard.up("z");
  await press(player, "Escape", "ArrowUp", "Enter");
  await player.waitForSelector("#share-run");
  await player.reload();
  const withRun = await copied(player, "#share-run");
  await player.close();

  const friend = await newPage(t);
  await visit(friend, withRun);
  await friend.click("#watch");
  await until("the run's bullets", async () => (await find(friend, GREEN)).count > 100);
  await press(friend, "Escape");
  await friend.waitForSelector("#shared[open]");
});

test("a level is downloaded under its name, as a pack if it needs other files, which open again", async (t) => {
  const page = await newPage(t, { deviceScaleFactor: 0.25 });
  await visit(page, "playground.html");
  assert.equal((await downloaded(page, () => page.click("#download"))).name, "my_level.toml");
  /** @type {Record<string, Buffer>} */
  const packs = {};
  for (const [name, part] of Object.entries({
    garden: "flower.toml",
    coral: "polyp.xml",
    butterflies: "butterfly.png",
  })) {
    await page.selectOption("#examples", `${name}.toml`);
    await page.waitForSelector(`.tab >> text=parts/${part}`);
    const pack = await downloaded(page, () => page.click("#download"));
    assert.deepEqual(
      Object.keys(unzipSync(pack.bytes)).sort(),
      [`${name}.toml`, "game.toml", `parts/${part}`].sort(),
    );
    packs[pack.name] = pack.bytes;
  }
  await page.setInputFiles("#picker", { name: "garden.zip", mimeType: "", buffer: packs["garden.zip"] });
  await page.waitForSelector('[aria-label="Remove parts/flower.toml"]');
  await settle(page);
  assert.deepEqual([await page.inputValue("#name"), await page.textContent("#problems")], ["Garden", ""]);

  await visit(page, "index.html");
  for (const [name, bytes] of Object.entries(packs)) {
    await drop(page, { [name]: bytes });
    await until(name, async () => `${(await page.title()).toLowerCase()}.zip` === name);
    await press(page, "Enter", "Enter");
    await untilPlaying(page, true);
  }
});

test("the preview is saved as a PNG and as a GIF", async (t) => {
  const page = await newPage(t);
  await visit(page, "playground.html");
  await drop(page, { "rings.toml": `${RING}\nspawn = [{ emitter = 'ring' }]` });
  await until("green bullets", async () => (await find(page, GREEN)).count > 100);
  const png = await downloaded(page, () => page.click("#png"));
  assert.equal(png.name, "rings.png");
  assert.ok(findIn(png.bytes, GREEN).count > 1000);
  const { name, bytes } = await downloaded(page, () => page.click("#gif"));
  assert.deepEqual(
    [name, bytes.toString("latin1", 0, 6), bytes.readUInt16LE(6), bytes.readUInt16LE(8)],
    ["rings.gif", "GIF89a", 360, 480],
  );
  assert.ok(bytes.length > 100_000, "its bullets move");

  // The preview is still showing the green rings.
  await drop(page, { "broken.toml": "spawn = [" });
  await page.waitForSelector(".problem");
  const names = /** @type {string[]} */ ([]);
  page.on("download", (download) => names.push(download.suggestedFilename()));
  for (const button of ["#png", "#gif"]) {
    await page.click(button);
    await page.waitForSelector(".notice >> text=Nothing was saved");
  }
  // The click comes before the pause in typing has ended.
  await page.fill(
    "#text",
    `${RING.replace("green", "red").replace("speed", "radius = 99, speed")}\nspawn = [{ emitter = 'ring' }]`,
  );
  const mended = await downloaded(page, () => page.dispatchEvent("#png", "click"));
  assert.deepEqual([names, findIn(mended.bytes, RED).count > 1000], [["broken.png"], true]);
});

test("my run is one of this level, whatever a second tab has played under its name", async (t) => {
  /** @type {(page: import("playwright-core").Page) => Promise<void>} */
  async function playAndQuit(page) {
    await page.click("#play");
    await untilPlaying(page, true);
    await press(page, "Escape", "ArrowUp", "Enter");
    await page.waitForSelector("#share-run");
  }
  /** @type {(page: import("playwright-core").Page) => Promise<Uint8Array | undefined>} */
  const sharedRun = async (page) =>
    (await fromFragment(new URL(await copied(page, "#share-run")).hash))?.replay;
  const linkTo = (/** @type {string} */ text) =>
    `index.html#level=${deflateSync(text).toString("base64url")}`;
  const first = await newPage(t, { deviceScaleFactor: 0.25 });
  await visit(first, linkTo(CALM));
  await playAndQuit(first);
  const mine = await sharedRun(first);
  assert.ok(mine);

  const second = await first.context().newPage();
  await visit(second, linkTo(`${CALM}\n# Private`));
  await second.waitForSelector("#shared[open]");
  assert.equal(await second.isVisible("#share-run"), false);
  await playAndQuit(second);
  await second.close();
  assert.deepEqual(await sharedRun(first), mine);
  await first.reload();
  assert.deepEqual(await sharedRun(first), mine);
});

test("a link too long for a chat says so and offers a file, even with no WebGL", async (t) => {
  const page = await newPage(t);
  await withoutWebgl(page);
  await page.goto("playground.html");
  await page.fill("#text", "# Short");
  assert.ok((await copied(page, "#share")).length < 2000);
  assert.equal(await page.locator("#offer").count(), 0);

  const text = `# ${randomBytes(1500).toString("base64")}`;
  await page.fill("#text", text);
  await page.click("#share");
  const advice = await page.innerText("#offer");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(advice.includes(`${link.length.toLocaleString("en")} characters`), advice);
  assert.equal(String((await downloaded(page, () => page.click("text=Download the level"))).bytes), text);
  await page.click("#offer >> text=Close");
  assert.equal(String((await downloaded(page, () => page.click("#download"))).bytes), text);
  assert.ok(await page.isDisabled("#png"));
});

test("a frame that is refused the Clipboard API still copies a long link, or else shows all of it", async (t) => {
  const page = await newPage(t, {}, /Clipboard API has been blocked/);
  await withoutWebgl(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const body = `<iframe src="playground.html" allow="clipboard-write 'none'" width="1000" height="600"></iframe>`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("host.html");
  const frame = page.frames()[1];
  const text = `# ${randomBytes(3000).toString("base64")}`;
  await frame.fill("#text", text);
  await frame.click("#share");
  await frame.waitForSelector("#offer >> text=Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.deepEqual(
    [link.startsWith(BASE_URL), (await fromFragment(new URL(link).hash))?.level.text],
    [true, text],
  );
  await frame.click("#offer >> text=Close");

  await frame.evaluate(() => void (document.execCommand = () => false));
  await frame.click("#share");
  await frame.waitForSelector("#offer >> text=Copy this link");
  const selected = await frame.$eval("#offer input", (/** @type {HTMLInputElement} */ field) =>
    field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0),
  );
  assert.equal(selected, link);
});
