// The files that a level names. They are found in its text alone, since a mistake stops the game before it asks for all.

import { mainFile } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

/** Something between quotes that has a file's ending. */
const NAMED = /(?<=["'])[^"'\n]{1,255}\.[a-z]\w{2,3}(?=["'])/gi;

/** The path that `written` means inside the file `from`, as in `src/level/files.rs`. @type {(from: string, written: string) => string} */
function resolve(from, written) {
  const names = from.split("/").slice(0, -1);
  for (const name of written.split(/[/\\]/)) {
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return names.join("/");
}

/** The paths that its texts name and that it has no file for. @param {Level} level */
export function absentPaths(level) {
  const files = new Map(level.files).set(mainFile(level), level.text);
  const named = [...files].flatMap(([from, text]) =>
    typeof text === "string" ? (text.match(NAMED) ?? []).map((written) => resolve(from, written)) : [],
  );
  return named.filter((path) => !files.has(path));
}

/**
 * The level with those of `parts` that it uses, so that it works anywhere.
 * @type {(level: Level, parts: import("./level.js").Files) => Level}
 */
export function withParts(level, parts) {
  const absent = new Set(absentPaths(level));
  const used = [...parts].filter(([path]) => absent.has(path));
  return used.length > 0 ? withParts({ ...level, files: new Map([...used, ...level.files]) }, parts) : level;
}
