// The scenes' errands to the store of maps, done one after another.

import { deleteUnmoved, isEarlierWorkOf, isUnmoved, moveEarlierWork, readUnmoved } from "./earlier-work.js";
import { MapAnswer, isShared } from "./host.js";
import { deleteMap, listMaps, readMap, writeMap } from "./map-records.js";
import { lastMap, rememberMap, tab } from "./storage.js";
import { finishStashed, noteBegun, noteFinished } from "./unwritten.js";

/** @import { Host, Maps } from "./host.js" */

const NOTHING = new Uint8Array();

/** The maps that this page may write, each with the revision that it has once those under way are done. */
const revisions = /** @type {Map<string, number>} */ (new Map());

/** The ids that this page has locked. */
const locked = new Set();

/**
 * Takes a map for as long as the page lasts, so that a duplicated tab makes a copy.
 * @param {string} id
 * @returns {Promise<boolean>} whether no other page has it
 */
async function lock(id) {
  if (locked.has(id)) return true;
  // A page that is not secure has no locks, and is sure only of what it had before a reload.
  if (!navigator.locks) {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return visit?.type === "reload" && id === lastMap();
  }
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ granted) => {
      if (granted) locked.add(id);
      resolve(granted !== null);
      return granted && new Promise(() => {});
    };
    navigator.locks.request(`wormcast-map-${id}`, { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

async function list() {
  await finishStashed().catch(() => {});
  const unmoved = await moveEarlierWork().catch(() => []);
  const maps = [...(await listMaps().catch(() => [])), ...unmoved.map((id) => ({ id, at: undefined, card: NOTHING }))];
  // What this tab had under an earlier release counts as the newest, so that it is the one to show.
  const ages = maps.map(({ id, at }) => (!lastMap() && isEarlierWorkOf(id, tab) ? 0 : at ? (Date.now() - at) / 1000 : Infinity));
  return MapAnswer.listed(maps.map((map) => map.id), Float64Array.from(ages), maps.map((map) => map.card));
}

/** @param {string} id */
async function read(id) {
  try {
    await finishStashed().catch(() => {});
    const isFree = !isShared(id) && (await lock(id));
    const { card, revision, parts } = await (isUnmoved(id) ? readUnmoved(id) : readMap(id));
    const isOurs = isFree && revision !== undefined;
    if (isOurs) revisions.set(id, revision);
    return MapAnswer.read(id, card, parts, isOurs);
  } catch {
    return MapAnswer.read(id, NOTHING, [], false);
  }
}

/** @param {unknown} error */
function reason(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the browser's storage is full. Delete some of My maps" : "the browser refuses to store it";
}

/**
 * @param {() => Host} host
 * @returns {Maps}
 */
export function mapStore(host) {
  let queue = Promise.resolve();
  /** @param {() => Promise<MapAnswer | void>} errand */
  const enqueue = (errand) => {
    queue = queue.then(errand).then((answer) => void (answer && host().hearOfMaps(answer))).catch(reportError);
  };
  return {
    list: () => enqueue(list),
    read: (id) => enqueue(() => read(id)),
    write(id, staying, parts, card) {
      const revision = isShared(id) ? undefined : (revisions.get(id) ?? 0);
      if (revision !== undefined) revisions.set(id, revision + 1);
      if (revision === 0) void lock(id);
      const write = { id, revision, staying, parts, card, at: Date.now() };
      noteBegun(write);
      enqueue(async () => {
        try {
          if (!(await writeMap(write))) return MapAnswer.lost(id);
        } catch (error) {
          return MapAnswer.failed(id, reason(error));
        } finally {
          noteFinished(write);
        }
      });
    },
    delete: (id) => enqueue(() => (isUnmoved(id) ? deleteUnmoved(id) : deleteMap(id)).then(() => {}, () => host().notify("That map cannot be deleted"))),
    remember: rememberMap,
  };
}
