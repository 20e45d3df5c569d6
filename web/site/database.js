// IndexedDB, as one table of bytes by their keys.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const TABLE = "files";

let hasAskedToKeep = false;

/**
 * A browser may clear a site's data when it is short of room, and Safari does after seven days with no visit.
 * Firefox asks the user about this, so the question waits until there is something to lose.
 */
export function askToKeep() {
  if (!hasAskedToKeep) navigator.storage?.persist().catch(() => {});
  hasAskedToKeep = true;
}

export class Database {
  #connection;

  /** @param {IDBDatabase} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {string} name */
  static async open(name) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    return new Database(await settled(opening));
  }

  /** @type {(key: string) => Promise<Bytes | undefined>} */
  read(key) {
    return settled(this.#connection.transaction(TABLE).objectStore(TABLE).get(key));
  }

  /** @returns {Promise<Map<string, Bytes>>} */
  async readAll() {
    const table = this.#connection.transaction(TABLE).objectStore(TABLE);
    const [keys, contents] = await Promise.all([settled(table.getAllKeys()), settled(table.getAll())]);
    return new Map(keys.map((key, index) => [String(key), contents[index]]));
  }

  /** @type {(key: string, bytes: Bytes | undefined) => Promise<unknown>} With no bytes, the key is removed. */
  write(key, bytes) {
    return new Promise((resolve, reject) => {
      const transaction = this.#connection.transaction(TABLE, "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      if (bytes) transaction.objectStore(TABLE).put(bytes, key);
      else transaction.objectStore(TABLE).delete(key);
      // A transaction that is committed at once outlives a page that is being closed.
      transaction.commit();
    });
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
