// The small things that outlive the page: the settings, and which map this tab has.

const SETTINGS = "wormcast-settings";
const TOKEN = "wormcast-token";
const MAP = "wormcast-map";

/**
 * A browser may forbid storage. All then lasts as long as the page.
 * @template T
 * @param {() => T | null} use
 * @returns {T | undefined}
 */
export function ifAllowed(use) {
  try {
    return use() ?? undefined;
  } catch {
    return undefined;
  }
}

export const loadSettings = () => ifAllowed(() => localStorage.getItem(SETTINGS));

/** @param {string} text */
export const storeSettings = (text) => void ifAllowed(() => localStorage.setItem(SETTINGS, text));

/** The name under which an earlier release kept this tab's work, if it did. */
export const tab = ifAllowed(() => sessionStorage.getItem(TOKEN)) ?? "";

export const lastMap = () => ifAllowed(() => sessionStorage.getItem(MAP));

/** @param {string} id */
export const rememberMap = (id) => void ifAllowed(() => sessionStorage.setItem(MAP, id));
