import assert from "node:assert/strict";
import { test } from "node:test";
import { drop, saved, settle, until } from "./common.js";
import {
  downloaded,
  LOWER_MUSIC,
  newPage,
  press,
  untilPlaying,
  visit,
  visitIdle,
  withoutWebgl,
} from "./harness.js";
import { ABOVE_SHIP, BRIGHT, CALM, find, SHIP_ROW, WARM } from "./picture.js";
import { stallDownloads } from "./server.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, percent: number) => Promise<unknown>} */
const untilMusicIs = (page, percent) =>
  until(`music at ${percent}`, async () =>
    (await saved(page, "settings.toml")).includes(`music_volume = ${percent}`),
  );

/** @type {(page: Page, what: string, isThere: (x: number) => boolean) => Promise<unknown>} */
const untilShip = (page, what, isThere) =>
  until(what, async () => isThere((await find(page, WARM, SHIP_ROW)).x));

test("keys start a stage, which is drawn and heard, pauses when hidden and leaves a replay", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    // Only Safari has this, and its silent switch mutes a session of any other type.
    const { audioSession } = Object.assign(navigator, { audioSession: { type: "auto" } });
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (/** @type {number} */ when) {
      const isLoud = this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      if (isLoud && audioSession.type === "playback") document.title = "heard";
      start.call(this, when);
    };
  });
  await visit(page, "index.html");
  await press(page, "Enter", "Enter", "Enter");
  await untilPlaying(page, true);
  await untilShip(page, "the ship in the middle", (x) => Math.abs(x) < 3);
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("z");
  await untilShip(page, "the ship on the left", (x) => x < -80);
  await until("shots", async () => (await find(page, WARM, ABOVE_SHIP)).count > 5);
  await page.waitForFunction(() => document.title === "heard");

  // A headless page cannot be hidden. As in a real one, no frame comes between going and coming back.
  await page.evaluate(() => {
    for (const value of [true, false]) {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }
    wasm_exports.focus(true);
  });
  await untilPlaying(page, false);
  assert.equal(await page.isVisible("nav"), false, "no link can throw a paused dive away");
  await press(page, "ArrowUp", "Enter");

  await visit(page, "index.html");
  await page.click("#export");
  assert.match(await page.innerText(".row"), /^Dive: The Twilight Zone\s+[\d,]+\s+Normal · 0:\d\d · \d{4}-/);
  const replay = await downloaded(page, () => page.click(".row"));
  assert.match(replay.name, /-dive\.replay$/);
  await page.click("text=Close");
  await settle(page);
  // Replays, the first of them, and the viewer's Save.
  await press(page, ...Array(5).fill("ArrowDown"), "Enter", "Enter");
  assert.deepEqual(await downloaded(page, () => press(page, "s")), replay);
  await drop(page, { "mine.replay": replay.bytes });
  await until(
    "the replay's ship on the left",
    async () => (await find(page, WARM, [0.3, 0.73, 0.7, 0.78])).x < -70,
  );
});

test("settings outlast a reload, and a second tab's runs show in the first", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await press(page, ...LOWER_MUSIC);
  await untilMusicIs(page, 70);
  await visit(page, "index.html");
  await press(page, ...LOWER_MUSIC);
  await untilMusicIs(page, 60);

  const second = await page.context().newPage();
  await visit(second, "index.html");
  await drop(second, { "calm.toml": CALM });
  await untilPlaying(second, true);
  await second.close();
  await press(page, "Escape");
  await page.click("#export");
  assert.match(await page.innerText(".row"), /Normal · 0:/);
});

test("a full store is reported, and a dropped BulletML file plays all the same", async (t) => {
  const page = await newPage(t);
  await visitIdle(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1 });
  await visit(page, "index.html");
  const wait = "<bulletml><action label='top'><wait>36000</wait></action></bulletml>";
  await drop(page, { "深海.xml": wait });
  await untilPlaying(page, true);
  assert.match((await page.textContent(".notice")) ?? "", /storage is full/);
  await page.keyboard.down("ArrowRight");
  await untilShip(page, "the ship on the right", (x) => x > 80);
});

test("a pad that is plugged in later flies the ship and pauses", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await drop(page, { "calm.toml": CALM });
  await untilPlaying(page, true);
  /** @type {(mapping: string, axes: number[], held?: number) => Promise<void>} */
  const hold = (mapping, axes, held) =>
    page.evaluate(
      ({ mapping, axes, held }) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({
          value: Number(index === held),
          pressed: index === held,
        }));
        Object.assign(navigator, { getGamepads: () => [null, { id: "Pad", mapping, axes, buttons }] });
      },
      { mapping, axes, held },
    );
  const [START, D_PAD_LEFT] = [9, 14];
  // The d-pad would win over the stick, if this pad were taken to have one.
  await hold("", [1, 0], D_PAD_LEFT);
  await untilShip(page, "the ship on the right", (x) => x > 80);
  assert.match(await page.innerText(".notice"), /does not know your gamepad/);
  await hold("standard", [1, 0], D_PAD_LEFT);
  await untilShip(page, "the ship on the left", (x) => x < -80);
  await hold("standard", [0, 0], START);
  await untilPlaying(page, false);
});

test("the / and ' keys can be bound", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await press(page, "ArrowUp", "Enter", "Enter", "Enter", "Slash", "ArrowDown", "Enter", "Quote");
  await until("both keys", async () =>
    /up = \["\/", "W"\]\s+down = \["'", "S"\]/.test(await saved(page, "settings.toml")),
  );
});

