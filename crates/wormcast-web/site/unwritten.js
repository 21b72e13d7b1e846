// Writes that IndexedDB has not finished when the page goes. They wait in local storage, which is written at once.

import { fromBase64, toBase64 } from "./base64.js";
import { writeMap } from "./map-records.js";

/** @import { Write } from "./map-records.js" */

const PREFIX = "wormcast-unwritten-";
const OWN_KEY = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join();

/** In bytes. Local storage holds about five million letters in all. */
const LARGEST_WRITE = 2 ** 21;

/** @type {Set<Write>} */
const unwritten = new Set();
let isStashed = false;

/** @type {(key: string, value: unknown) => unknown} */
const pack = (_, value) => (value instanceof Uint8Array ? { base64: toBase64(value) } : value);

/** @type {(key: string, value: { base64?: string } | null) => unknown} */
const unpack = (_, value) => (value?.base64 === undefined ? value : fromBase64(value.base64));

/** @param {Write} write */
export function noteBegun(write) {
  unwritten.add(write);
}

/** @param {Write} write */
export function noteFinished(write) {
  unwritten.delete(write);
  if (isStashed) stashUnwritten();
}

/** @returns {boolean} whether nothing would be lost if the page went now */
export function stashUnwritten() {
  const small = [...unwritten].filter(({ parts }) => parts.reduce((sum, part) => sum + part.length, 0) <= LARGEST_WRITE);
  try {
    if (small.length > 0) localStorage.setItem(OWN_KEY, JSON.stringify(small, pack));
    else if (isStashed) localStorage.removeItem(OWN_KEY);
    isStashed = small.length > 0;
    return small.length === unwritten.size;
  } catch {
    return false;
  }
}

/** Makes the writes that other pages left. One that did land is skipped, as its map has a later revision. */
export async function finishStashed() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== OWN_KEY)) {
    try {
      for (const write of JSON.parse(localStorage.getItem(key) ?? "[]", unpack)) await writeMap(write);
      localStorage.removeItem(key);
    } catch {
      // It stays, to be tried again.
    }
  }
}
