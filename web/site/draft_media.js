// The pictures and sounds of drafts. They are too large for local storage, so IndexedDB has each under an id.

import { Database } from "./database.js";
import { toBase64 } from "./level.js";

/** @typedef {import("./level.js").Bytes} Bytes */

/** A file's bytes never change, so an id means the same in every tab. @type {WeakMap<Bytes, string>} */
const ids = new WeakMap();
/** The writes that are under way. @type {Set<Promise<unknown>>} */
const writes = new Set();
/** What the browser has refused to store. @type {WeakSet<Bytes>} */
const refused = new WeakSet();
/** @type {Promise<Database> | undefined} */
let opening;

const database = () => (opening ??= Database.open("seaglow drafts"));

/** @param {Bytes} bytes */
export function idOf(bytes) {
  const id = ids.get(bytes) ?? toBase64(crypto.getRandomValues(new Uint8Array(12)));
  ids.set(bytes, id);
  return id;
}

/** Gives nothing for a file that was never stored. @param {string} id */
export async function read(id) {
  const bytes = await database()
    .then((media) => media.read(id))
    .catch(() => undefined);
  if (bytes) ids.set(bytes, id);
  return bytes;
}

/** Never fails: `isRefused` tells afterwards how it went. @param {Bytes} bytes */
export async function store(bytes) {
  const write = database()
    .then((media) => media.write(idOf(bytes), bytes))
    .then(
      () => refused.delete(bytes),
      () => refused.add(bytes),
    );
  writes.add(write);
  await write;
  writes.delete(write);
}

/** A failure only leaves a file that nothing uses. @param {string} id */
export function remove(id) {
  database()
    .then((media) => media.write(id, undefined))
    .catch(() => {});
}

/** @param {Bytes} bytes */
export const isRefused = (bytes) => refused.has(bytes);

export const isWriting = () => writes.size > 0;

export const untilWritten = () => Promise.all(writes);
