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

test("a pack that is dropped takes over, where the host answers for a missing one with a page", async (t) => {
  const page = await newPage(t);
  await page.route("**/game.zip", (route) => route.fulfill({ contentType: "text/html", body: "Not found" }));
  await visit(page, "index.html");
  assert.equal(await page.title(), "Seaglow");
  await drop(page, { "moths.zip": PACK });
  await page.waitForFunction(() => document.title === "Moths");
});

test("a damaged pack beside the page is refused with its cause", async (t) => {
  const page = await newPage(t);
  await page.route("**/game.zip", (route) => route.fulfill({ body: PACK.subarray(0, 999) }));
  await page.goto("index.html");
  await page.waitForSelector("body[data-state=failed]");
  assert.match((await page.textContent("#cause")) ?? "", /game\.zip: it is not a zip file, or is damaged/);
});
