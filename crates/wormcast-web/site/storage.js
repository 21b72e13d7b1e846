// What outlives the page: the settings, the sandbox's work, and who the player is.

const SETTINGS = "wormcast-settings";
const TOKEN = "wormcast-token";
const WORK = "work";

/** Each tab keeps its own work. That of so many tabs is kept. */
const MOST_WORKS = 8;

/** @typedef {{ tab: string, at: number, bytes: Uint8Array }} Work */

/**
 * A browser may forbid storage. All then lasts as long as the page.
 * @param {() => string | null | void} use
 * @returns {string | undefined}
 */
function ifAllowed(use) {
  try {
    return use() ?? undefined;
  } catch {
    return undefined;
  }
}

export const loadSettings = () => ifAllowed(() => localStorage.getItem(SETTINGS));

/** @param {string} text */
export const storeSettings = (text) => void ifAllowed(() => localStorage.setItem(SETTINGS, text));

/** A secret that is this tab's, so that a reload comes back to its seat and its work. */
const tab = ifAllowed(() => sessionStorage.getItem(TOKEN)) ?? crypto.getRandomValues(new Uint8Array(16)).join();
ifAllowed(() => sessionStorage.setItem(TOKEN, tab));
export const token = Uint8Array.from(tab.split(","), Number);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {IDBDatabase | undefined} */
let database;

/** @returns {Promise<Uint8Array | undefined>} this tab's work, or else the newest */
export async function loadWork() {
  try {
    const opening = indexedDB.open("wormcast", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(WORK, { keyPath: "tab" });
    database = await resultOf(opening);
  } catch {
    // It is said once there is something to keep.
    return undefined;
  }
  const store = database.transaction(WORK, "readwrite").objectStore(WORK);
  /** @type {Work[]} */
  const works = await resultOf(store.getAll());
  works.sort((a, b) => Number(b.tab === tab) - Number(a.tab === tab) || b.at - a.at);
  for (const old of works.slice(MOST_WORKS)) store.delete(old.tab);
  return works[0]?.bytes;
}

/**
 * It is committed at once, so that it lands even as the page is closing.
 * @param {Uint8Array} bytes
 * @returns {Promise<unknown>}
 */
export async function keepWork(bytes) {
  if (!database) throw new Error("storage is forbidden");
  const transaction = database.transaction(WORK, "readwrite");
  transaction.objectStore(WORK).put({ tab, at: Date.now(), bytes });
  transaction.commit();
  return new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
}
