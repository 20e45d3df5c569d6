// The player's files. The game cannot wait, so all are held in memory, and IndexedDB follows behind.

import { askToKeep, Database } from "./database.js";
import { notify } from "./dom.js";

const NAME = "seaglow";

/** @typedef {import("./database.js").Bytes} Bytes */

export class Store {
  /** @type {Map<string, Bytes>} */
  files = new Map();
  /** @type {Database | undefined} */
  #database;
  /** Every tab hears of each change, so that none saves over another's scores or shows old settings. */
  #otherTabs = new BroadcastChannel(NAME);
  /** The paths that have changed since the database was last asked, and so are newer than its answer. */
  #changed = new Set();
  /** Only the first failure is reported: a run is saved every second. */
  #hasFailed = false;

  /** Cannot fail: where the browser keeps nothing, files last as long as the page. */
  static async open() {
    const store = new Store();
    store.#otherTabs.onmessage = ({ data }) => store.#hold(data.path, data.bytes);
    // A page hears nothing while the browser keeps it for Back. After a failure, only memory has its changes.
    addEventListener("pageshow", ({ persisted }) => persisted && !store.#hasFailed && store.#load());
    await store.#load();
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
    try {
      const database = this.#database ?? (await Database.open(NAME));
      this.#changed.clear();
      const saved = await database.readAll();
      for (const path of new Set([...this.files.keys(), ...saved.keys()]))
        if (!this.#changed.has(path)) this.#hold(path, saved.get(path));
      // Writing starts only now, so that files that could not be read are not overwritten.
      this.#database = database;
    } catch (cause) {
      this.#complain(cause);
    }
  }

  /** @type {(path: string, bytes: Bytes | undefined) => void} */
  #hold(path, bytes) {
    this.#changed.add(path);
    if (bytes) this.files.set(path, bytes);
    else this.files.delete(path);
  }

  /** @type {(path: string, bytes: Bytes | undefined) => void} */
  #change(path, bytes) {
    this.#hold(path, bytes);
    this.#database?.write(path, bytes).catch((cause) => this.#complain(cause));
    this.#otherTabs.postMessage({ path, bytes });
    if (path.endsWith("scores.json")) askToKeep();
  }

  /** @param {unknown} cause */
  #complain(cause) {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    const isFull = cause instanceof Error && cause.name === "QuotaExceededError";
    const reason = isFull ? "its storage is full" : "it allows no storage here";
    notify(`This browser cannot save, since ${reason}. Changes last until you leave the page.`);
  }
}
