// The levels that an author can start from, and the parts that any level in the playground may use.

import starter from "../../assets/starter.toml";
import { program, runJob } from "./engine.js";
import { contentsOf, isText, nameOfFile } from "./level.js";
import { absentPaths, withParts } from "./parts.js";

/** @typedef {import("./level.js").Level} Level */

export const STARTER = "starter.toml";

/** All but the starter come with the program. @type {import("./level.js").Files} */
export const exampleFiles = new Map([[STARTER, starter]]);

/** @type {Promise<unknown> | undefined} */
let loading;

export function loadExamples() {
  /** @type {import("./engine.js").Service} */
  const output = (path, bytes) => void exampleFiles.set(path, contentsOf(path, bytes));
  return (loading ??= program().then((module) => runJob(module, "examples", { output })));
}

/** The level with the parts that it uses. Only one that may use some waits for them. @param {Level} level */
export async function completed(level) {
  if (absentPaths(level).length > 0) await loadExamples();
  return withParts(level, exampleFiles);
}

/** The paths of those that are levels by themselves. */
export const examplePaths = () =>
  [...exampleFiles.keys()].filter((path) => isText(path) && !/\/.*toml$/.test(path));

/** @type {(path: string) => Level} */
export function example(path) {
  // The line that leads a desktop's editor to the schema is of no use here.
  const text = String(exampleFiles.get(path)).replace(/^#:schema.*\n/, "");
  return { name: path === STARTER ? "My level" : nameOfFile(path), text, files: new Map() };
}
