// A level as the pages hold it: a name, its main text, and any other files.

import { asUtf8, decodeText } from "./encoding.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, string | Bytes>} Files By their paths. TOML and XML are held as text. */
/** @typedef {{name: string, text: string, files: Files}} Level */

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
  const all = () => new Map(current().files).set(mainFile(current()), current().text);
  return { listLevelFiles: () => [...all().keys()], readLevelFile: (path) => bytesOf(all().get(path) ?? "") };
}

/** A draft is saved at every keystroke, and its pictures do not change. @type {WeakMap<Bytes, string>} */
const encoded = new WeakMap();

/** @param {Files} files */
export function filesToJson(files) {
  /** @param {string | Bytes} contents */
  const asText = (contents) =>
    typeof contents === "string"
      ? contents
      : (encoded.get(contents) ?? encoded.set(contents, toBase64(contents)).get(contents));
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
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
}
