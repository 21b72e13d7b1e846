// The maps that earlier releases kept: a whole .wcmap for each tab, in a database of their own.

import { bytesOf, commit, openDatabase, resultOf } from "./database.js";
import { cardOfEarlierWork } from "./host.js";
import { writeMap } from "./map-records.js";

const WORK = "work";
/** The starts of their ids. */
const MOVED = "earlier-";
const UNMOVED = "unmoved-";

/**
 * @template T
 * @param {(store: (mode?: IDBTransactionMode) => IDBObjectStore) => Promise<T>} use
 */
async function withStore(use) {
  const database = await openDatabase("wormcast", (fresh) => fresh.createObjectStore(WORK, { keyPath: "tab" }));
  return use((mode) => database.transaction(WORK, mode).objectStore(WORK)).finally(() => database.close());
}

/** @type {(store: IDBObjectStore, tab: IDBValidKey) => Promise<unknown>} */
function remove(store, tab) {
  store.delete(tab);
  return commit(store.transaction);
}

/**
 * Moves them among the kept maps. One that cannot be read or written stays where it is.
 * @returns {Promise<string[]>} ids for those
 */
export function moveEarlierWork() {
  return withStore(async (store) => {
    const unmoved = [];
    for (const tab of await resultOf(store().getAllKeys())) {
      try {
        const { at, bytes } = await resultOf(store().get(tab));
        const [id, wcmap] = [`${MOVED}${tab}-${at}`, bytesOf(bytes)];
        await writeMap({ id, revision: 0, staying: 0, parts: [wcmap], card: cardOfEarlierWork(wcmap), at });
        await remove(store("readwrite"), tab);
      } catch {
        unmoved.push(UNMOVED + String(tab));
      }
    }
    return unmoved;
  });
}

/** @type {(id: string, tab: string) => boolean} */
export const isEarlierWorkOf = (id, tab) => id.startsWith(`${MOVED}${tab}-`);

/** @param {string} id */
export const isUnmoved = (id) => id.startsWith(UNMOVED);

/** @param {string} id */
export async function readUnmoved(id) {
  const work = await withStore((store) => resultOf(store().get(id.slice(UNMOVED.length))));
  return { card: new Uint8Array(), revision: undefined, parts: [bytesOf(work.bytes)] };
}

/** @param {string} id */
export const deleteUnmoved = (id) => withStore((store) => remove(store("readwrite"), id.slice(UNMOVED.length)));
