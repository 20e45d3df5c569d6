// What the tests in Chromium and in Firefox share.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "./server.js";

/** A page of either driver. @typedef {{evaluate: (run: (value: any) => any, value?: any) => Promise<any>}} AnyPage */

/** Only a test that fails waits this long. */
export const PATIENCE_MILLISECONDS = 90_000;

/** @param {string} program */
export const which = (program) =>
  execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

/**
 * Looks until it finds something.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, look) {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; Date.now() < deadline;) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${what}`);
}

/**
 * Waits until the game has taken what it was sent, and has drawn the result.
 * @param {AnyPage} page
 */
export async function settle(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** @type {(page: AnyPage, files: Record<string, string | Uint8Array>) => Promise<void>} */
export async function drop(page, files) {
  await page.evaluate(
    (/** @type {[string, number[]][]} */ files) => {
      const dataTransfer = new DataTransfer();
      files.forEach(([name, bytes]) => dataTransfer.items.add(new File([new Uint8Array(bytes)], name)));
      const target = document.getElementById("text") ?? document.body;
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]),
  );
}

/** That of the playground's editor, if it is short enough to be in sight. @type {(page: AnyPage) => Promise<string>} */
export const textOf = (page) =>
  page.evaluate(() =>
    Array.from(document.querySelectorAll(".cm-line"), (line) => line.textContent).join("\n"),
  );

/**
 * The first file in IndexedDB whose path ends so, or nothing.
 * @type {(page: AnyPage, path: string) => Promise<string>}
 */
export function saved(page, path) {
  return page.evaluate(
    (/** @type {string} */ path) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("seaglow");
        opening.onsuccess = () => {
          const table = opening.result.transaction("files").objectStore("files");
          const [paths, contents] = [table.getAllKeys(), table.getAll()];
          contents.onsuccess = () => {
            const index = paths.result.findIndex((known) => String(known).endsWith(path));
            resolve(new TextDecoder().decode(contents.result[index]));
          };
        };
      }),
    path,
  );
}

/**
 * Gives a file to one of the browser build's jobs, and returns its answer. The page needs gl.js.
 * @type {(page: AnyPage, job: string, path: string) => Promise<any>}
 */
export async function runJob(page, job, path) {
  return page.evaluate(
    async (/** @type {{job: string, bytes: number[]}} */ { job, bytes }) => {
      /** @type {typeof import("../site/engine.js")} */
      const engine = await import(new URL("engine.js", location.href).href);
      const kept = /** @type {{module?: WebAssembly.Module}} */ (window);
      kept.module ??= await engine.download(() => {});
      return engine.runJob(kept.module, job, { input: () => new Uint8Array(bytes) });
    },
    { job, bytes: [...(await readFile(path))] },
  );
}

/** @param {AnyPage} page */
export async function checkGoldenReplays(page) {
  const folder = join(ROOT, "tests/golden");
  const listed = (await readFile(join(folder, "hashes.toml"), "utf8")).matchAll(/^(\S+) = "(\w+)"/gm);
  const expected = [...listed].map(([, name, hash]) => [`${name}.replay`, { hash, first_bad_tick: null }]);
  assert.notEqual(expected.length, 0);
  const found = [];
  for (const name of (await readdir(folder)).filter((name) => name.endsWith(".replay"))) {
    found.push([name, await runJob(page, "verify", join(folder, name))]);
  }
  assert.deepEqual(Object.fromEntries(found), Object.fromEntries(expected));
}
