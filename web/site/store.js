// The player's files. The game cannot wait, so all are held in memory, and IndexedDB follows behind.

import { notify } from "./dom.js";

const NAME = "seaglow";
const TABLE = "files";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

let hasAskedToKeep = false;

/**
 * A browser may clear a site's data when it is short of room, and Safari does after seven days with no visit.
 * Firefox asks the user about this, so it waits until there is something to lose.
 */
export function askToKeep() {
  if (!hasAskedToKeep) navigator.storage?.persist().catch(() => {});
  hasAskedToKeep = true;
}

export class Store {
  /** @type {Map<string, Bytes>} */
  files = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  /** Keeps a second tab from saving over this one's scores. */
  #otherTabs = new BroadcastChannel(NAME);
  /** Only the first failure is reported: a run is saved every second. */
  #hasFailed = false;

  /** Cannot fail: where the browser keeps nothing, files last as long as the page. */
  static async open() {
    const store = new Store();
    await store.#load().catch((cause) => store.#complain(cause));
    store.#otherTabs.onmessage = ({ data }) => store.#hold(data.path, data.bytes);
    return store;
  }

  /** @type {Record<string, import("./engine.js").Service>} */
  services = {
    listFiles: () => [...this.files.keys()],
    readFile: (path) => this.files.get(path),
    writeFile: (path, bytes) => this.#change(path, bytes),
    removeFile: (path) => this.#change(path, undefined),
  };

  async #load() {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const database = await settled(opening);
    const table = database.transaction(TABLE).objectStore(TABLE);
    const [paths, contents] = await Promise.all([settled(table.getAllKeys()), settled(table.getAll())]);
    paths.forEach((path, index) => this.files.set(String(path), contents[index]));
    // Only now, so that files that could not be read are not overwritten.
    this.#database = database;
  }

  /** @type {(path: string, bytes: Bytes | undefined) => void} */
  #hold(path, bytes) {
    if (bytes) this.files.set(path, bytes);
    else this.files.delete(path);
  }

  /** @type {(path: string, bytes: Bytes | undefined) => void} */
  #change(path, bytes) {
    this.#hold(path, bytes);
    if (path.endsWith("scores.json")) askToKeep();
    this.#otherTabs.postMessage({ path, bytes });
    this.#save(path, bytes).catch((cause) => this.#complain(cause));
  }

  /** @type {(path: string, bytes: Bytes | undefined) => Promise<void>} */
  async #save(path, bytes) {
    if (!this.#database) return;
    const transaction = this.#database.transaction(TABLE, "readwrite");
    transaction.onabort = () => this.#complain(transaction.error);
    if (bytes) transaction.objectStore(TABLE).put(bytes, path);
    else transaction.objectStore(TABLE).delete(path);
    // At once, so that it outlives a page that is being closed.
    transaction.commit();
  }

  /** @param {Error | null} cause */
  #complain(cause) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    const reason = cause?.name === "QuotaExceededError" ? "its storage is full" : "it allows no storage here";
    notify(`This browser cannot save, since ${reason}. Changes last until you leave the page.`);
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
