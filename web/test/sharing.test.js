// How a level leaves the playground: as a link, a file, a pack or a picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { drop, settle, textOf, until } from "./common.js";
import { copied, downloaded, newPage, press, untilPlaying, visit } from "./harness.js";
import { find, findIn, GREEN } from "./picture.js";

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
});
