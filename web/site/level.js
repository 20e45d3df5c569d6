// A level as the pages hold it: a name, its main text, and any other files.

import { asUtf8, decodeText } from "./encoding.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, string | Bytes>} Files By their paths. TOML and XML are held as text. */
/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string} text
 * @property {Files} files
 * @property {Map<string, string>} [missing] The ids, by their paths, of a draft's media that this tab cannot read.
 */

/** The most that a game's title may have. */
export const MOST_NAME_LETTERS = 60;

/** A pack has one of its own. */
export const GAME_FILE = "game.toml";

/** @param {string} path */
export const isText = (path) => /\.(toml|xml)$/i.test(path);

/** @param {string} text */
export const isBulletml = (text) => text.trimStart().startsWith("<");

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @type {(path: string, bytes: Bytes) => string | Bytes} */
export const contentsOf = (path, bytes) => (isText(path) ? decodeText(bytes) : bytes);

/** @param {string | Bytes} contents */
export const bytesOf = (contents) =>
  typeof contents === "string" ? new TextEncoder().encode(asUtf8(contents)) : contents;

/** Its pictures and sounds. @type {(level: Level) => [path: string, bytes: Bytes][]} */
export const mediaOf = ({ files }) =>
  [...files].flatMap(([path, contents]) => (typeof contents === "string" ? [] : [[path, contents]]));

/** Whether two levels have the same text and files. @type {(one: Level, other: Level) => boolean} */
export function isSame(one, other) {
  /** @type {(a: string | Bytes, b?: string | Bytes) => boolean} */
  const isEqual = (a, b) =>
    a === b ||
    (typeof a !== "string" && a.length === b?.length && a.every((byte, index) => byte === b[index]));
  return (
    one.text === other.text &&
    one.files.size === other.files.size &&
    [...one.files].every(([path, contents]) => isEqual(contents, other.files.get(path)))
  );
}

/** What its downloads are called, before their endings. @param {Level} level */
export function stemOf({ name }) {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("_") ?? "level"
  );
}

/** It is never the path of one of its other files. @param {Level} level */
export function mainFile(level) {
  let path = `${stemOf(level)}.${isBulletml(level.text) ? "xml" : "toml"}`;
  while (level.files.has(path) || path === GAME_FILE) path = `main_${path}`;
  return path;
}

/** A name for the level in a file. @param {string} path */
export function nameOfFile(path) {
  const name = baseName(path)
    .replace(/\.\w+$/, "")
    .replaceAll("_", " ");
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/**
 * Those by which the game reads a level's files. `src/platform/page.rs` is the other end.
 * @param {() => Level} current
 * @returns {Record<string, import("./engine.js").Service>}
 */
export function levelServices(current) {
  /** The game lists the files before it reads them. @type {Files} */
  let listed = new Map();
  return {
    listLevelFiles() {
      const level = current();
      listed = new Map(level.files).set(mainFile(level), level.text);
      return [...listed.keys()];
    },
    readLevelFile: (path) => bytesOf(listed.get(path) ?? ""),
  };
}

/** @param {Files} files */
export function filesToJson(files) {
  /** @param {string | Bytes} contents */
  const asText = (contents) => (typeof contents === "string" ? contents : toBase64(contents));
  return JSON.stringify(Object.fromEntries([...files].map(([path, contents]) => [path, asText(contents)])));
}

/** @type {(json: string) => Files} */
export function filesFromJson(json) {
  const entries = Object.entries(JSON.parse(json));
  return new Map(
    entries.map(([path, text]) => [path, isText(path) ? String(text) : fromBase64(String(text))]),
  );
}

/** It is the URL-safe kind. @param {Uint8Array} bytes */
export function toBase64(bytes) {
  // A call takes only so many arguments.
  const STRETCH = 8192;
  let letters = "";
  for (let start = 0; start < bytes.length; start += STRETCH)
    letters += String.fromCharCode(...bytes.subarray(start, start + STRETCH));
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
}
