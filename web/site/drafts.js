// The author's levels, by name. Their texts are in local storage, which has saved a change before the page can be closed.

import { askToKeep } from "./database.js";
import * as media from "./draft_media.js";
import { filesFromJson, filesToJson, mediaOf, MOST_NAME_LETTERS } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

/**
 * What local storage has of a draft. Release 0.1 has no `media`, and keeps pictures and sounds among the `files`.
 * @typedef {{text: string, files: string, media?: Record<string, string>}} Entry `media` gives ids by paths.
 */

const PREFIX = "seaglow draft: ";
const LATEST = "seaglow latest draft";
/** A change of this key tells the other tabs that a picture or a sound can now be read. */
const LATEST_MEDIA = "seaglow latest media";

/** This tab's own listeners, which get no event from its changes to local storage. */
const mediaWritten = new EventTarget();

/** The browser may forbid the page even to look. @returns {Storage | undefined} */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Returns whether the browser took it. @type {(key: string, value: string) => boolean} */
function put(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @type {(name: string) => Entry | null} */
const entryOf = (name) => JSON.parse(storage()?.getItem(PREFIX + name) ?? "null");

/** @param {string} name */
const mediaIdsOf = (name) => Object.values(entryOf(name)?.media ?? {});

export function names() {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys
    .map((key) => key.slice(PREFIX.length))
    .sort(new Intl.Collator(undefined, { numeric: true }).compare);
}

/** The name of the one that was saved last. */
export const latestName = () => storage()?.getItem(LATEST) ?? "";

/**
 * Gives the draft as it is when the promise ends.
 * @param {string} name
 * @param {Level} [open] A level whose pictures and sounds need not be read, and may be nowhere else.
 * @returns {Promise<Level | undefined>}
 */
export async function load(name, open) {
  const entry = entryOf(name);
  if (!entry) return undefined;
  const held = new Map((open ? mediaOf(open) : []).map(([, bytes]) => [media.idOf(bytes), bytes]));
  const level = { name, text: entry.text, files: filesFromJson(entry.files), missing: new Map() };
  for (const [path, id] of Object.entries(entry.media ?? {})) {
    const bytes = held.get(id) ?? (await media.read(id));
    if (bytes) level.files.set(path, bytes);
    else level.missing.set(path, id);
  }
  return JSON.stringify(entryOf(name)) === JSON.stringify(entry) ? level : load(name, open);
}

/**
 * Returns whether the texts are saved. New pictures and sounds follow a moment later.
 * @param {Level} level
 */
export function save(level) {
  const { name, text, files, missing = [] } = level;
  const [own, oldIds] = [mediaOf(level), mediaIdsOf(name)];
  const texts = new Map([...files].filter(([, contents]) => typeof contents === "string"));
  const ids = Object.fromEntries([...missing, ...own.map(([path, bytes]) => [path, media.idOf(bytes)])]);
  if (!put(PREFIX + name, JSON.stringify({ text, files: filesToJson(texts), media: ids }))) return false;
  put(LATEST, name);
  askToKeep();
  removeUnused(oldIds.filter((id) => !Object.values(ids).includes(id)));
  for (const [, bytes] of own.filter(([path]) => !oldIds.includes(ids[path]))) {
    void media.store(bytes).then(() => {
      put(LATEST_MEDIA, media.idOf(bytes));
      mediaWritten.dispatchEvent(new Event("written"));
    });
  }
  return true;
}

/** @param {string} name */
export function remove(name) {
  const ids = mediaIdsOf(name);
  storage()?.removeItem(PREFIX + name);
  removeUnused(ids);
}

/** @param {string[]} ids */
function removeUnused(ids) {
  ids.filter((id) => !names().flatMap(mediaIdsOf).includes(id)).forEach(media.remove);
}

/** `wanted`, with a number after it if a draft has that name already. @param {string} wanted */
export function freeName(wanted) {
  const taken = new Set(names());
  let name = wanted.slice(0, MOST_NAME_LETTERS);
  for (let number = 2; taken.has(name); number++)
    name = `${wanted.slice(0, MOST_NAME_LETTERS - 5)} ${number}`;
  return name;
}

/**
 * Calls back when drafts may have changed other than by a call from this tab.
 * @param {(name?: string) => void} onChange It is given the name of one that another tab has saved or removed.
 */
export function watch(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) onChange(key.slice(PREFIX.length));
    else if (key === LATEST_MEDIA) onChange();
  });
  mediaWritten.addEventListener("written", () => onChange());
  // A page hears nothing while the browser keeps it for Back.
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
}
