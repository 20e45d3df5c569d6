import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { drop, settle, textOf, until } from "./common.js";
import { copied, newPage, visit } from "./harness.js";
import { BRIGHT, find, GREEN, RED } from "./picture.js";
import { ROOT, stallDownloads } from "./server.js";

/** @typedef {import("playwright-core").Page} Page */

const SMALL = { viewport: { width: 900, height: 480 }, deviceScaleFactor: 1 };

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
  const page = await newPage(t, SMALL);
  await visit(page, "playground.html");
  await page.fill("#text", rings("red"));
  await untilOnly(page, RED, GREEN);
  await page.fill("#text", rings("green"));
  await untilOnly(page, GREEN, RED);

  await page.fill("#text", rings("gren"));
  assert.match(await page.innerText(".problem"), /3:42\s+unknown colou?r `gren`\s+did you mean `green`/);
  assert.equal(await page.textContent(".cm-line:nth-child(3) .cm-lintRange"), '"gren"');
  const { count } = await find(page, GREEN);
  await until("green bullets that move", async () => ![0, count].includes((await find(page, GREEN)).count));

  await page.click(".problem");
  await page.keyboard.type('"red"');
  await page.waitForSelector(".problem", { state: "detached" });
  await untilOnly(page, RED, GREEN);
});

test("a link carries the level, whose text stays text", async (t) => {
  const page = await newPage(t, SMALL);
  const markup = "<img src=x onerror=alert(1)>";
  const level = `# Méduse 🪼 ${markup}\n${rings(markup)}`;
  await visit(page, "playground.html");
  await drop(page, { "mine.toml": level });
  await page.waitForSelector(".problem");
  const link = (await copied(page, "#share")).replace("index.html", "playground.html");
  await page.evaluate(() => localStorage.clear());

  await visit(page, link);
  assert.ok((await page.innerText(".problem")).includes(markup));
  assert.equal(await textOf(page), level);
  assert.equal(await page.locator("#source img").count(), 0);

  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(
    (await textOf(page)).replace("index.html", "playground.html"),
    link,
    "pasting reaches the editor",
  );
  await page.fill("#name", "");
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await page.inputValue("#name"), link.replace("playground.html", "index.html").slice(0, 60));

  const huge = deflateSync("#".repeat(50 << 20)).toString("base64url");
  await page.goto(`playground.html#level=${huge}`);
  await page.waitForSelector("text=larger than the limit");
  await page.goto(link.slice(0, link.indexOf("&") - 9));
  await page.waitForSelector("text=damaged or cut short");
});

