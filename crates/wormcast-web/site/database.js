// IndexedDB with promises.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>} a failure is this request's alone, and its transaction goes on
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault();
      reject(request.error);
    };
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<unknown>}
 */
export function commit(transaction) {
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {string} name
 * @param {(database: IDBDatabase) => void} create makes its stores, if it is new
 * @returns {Promise<IDBDatabase>}
 */
export async function openDatabase(name, create) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => create(opening.result);
  const database = await resultOf(opening);
  // Otherwise this tab would hold up a later release in another.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @param {unknown} stored
 * @returns {Uint8Array} none, if it is anything but bytes
 */
export const bytesOf = (stored) => (stored instanceof Uint8Array ? stored : new Uint8Array());
