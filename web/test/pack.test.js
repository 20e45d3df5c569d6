import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { drop } from "./common.js";
import { newPage, press, untilPlaying, visit } from "./harness.js";
import { ROOT } from "./server.js";

const PACK = await readFile(join(ROOT, "tests/golden/moths.zip"));

test("a pack beside the page is played in place of Seaglow", async (t) => {
  const page = await newPage(t);
  await page.route("**/game.zip", (route) => route.fulfill({ contentType: "application/zip", body: PACK }));
  await visit(page, "index.html");
  assert.equal(await page.title(), "Moths");
  assert.equal(await page.isVisible("text=Playground"), false);
  await press(page, "Enter", "Enter", "Enter");
  await untilPlaying(page, true);
});

test("a pack that is dropped takes over from Seaglow", async (t) => {
  const page = await newPage(t);
  await visit(page, "index.html");
  assert.deepEqual([await page.title(), await page.isVisible("text=Playground")], ["Seaglow", true]);
  await drop(page, { "moths.zip": PACK });
  await page.waitForFunction(() => document.title === "Moths");
});

test("a pack that fails to download is told of, and Seaglow is not played in its place", async (t) => {
  const page = await newPage(t);
  /** @type {[RegExp, Parameters<import("playwright-core").Route["fulfill"]>[0]][]} With no answer, the network fails. */
  const failures = [
    [/status 404/, { status: 404 }],
    [/status 403/, { status: 403, body: PACK }],
    [/a web page/, { contentType: "text/html", body: "\n<!doctype html>Sign in" }],
    [/connection failed/, undefined],
    [/not a zip file/, { body: "" }],
  ];
  for (const [cause, answer] of failures) {
    await page.route("**/game.zip", (route) => (answer ? route.fulfill(answer) : route.abort()), {
      times: 1,
    });
    await page.goto("index.html");
    await page.waitForSelector("body[data-state=failed]");
    const shown = await page.innerText("#veil");
    assert.match(shown, cause);
    assert.ok(shown.includes("game.zip") && !shown.includes("Seaglow"), shown);
  }
});

test("a damaged pack beside the page is refused with its cause", async (t) => {
  const page = await newPage(t);
  await page.route("**/game.zip", (route) => route.fulfill({ body: PACK.subarray(0, 999) }));
  await page.goto("index.html");
  await page.waitForSelector("body[data-state=failed]");
  assert.match((await page.textContent("#cause")) ?? "", /game\.zip: it is not a zip file, or is damaged/);
});

test("the page speaks the browser's language, in letters that come with the game", async (t) => {
  const page = await newPage(t, { locale: "ja-JP" });
  await visit(page, "index.html");
  assert.equal(await page.getAttribute("html", "lang"), "ja");
  assert.match(await page.innerText("#open"), /^[\p{scx=Katakana}\p{scx=Hiragana}\p{scx=Han}]+$/u);
  const fonts = await page.evaluate(() => document.fonts.load("15px 'Seaglow Japanese'").then(Array.from));
  assert.equal(fonts.length, 1);
});