test("every example in the menu loads, and BulletML has its errors placed too", async (t) => {
  const page = await newPage(t, { deviceScaleFactor: 0.25 });
  await visit(page, "playground.html");
  const files = (await readdir(join(ROOT, "levels/examples"))).filter((name) => name.endsWith(".toml"));
  assert.ok(files.includes("garden.toml"));
  let last = await page.inputValue("#name");
  for (const file of [...files, "starter.toml", "parts/polyp.xml"]) {
    await page.selectOption("#examples", file);
    await until(file, async () => (await page.inputValue("#name")) !== last);
    last = await page.inputValue("#name");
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
  await drop(page, { "old.xml": Buffer.concat([Buffer.from(head), sea, Buffer.from(tail)]) });
  await page.waitForSelector(".problem >> text=海");

  await page.selectOption("#examples", "rain.toml");
  await until("the example", async () => (await page.inputValue("#name")) === "Rain");
  await page.goBack();
  await until("the dropped file again", async () => (await textOf(page)).includes("海"));
  await page.goBack();
  await until("the author's text again", async () => (await textOf(page)).includes("fyre"));
});

test("typing and copying the link while the game loads keep the linked level", async (t) => {
  const page = await newPage(t, SMALL);
  const level = rings("red");
  const release = stallDownloads();
  await page.goto(`playground.html#level=${deflateSync(level).toString("base64url")}`);
  await page.focus("#text");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("# Mine");
  const link = await copied(page, "#share");
  release();
  await untilOnly(page, RED, GREEN);
  assert.equal(await textOf(page), `${level}# Mine`);
  await page.evaluate(() => localStorage.clear());
  await visit(page, link.replace("index.html", "playground.html"));
  assert.equal(await textOf(page), `${level}# Mine`);
});

test("Tab indents the selected lines, and the schema completes and explains", async (t) => {
  const page = await newPage(t, { deviceScaleFactor: 0.25 });
  await visit(page, "playground.html");
  await page.fill("#text", "# a\n# b\n# c");
  for (const key of ["Shift+ArrowUp", "Tab", "ControlOrMeta+End"]) await page.keyboard.press(key);
  assert.equal(await textOf(page), "# a\n  # b\n  # c");

  await page.fill("#text", "[emitter.ring]\n");
  for (const [typed, offered] of [
    ["colo", "color"],
    [" = viol", "violet"],
  ]) {
    await page.keyboard.type(typed);
    await page.click(
      `.cm-tooltip-autocomplete li:text-is("${offered}"), .cm-tooltip-autocomplete li:has-text("${offered}")`,
    );
  }
  assert.equal(await textOf(page), '[emitter.ring]\ncolor = "violet"');
  await page.hover(".cm-line:nth-child(2)", { position: { x: 20, y: 10 } });
  assert.match(await page.innerText(".meaning"), /^A colour, or a list/);

  const [manual] = await Promise.all([page.context().waitForEvent("page"), page.click("#manual")]);
  await manual.waitForSelector("h1#emitters");
  const broken = await manual.$$eval("a", (links) =>
    links
      .filter((link) => link.pathname === location.pathname)
      .map((link) => link.hash)
      .filter((hash) => !document.querySelector(hash)),
  );
  assert.deepEqual(broken, []);
  assert.equal(await manual.getAttribute("h1#levels + p a", "href"), "#tutorial");
  await page.close();
  const [opened] = await Promise.all([
    manual.context().waitForEvent("page"),
    manual.click('td a:text-is("rain")'),
  ]);
  await until("the gallery's example", async () => (await opened.inputValue("#name")) === "Rain");
});

test("drafts keep their names and their text when the tab is closed", async (t) => {
  const first = await newPage(t, { deviceScaleFactor: 0.25 });
  await visit(first, "playground.html");
  await first.fill("#text", "# One");
  await first.fill("#name", "Méduse");
  await first.press("#name", "Enter");
  await first.selectOption("#examples", "starter.toml");
  await until("the starter", async () => (await textOf(first)).includes("A Seaglow level"));
  await first.fill("#text", "# Two");
  await first.close();

  const page = await first.context().newPage();
  await visit(page, "playground.html");
  assert.deepEqual([await page.inputValue("#name"), await textOf(page)], ["My level", "# Two"]);
  assert.deepEqual(await page.locator("#draft-list option").allTextContents(), ["Méduse", "My level"]);
  page.once("dialog", (question) => question.accept());
  await page.click("#discard");
  await page.waitForSelector("#discard", { state: "hidden" });
  await page.selectOption("#examples", "Méduse");
  await until("the other draft", async () => (await textOf(page)) === "# One");
  assert.deepEqual(await page.locator("#draft-list option").allTextContents(), ["Méduse"]);
});

test("at 900×720 the Inspector shows its panel", async (t) => {
  const page = await newPage(t, { viewport: { width: 900, height: 720 }, deviceScaleFactor: 1 });
  await visit(page, "playground.html");
  await page.click("#inspect");
  // Its Sound button is lit, in the top right corner.
  await until("the panel", async () => (await find(page, BRIGHT, [0.85, 0.04, 0.95, 0.08])).count > 60);
});

test("no file is replaced or lost without a word", async (t) => {
  const page = await newPage(t, { deviceScaleFactor: 0.25 });
  /** Gives the question. @type {(act: () => Promise<unknown>, answer?: string) => Promise<string>} With no answer, it is refused. */
  async function asked(act, answer) {
    const question = page.waitForEvent("dialog").then(async (dialog) => {
      await (answer ? dialog.accept(answer) : dialog.dismiss());
      return dialog.message();
    });
    await act();
    return question;
  }
  const tabs = () => page.locator(".tab button:first-child").allTextContents();
  await visit(page, "playground.html");
  await drop(page, {
    "top.toml": Buffer.from("\ufeffinclude = ['fans.toml']", "utf16le"),
    "fans.toml": "# Mine",
  });
  await page.click('.tab >> text="fans.toml"');
  await page.waitForSelector(".problem");
  assert.match(await asked(() => drop(page, { "fans.toml": "# Theirs" })), /Replace/);
  assert.equal(await textOf(page), "# Mine");

  for (const path of ["../out.toml", "top.toml", "game.toml"]) {
    await asked(() => page.click("#new-file"), path);
    await page.waitForSelector(`.notice >> text=${path}`);
  }
  await page.fill("#name", "Fans");
  await page.press("#name", "Enter");
  assert.deepEqual(await tabs(), ["main_fans.toml", "fans.toml"]);

  await drop(page, { "game.toml": "title = 'Mine'" });
  await page.waitForSelector(".notice >> text=describes a whole game");
  await page.fill("#text", "# Later");
  await page.reload();
  await page.click('.tab >> text="fans.toml"');
  assert.deepEqual([await tabs(), await textOf(page)], [["main_fans.toml", "fans.toml"], "# Later"]);
});
