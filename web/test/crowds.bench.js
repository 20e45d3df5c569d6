// The browser build's ticks in each crowd of the dive, and in Red Tide: SEAGLOW=BINARY node --test web/test/crowds.bench.js

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { runJob } from "./common.js";
import { newPage, visitIdle } from "./harness.js";
import { ROOT } from "./server.js";

/** A crowd is played for so many ticks past its height. */
const TICKS_PAST = 120;
/** Each tick counts with its least time in so many runs, which leaves out what else the machine was doing. */
const ROUNDS = 3;

test("ticks on lunatic", async (t) => {
  const scratch = await mkdtemp(join(tmpdir(), "seaglow-"));
  t.after(() => rm(scratch, { recursive: true }));
  const page = await newPage(t);
  await visitIdle(page);

  /** @type {(name: string, ...flags: string[]) => Promise<void>} */
  async function report(name, ...flags) {
    const replay = join(scratch, "crowd.replay");
    const command = ["solve", ...flags, "--difficulty", "lunatic", "-o", replay];
    execFileSync(process.env.SEAGLOW ?? "seaglow", command, { stdio: "ignore" });
    assert.equal((await runJob(page, "verify", replay)).first_bad_tick, null);
    /** @type {number[][]} */
    const runs = [];
    while (runs.length < ROUNDS) runs.push(await runJob(page, "time", replay));
    const ticks = runs[0].map((_, tick) => Math.min(...runs.map((run) => run[tick]))).sort((a, b) => a - b);
    const at = (/** @type {number} */ share) => ticks[Math.round(share * (ticks.length - 1))].toFixed(1);
    console.log(`${name}\tmedian ${at(0.5)}\t99th percentile ${at(0.99)}\tworst ${at(1)} ms`);
  }

  const list = await readFile(join(ROOT, "benches/timedemo/crowds.tsv"), "utf8");
  for (const [, stage, name, tick] of list.matchAll(/^(?!hadal)(.+)\t(.+)\t(\d+)$/gm)) {
    await report(name, stage, "--phase", name, "--ticks", String(Number(tick) + TICKS_PAST));
  }
  await report("Red Tide", "redtide");
});
