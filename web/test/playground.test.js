import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { drop, newPage, ROOT, settle, until, visit } from "./harness.js";
import { find, GREEN, RED } from "./picture.js";

/** @typedef {import("playwright-core").Page} Page */

const viewport = { width: 900, height: 480 };

/** @param {string} color */
const rings = (color) => `background = "abyss"
spawn = [{ emitter = "ring" }]
emitter.ring = { bullet = "orb", color = "${color}", count = 24, every = 20, speed = 4 }
`;

/** @type {(page: Page, seen: import("./picture.js").Colour, gone: import("./picture.js").Colour) => Promise<unknown>} */
function untilOnly(page, seen, gone) {
  const look = async () => (await find(page, seen)).count > 300 && (await find(page, gone)).count < 50;
  return until(`${seen.name} bullets alone`, look);
}

test("an edit changes the picture, and a mistake is marked while the last level runs on", async (t) => {
  const page = await newPage(t, { viewport });
  await visit(page, "playground.html");
  await page.fill("#text", rings("red"));
  await untilOnly(page, RED, GREEN);
  await page.fill("#text", rings("green"));
  await untilOnly(page, GREEN, RED);

  await page.fill("#text", rings("gren"));
  assert.match(await page.innerText(".problem"), /3:42\s+unknown colou?r `gren`\s+did you mean `green`/);
  assert.equal(await page.textContent(".line:nth-child(3) mark"), '"gren"');
  const { count } = await find(page, GREEN);
  await until("green bullets that move", async () => ![0, count].includes((await find(page, GREEN)).count));

  await page.click(".problem");
  await page.keyboard.type('"red"');
  await page.waitForSelector(".problem", { state: "detached" });
  await untilOnly(page, RED, GREEN);
});

test("a link carries the level, whose text stays text", async (t) => {
  const page = await newPage(t, { viewport, permissions: ["clipboard-read", "clipboard-write"] });
  const markup = "<img src=x onerror=alert(1)>";
  const level = `# Méduse 🪼 ${markup}\n${rings(markup)}`;
  await visit(page, "playground.html");
  await drop(page, "mine.toml", level);
  await page.waitForSelector(".problem");
  await page.click("#share");
  await page.waitForSelector(".notice");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await visit(page, link);
  assert.ok((await page.innerText(".problem")).includes(markup));
  assert.equal(await page.inputValue("#text"), level);
  assert.equal(await page.locator("#source img").count(), 0);

  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await page.inputValue("#text"), link, "pasting reaches the editor");

  const huge = deflateSync("#".repeat(50 << 20)).toString("base64url");
  await page.goto(`playground.html#level=${huge}`);
  await page.waitForSelector("text=larger than the limit");
  await page.goto(link.slice(0, -9));
  await page.waitForSelector("text=damaged or cut short");
});

test("every example in the menu loads, and BulletML has its errors placed too", async (t) => {
  const page = await newPage(t, { viewport: { width: 640, height: 240 } });
  await visit(page, "playground.html");
  const files = (await readdir(join(ROOT, "levels/examples"))).filter((name) => name.endsWith(".toml"));
  assert.ok(files.includes("garden.toml"));
  for (const file of [...files, "starter.toml", "parts/polyp.xml"]) {
    await page.selectOption("#examples", file);
    await settle(page);
    assert.equal(await page.textContent("#problems"), "", file);
  }
  await page.fill("#text", "<bulletml>\n  <action label='top'>\n    <fyre/>\n  </action>\n</bulletml>");
  assert.match(await page.innerText(".problem"), /^3:\d+[^]*fyre/);

  const sea = Buffer.from([0x8a, 0x43]);
  const [head, tail] = [
    '<?xml version="1.0" encoding="Shift_JIS"?>\n<bulletml><action label="top"><',
    "/></action></bulletml>",
  ];
  await drop(page, "old.xml", Buffer.concat([Buffer.from(head), sea, Buffer.from(tail)]));
  await page.waitForSelector(".problem >> text=海");

  await page.selectOption("#examples", "rain.toml");
  await page.goBack();
  await until("the dropped file again", async () => (await page.inputValue("#text")).includes("海"));
  await page.goBack();
  await until("the author's text again", async () => (await page.inputValue("#text")).includes("fyre"));
});

test("typing and copying the link while the game loads keep the linked level", async (t) => {
  const page = await newPage(t, { viewport, permissions: ["clipboard-read", "clipboard-write"] });
  const level = rings("red");
  const download = page.waitForRequest("**/seaglow.wasm");
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  await page.route("**/seaglow.wasm", (route) => void held.push(route), { times: 1 });
  await page.goto(`playground.html#level=${deflateSync(level).toString("base64url")}`);
  await download;
  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("# Mine");
  await page.click("#share");
  await page.waitForSelector(".notice");
  await (await until("the held download", async () => held[0])).continue();
  await untilOnly(page, RED, GREEN);
  assert.equal(await page.inputValue("#text"), `${level}# Mine`);
  await visit(page, await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await page.inputValue("#text"), `${level}# Mine`);
});

test("Tab indents the selected lines", async (t) => {
  const page = await newPage(t, { viewport: { width: 640, height: 240 } });
  await visit(page, "playground.html");
  await page.fill("#text", "# a\n# b\n\n# c\n# d");
  await page.$eval("#text", (/** @type {HTMLTextAreaElement} */ area) => area.setSelectionRange(5, 13));
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue("#text"), "# a\n  # b\n\n  # c\n# d");
});
