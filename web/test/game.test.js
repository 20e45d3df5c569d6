import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { drop, newPage, press, saved, until, untilPlaying, visit, visitIdle } from "./harness.js";
import { ABOVE_SHIP, BRIGHT, CALM, find, SHIP_ROW, WARM } from "./picture.js";

/** @typedef {import("playwright-core").Page} Page */

/** From the title: Options, which is last, then Music, down by one step. */
const LOWER_MUSIC = ["ArrowUp", "Enter", "ArrowDown", "ArrowLeft"];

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
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (/** @type {number} */ when) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) document.title = "heard";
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
  await press(page, "ArrowUp", "Enter");

  await visit(page, "index.html");
  await page.click("#export");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(".row")]);
  assert.match(download.suggestedFilename(), /-dive\.replay$/);
  await page.click("text=Close");
  await drop(page, "mine.replay", await readFile(await download.path()));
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
  await drop(second, "calm.toml", CALM);
  await untilPlaying(second, true);
  await second.close();
  await page.click("#export");
  assert.match(await page.innerText(".row"), /\.replay/);
});

test("a full store is reported, and a dropped BulletML file plays all the same", async (t) => {
  const page = await newPage(t);
  await visitIdle(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1 });
  await visit(page, "index.html");
  const wait = "<bulletml><action label='top'><wait>36000</wait></action></bulletml>";
  await drop(page, "深海.xml", wait);
  await untilPlaying(page, true);
  assert.match((await page.textContent(".notice")) ?? "", /storage is full/);
  await page.keyboard.down("ArrowRight");
  await untilShip(page, "the ship on the right", (x) => x > 80);
});

test("a pad that is plugged in later flies the ship and pauses", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  await drop(page, "calm.toml", CALM);
  await untilPlaying(page, true);
  /** @type {(axes: number[], pressed?: number) => Promise<void>} */
  const hold = (axes, pressed) =>
    page.evaluate(
      ({ axes, pressed }) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ value: Number(index === pressed) }));
        Object.assign(navigator, { getGamepads: () => [null, { axes, buttons }] });
      },
      { axes, pressed },
    );
  await hold([1, 0]);
  await untilShip(page, "the ship on the right", (x) => x > 80);
  const START = 9;
  await hold([0, 0], START);
  await untilPlaying(page, false);
});

test("a finger drags the ship and fires, and works the pause menu", async (t) => {
  const page = await newPage(t, { hasTouch: true });
  await visit(page, "index.html");
  await drop(page, "calm.toml", CALM);
  await untilPlaying(page, true);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 500, y: 250 }] });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 440, y: 250 }] });
  await until("shots", async () => (await find(page, WARM, ABOVE_SHIP)).count > 5);
  await untilShip(page, "the ship as far left as the finger went", (x) => Math.abs(x + 60) < 3);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  const [pause, resume, bomb] = /** @type {const} */ ([
    [610, 30],
    [320, 116],
    [40, 320],
  ]);
  await page.touchscreen.tap(...pause);
  await untilPlaying(page, false);
  await page.touchscreen.tap(...resume);
  await untilPlaying(page, true);
  const thirdBomb = () => find(page, BRIGHT, [0.828, 0.32, 0.844, 0.35]);
  assert.ok((await thirdBomb()).count > 10);
  await page.touchscreen.tap(...bomb);
  await until("a bomb spent", async () => (await thirdBomb()).count === 0);
});

test("the stress mode draws every scene", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  // Software rendering would take many seconds over each frame, so it is given only the start of each draw.
  await page.evaluate(() => {
    const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (/** @type {number[]} */ ...values) {
      const [mode, indices, type, offset, instances] = values;
      if (instances > 1000) document.title = String(indices * instances);
      draw.call(this, mode, indices, type, offset, Math.min(instances, Math.ceil(30_000 / indices)));
    };
  });
  // Extras, and the last of them.
  await press(page, "ArrowUp", "ArrowUp", "Enter", "ArrowUp");
  // Of a scene's one large draw. A sprite has 6 and a particle 3.
  const indices = {
    bullets: 6 * 500_000,
    fountain: 6 * 1024,
    units: 6 * 114_514,
    flock: 6 * 50_000,
    particles: 3 << 20,
  };
  for (const [scene, least] of Object.entries(indices)) {
    await press(page, scene === "bullets" ? "Enter" : "Tab");
    await until(scene, async () => {
      const drawn = Number(await page.title());
      return drawn >= least && drawn < 1.5 * least;
    });
    assert.ok((await find(page, BRIGHT, [0.22, 0, 1, 0.92])).count > 10, scene);
  }
});

test("a browser without WebGL is told so", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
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
  await drop(page, "deep.toml", CALM.replace("''", "'深海の灯'"));
  await page.waitForFunction(() => document.title === "深海の灯");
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