test("play keeps the screen awake, and pauses when the browser ends full screen", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    const release = () => (document.title = "released");
    Object.assign(navigator.wakeLock ?? {}, {
      request: async () => ((document.title = "awake"), { release }),
    });
  });
  await visit(page, "index.html");
  await press(page, "F11");
  await page.waitForFunction(() => document.fullscreenElement);
  await drop(page, { "calm.toml": CALM });
  await page.waitForFunction(() => document.title === "awake");
  await page.evaluate(() => document.exitFullscreen());
  await untilPlaying(page, false);
  await page.waitForFunction(() => document.title === "released");
});

test("a slow download shows how far it has come, and takes no harm from keys or a drop", async (t) => {
  const [page, release] = [await newPage(t), stallDownloads()];
  await page.goto("index.html");
  await page.waitForFunction(() => Math.abs(Number(document.querySelector("progress")?.value) - 0.5) < 0.01);
  await press(page, "Enter");
  await drop(page, { "calm.toml": CALM });
  assert.match(await page.innerText(".notice"), /once the game has loaded/);
  release();
  await page.waitForSelector("body.at-title[data-state=running]");
});

/** Software rendering would take many seconds over each frame. The page's title shows the size of the last large draw. */
function drawOnlyTheStart() {
  const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (/** @type {number[]} */ ...values) {
    const [mode, indices, type, offset, instances] = values;
    if (instances > 1 && indices * instances > 6000) document.title = String(indices * instances);
    draw.call(this, mode, indices, type, offset, Math.min(instances, Math.ceil(30_000 / indices)));
  };
}

/** Leaves it chosen in its menu. @param {Page} page */
async function chooseStressMode(page) {
  await page.evaluate(drawOnlyTheStart);
  // Extras, and the last of them.
  await press(page, "ArrowUp", "ArrowUp", "Enter", "ArrowUp");
}

test("the stress mode refuses more sprites than the stock renderer has memory for", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await chooseStressMode(page);
  // The fountain fills at once. Eleven steps take it from 1,024 to 5,000,000.
  await press(page, "Enter", "Tab");
  await page.keyboard.type("+++++++++++4");
  await settle(page);
  const red = await find(page, (red, green) => red > 150 && green < 110, [0.2, 0.35, 0.8, 0.5]);
  assert.ok(
    red.count > 100 && (await find(page, BRIGHT, [0, 0, 1, 0.3])).count === 0,
    "only the refusal shows",
  );
  await page.keyboard.type("---------1");
  // With no GPU, sprites are drawn 256 to an instance. Those that are hidden may be left out.
  await until("a fountain of 5,000", async () => {
    const sprites = Number(await page.title()) / 6;
    return sprites > 1024 && sprites <= 20 * 256 && sprites % 256 === 0;
  });
  assert.equal(await page.textContent("#cause"), "");
});

test("the stress mode draws every scene", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await chooseStressMode(page);
  // These are the fewest and the most indices in a scene's one large draw. A sprite has 6 and a particle 3, and hidden
  // bullets and fish may be left out.
  const indices = {
    bullets: [6 * 100_000, 6 * 750_000],
    fountain: [6 * 1024, 6 * 1280],
    units: [6 * 114_514, 6 * 120_000],
    flock: [6 * 10_000, 6 * 51_000],
    particles: [3 << 20, 4 << 20],
  };
  for (const [scene, [fewest, most]] of Object.entries(indices)) {
    await press(page, scene === "bullets" ? "Enter" : "Tab");
    await until(scene, async () => {
      const drawn = Number(await page.title());
      return drawn >= fewest && drawn <= most;
    });
    assert.ok((await find(page, BRIGHT, [0.22, 0, 1, 0.92])).count > 10, scene);
  }
});

test("a link leads straight to the water, and from there to the title", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(drawOnlyTheStart);
  await visit(page, "index.html#water");
  await until("the water", async () => Number(await page.title()) >= 6 * 100_000);
  await press(page, "Escape");
  await page.waitForSelector("body.at-title[data-state=running]");
});

test("a browser without WebGL is told so", async (t) => {
  const page = await newPage(t);
  await withoutWebgl(page);
  await page.goto("index.html");
  assert.match(await page.getByRole("alert").innerText(), /needs WebGL 2/);
});

test("a panic is shown with its cause", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await page.evaluate(
    () => void Object.assign(navigator, { getGamepads: () => [{ axes: ["up"], buttons: [] }] }),
  );
  assert.match(await page.getByRole("alert").innerText(), /has stopped[^]*panicked at/);
});

test("other scripts are drawn with the browser's fonts", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    /** @type {typeof fillText} */
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      document.title = text;
      fillText.call(this, text, x, y);
    };
  });
  await visit(page, "index.html");
  await drop(page, { "deep.toml": CALM.replace("''", "'灘饕餮'") });
  await page.waitForFunction(() => document.title === "灘饕餮");
  await until("the name", async () => (await find(page, BRIGHT, [0.15, 0.085, 0.28, 0.13])).count > 10);
});

test("the game leaves Shift+Tab and F5 to the browser, and keeps Tab", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  const areLeft = await page.$eval("#glcanvas", (canvas) =>
    [{ key: "Tab", shiftKey: true }, { key: "F5" }, { key: "Tab" }].map((keys) =>
      canvas.dispatchEvent(
        new KeyboardEvent("keydown", { ...keys, code: keys.key, bubbles: true, cancelable: true }),
      ),
    ),
  );
  assert.deepEqual(areLeft, [true, true, false]);
});
