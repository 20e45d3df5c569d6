import assert from "node:assert/strict";
import { test } from "node:test";
import { withParts } from "../site/parts.js";

const PARTS = new Map([
  ["parts/fans.toml", "sprite.fan.file = '../art/fan.png'"],
  ["art/fan.png", ""],
  ["parts/fan.png", ""],
  ["mine.toml", ""],
]);

/** @type {(text: string, own?: [string, string][]) => Record<string, unknown>} */
const filesOf = (text, own = []) =>
  Object.fromEntries(withParts({ name: "Mine", text, files: new Map(own) }, PARTS).files);

test("a level takes the parts that it names, and those that they name from their own folders", () => {
  const text = `name = "It's" # '\ninclude = ["mine.toml", "./parts/fans.toml"`;
  assert.deepEqual(Object.keys(filesOf(text)).sort(), ["art/fan.png", "parts/fans.toml"]);
});

test("a level's own file wins, and a name in another folder or outside quotes takes nothing", () => {
  const own = { "parts/fans.toml": "# Mine" };
  assert.deepEqual(filesOf("include = ['parts/fans.toml']", Object.entries(own)), own);
  assert.deepEqual(filesOf("include = ['fans.toml'] # art/fan.png"), {});
});
