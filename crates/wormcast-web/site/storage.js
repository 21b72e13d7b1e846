// The small things that outlive the page: the settings, who the player is, and which map this tab has.

const SETTINGS = "wormcast-settings";
const TOKEN = "wormcast-token";
const MAP = "wormcast-map";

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

/** A secret that is this tab's, so that a reload comes back to its seat. */
export const tab = ifAllowed(() => sessionStorage.getItem(TOKEN)) ?? crypto.getRandomValues(new Uint8Array(16)).join();
ifAllowed(() => sessionStorage.setItem(TOKEN, tab));
export const token = Uint8Array.from(tab.split(","), Number);

export const lastMap = () => ifAllowed(() => sessionStorage.getItem(MAP));

/** @param {string} id */
export const rememberMap = (id) => void ifAllowed(() => sessionStorage.setItem(MAP, id));
