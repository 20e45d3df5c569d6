// The browser build's tick in each crowd of the dive: SEAGLOW=BINARY node --test web/test/crowds.bench.js
// A replay that ends before the crowd's height is timed beside one that ends after it, and the difference is shared out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { verify } from "./common.js";
import { newPage, visitIdle } from "./harness.js";
import { ROOT } from "./server.js";

const TICKS = 240;
const ROUNDS = 3;

test("ticks of the crowds on lunatic", async (t) => {
  const scratch = await mkdtemp(join(tmpdir(), "seaglow-"));
  t.after(() => rm(scratch, { recursive: true }));
  const page = await newPage(t);
  await visitIdle(page);

  /** @type {(stage: string, name: string, ticks: number) => Promise<number>} */
  async function millisecondsUntil(stage, name, ticks) {
    const replay = join(scratch, "crowd.replay");
    const flags = ["--phase", name, "--difficulty", "lunatic", "--ticks", String(ticks), "-o", replay];
    execFileSync(process.env.SEAGLOW ?? "seaglow", ["solve", stage, ...flags], { stdio: "ignore" });
    let least = Infinity;
    for (let round = 0; round < ROUNDS; round++) {
      const { verdict, milliseconds } = await verify(page, replay);
      assert.ok("hash" in verdict && verdict.first_bad_tick === null, JSON.stringify(verdict));
      least = Math.min(least, milliseconds);
    }
    return least;
  }

  const list = await readFile(join(ROOT, "benches/timedemo/crowds.tsv"), "utf8");
  for (const [, stage, name, tick] of list.matchAll(/^(?!hadal)(.+)\t(.+)\t(\d+)$/gm)) {
    const before = await millisecondsUntil(stage, name, Number(tick) - TICKS / 2);
    const after = await millisecondsUntil(stage, name, Number(tick) + TICKS / 2);
    console.log(`${stage}\t${name}\t${((after - before) / TICKS).toFixed(2)} ms`);
  }
});
