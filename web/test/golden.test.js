import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { newPage, ROOT, visitIdle } from "./harness.js";

const GOLDEN = join(ROOT, "tests/golden");

test("every golden replay ends on the hash that it has on other processors", async (t) => {
  const listed = (await readFile(join(GOLDEN, "hashes.toml"), "utf8")).matchAll(/^(\S+) = "(\w+)"/gm);
  const expected = [...listed].map(([, name, hash]) => [`${name}.replay`, { hash, first_bad_tick: null }]);
  assert.notEqual(expected.length, 0);

  const page = await newPage(t);
  await visitIdle(page);
  const verify = await page.evaluateHandle(async (address) => {
    /** @type {typeof import("../site/engine.js")} */
    const engine = await import(address);
    const module = await engine.download(() => {});
    return (/** @type {number[]} */ bytes) => engine.verify(module, new Uint8Array(bytes));
  }, new URL("engine.js", page.url()).href);

  const found = [];
  for (const name of (await readdir(GOLDEN)).filter((name) => name.endsWith(".replay"))) {
    const bytes = [...(await readFile(join(GOLDEN, name)))];
    found.push([name, await verify.evaluate((verify, bytes) => verify(bytes), bytes)]);
  }
  assert.deepEqual(Object.fromEntries(found), Object.fromEntries(expected));
});
