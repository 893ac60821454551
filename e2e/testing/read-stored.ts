export const ENTRIES = ['rgby-autosave', 'work', 'entry/', 'entry0'];

/** Runs in the page. */
export function readStored([name, storeName, lowest, highest]) {
  return new Promise((resolve) => {
    const opening = indexedDB.open(name);
    // A database that the page has yet to make must not be made here, without its store.
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = () => resolve([]);
    opening.onsuccess = ({ target: { result: database } }) => {
      const store = database.transaction(storeName).objectStore(storeName);
      const request = store.getAll(lowest && IDBKeyRange.bound(lowest, highest));
      request.onsuccess = () => resolve(request.result);
      database.close();
    };
  });
}
