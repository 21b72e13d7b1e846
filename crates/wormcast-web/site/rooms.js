// Who the player is, and the rooms that they have been in. Every tab shares them.

import { fromBase64, toBase64 } from "./base64.js";
import { ifAllowed } from "./storage.js";

const SECRET = "wormcast-secret";
const PREFIX = "wormcast-room-";

/** In milliseconds. */
const DAY = 24 * 60 * 60 * 1000;

/** The one to use if none is stored, or none can be. */
const fresh = crypto.getRandomValues(new Uint8Array(16));

/** @type {(key: string) => string[]} when a room was stored, and its bytes */
const read = (key) => localStorage.getItem(key)?.split(" ") ?? [];

function forgetOldRooms() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    if (!(Date.now() - Number(read(key)[0]) < DAY)) localStorage.removeItem(key);
  }
}
ifAllowed(forgetOldRooms);

function storedSecret() {
  if (localStorage.getItem(SECRET) === null) localStorage.setItem(SECRET, toBase64(fresh));
  return fromBase64(localStorage.getItem(SECRET) ?? "");
}

/** @type {import("./host.js").Rooms} */
export const rooms = {
  deviceSecret: () => ifAllowed(storedSecret) ?? fresh,
  recall: (code) => ifAllowed(() => read(PREFIX + code).slice(1).map(fromBase64)[0]),
  keep: (code, bytes) =>
    ifAllowed(() => (bytes ? localStorage.setItem(PREFIX + code, `${Date.now()} ${toBase64(bytes)}`) : localStorage.removeItem(PREFIX + code))),
};
