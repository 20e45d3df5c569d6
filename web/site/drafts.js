// The author's levels, by name. They are in local storage, which has saved a change before the page can be closed.

import { filesFromJson, filesToJson, isText, MOST_NAME_LETTERS } from "./level.js";
import { askToKeep } from "./store.js";

/** @typedef {import("./level.js").Level} Level */

const PREFIX = "seaglow draft: ";
const LATEST = "seaglow latest draft";

/** The browser may forbid the page even to look. @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function names() {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys
    .map((key) => key.slice(PREFIX.length))
    .sort(new Intl.Collator(undefined, { numeric: true }).compare);
}

/** @type {(name: string) => Level | undefined} */
export function load(name) {
  const saved = storage()?.getItem(PREFIX + name);
  if (!saved) return undefined;
  const { text, files } = JSON.parse(saved);
  return { name, text, files: filesFromJson(files) };
}

/** The one that was saved last. */
export const latest = () => load(storage()?.getItem(LATEST) ?? "");

/**
 * Where there is no room for all of it, the largest pictures and sounds are left out.
 * @type {(level: Level) => string | undefined} It gives a sentence on what was not saved, if anything.
 */
export function save({ name, text, files }) {
  const media = [...files].filter(([path]) => !isText(path)).sort(([, a], [, b]) => b.length - a.length);
  for (let count = 0; count <= media.length; count++) {
    const leftOut = media.slice(0, count).map(([path]) => path);
    try {
      const kept = new Map([...files].filter(([path]) => !leftOut.includes(path)));
      localStorage.setItem(PREFIX + name, JSON.stringify({ text, files: filesToJson(kept) }));
      localStorage.setItem(LATEST, name);
    } catch {
      continue;
    }
    askToKeep();
    return count > 0
      ? `The draft is saved without ${leftOut.join(", ")}, for which this browser has no room.`
      : undefined;
  }
  return "The draft is not saved, since this browser's storage is full or forbidden.";
}

/** @param {string} name */
export const remove = (name) => storage()?.removeItem(PREFIX + name);

/** `wanted`, with a number after it if a draft has that name already. @param {string} wanted */
export function freeName(wanted) {
  const taken = new Set(names());
  let name = wanted.slice(0, MOST_NAME_LETTERS);
  for (let number = 2; taken.has(name); number++)
    name = `${wanted.slice(0, MOST_NAME_LETTERS - 5)} ${number}`;
  return name;
}

/**
 * Calls back with the name of each that another tab saves or removes.
 * @param {(name: string) => void} onChange
 */
export function watch(onChange) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && onChange(key.slice(PREFIX.length)));
}
