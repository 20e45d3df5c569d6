// The levels that an author can start from, and the parts that any level in the playground may use.

import starter from "../../assets/starter.toml";
import { contentsOf, isText, nameOfFile } from "./level.js";

export const STARTER = "starter.toml";

/** The game adds all but the starter. @type {import("./level.js").Files} */
export const exampleFiles = new Map([[STARTER, starter]]);

/** @type {import("./engine.js").Service} */
export const addExample = (path, bytes) => void exampleFiles.set(path, contentsOf(path, bytes));

/** The paths of those that are levels by themselves. */
export const examplePaths = () =>
  [...exampleFiles.keys()].filter((path) => isText(path) && !/\/.*toml$/.test(path));

/** @type {(path: string) => import("./level.js").Level} */
export function example(path) {
  // The line that leads a desktop's editor to the schema is of no use here.
  const text = String(exampleFiles.get(path)).replace(/^#:schema.*\n/, "");
  return { name: path === STARTER ? "My level" : nameOfFile(path), text, files: new Map() };
}
