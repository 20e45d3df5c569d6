import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { newPage, openVerifier, ROOT } from "./harness.js";

const GOLDEN = join(ROOT, "tests/golden");

test("every golden replay ends on the hash that it has on other processors", async (t) => {
  const listed = (await readFile(join(GOLDEN, "hashes.toml"), "utf8")).matchAll(/^(\S+) = "(\w+)"/gm);
  const expected = [...listed].map(([, name, hash]) => [`${name}.replay`, { hash, first_bad_tick: null }]);
  assert.notEqual(expected.length, 0);

  const verify = await openVerifier(await newPage(t));
  const found = [];
  for (const name of (await readdir(GOLDEN)).filter((name) => name.endsWith(".replay"))) {
    found.push([name, (await verify(join(GOLDEN, name))).verdict]);
  }
  assert.deepEqual(Object.fromEntries(found), Object.fromEntries(expected));
});
