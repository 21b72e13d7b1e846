// The kept maps in IndexedDB. Each record is read by itself, so that a damaged one spoils no other.

import { bytesOf, commit, openDatabase, resultOf } from "./database.js";

/** By a map's id, its `Head`. */
const HEADS = "heads";
/** By `[id, number]`, the bytes of each of its parts. */
const PARTS = "parts";

/**
 * @typedef {object} Head
 * @property {Uint8Array} card
 * @property {number} at when the map was last changed
 * @property {number} revision how often it has been written
 */

/**
 * @typedef {object} Write
 * @property {string} id
 * @property {number | undefined} revision it is made only to a map that has this one; 0 means a new map
 * @property {number} staying how many of its parts stay
 * @property {Uint8Array[]} parts those that follow them
 * @property {Uint8Array | undefined} card with none, its card and its time stay
 * @property {number} at
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  database ??= openDatabase("wormcast-maps", (fresh) => [HEADS, PARTS].forEach((name) => fresh.createObjectStore(name)));
  try {
    const transaction = (await database).transaction([HEADS, PARTS], mode);
    return { transaction, heads: transaction.objectStore(HEADS), parts: transaction.objectStore(PARTS) };
  } catch (error) {
    // A browser may close the connection, so the next use opens another.
    database = undefined;
    throw error;
  }
}

/** @type {(id: string, first?: number) => IDBKeyRange} */
const partsOf = (id, first = 0) => IDBKeyRange.bound([id, first], [id, Infinity]);

/** @type {(heads: IDBObjectStore, id: IDBValidKey) => Promise<Partial<Head> | undefined>} */
const headOf = (heads, id) => resultOf(heads.get(id)).catch(() => undefined);

/** @returns {Promise<{ id: string, at?: number, card: Uint8Array }[]>} */
export async function listMaps() {
  const { heads } = await begin("readonly");
  const ids = await resultOf(heads.getAllKeys());
  return Promise.all(ids.map((id) => headOf(heads, id).then((head) => ({ id: String(id), at: head?.at, card: bytesOf(head?.card) }))));
}

/** @param {string} id */
export async function readMap(id) {
  const { heads, parts } = await begin("readonly");
  const [head, keys] = await Promise.all([headOf(heads, id), resultOf(parts.getAllKeys(partsOf(id)))]);
  const contents = await Promise.all(keys.map((key) => resultOf(parts.get(key)).then(bytesOf, bytesOf)));
  return { card: bytesOf(head?.card), revision: head?.revision, parts: contents };
}

/**
 * @param {Write} write
 * @returns {Promise<boolean>} whether the map had the revision, and so was written
 */
export async function writeMap({ id, revision, staying, parts: contents, card, at }) {
  const { transaction, heads, parts } = await begin("readwrite");
  const head = await headOf(heads, id);
  if (revision !== undefined && revision !== (head?.revision ?? 0)) return false;
  parts.delete(partsOf(id, staying));
  contents.forEach((bytes, index) => parts.put(bytes, [id, staying + index]));
  heads.put({ ...(card ? { card, at } : head), revision: (revision ?? 0) + 1 }, id);
  await commit(transaction);
  return true;
}

/** @param {string} id */
export async function deleteMap(id) {
  const { transaction, heads, parts } = await begin("readwrite");
  heads.delete(id);
  parts.delete(partsOf(id));
  await commit(transaction);
}
