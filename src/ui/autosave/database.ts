/** IndexedDB, made safe for a page that may close or be frozen at any moment. */
import { createStore, promisifyRequest, type UseStore } from 'idb-keyval';

/**
 * An object store in IndexedDB, whose reads must make all their requests at once, so that they can
 * be committed at once. WebKit freezes a page that it keeps for the Back button, and the next page
 * would wait for ever behind a read that was left open.
 */
export function openDatabase(name: string, storeName: string): UseStore {
  let useStore = createStore(name, storeName);
  const transact: UseStore = (mode, use) =>
    useStore(mode, (store) => {
      const { db } = store.transaction;
      // A deletion would otherwise wait for this page to close, and take its later edits too.
      db.onversionchange = () => db.close();
      const result = use(store);
      if (mode === 'readonly') store.transaction.commit();
      return result;
    });
  return async (mode, use) => {
    const tried = useStore;
    return transact(mode, use).catch((error: unknown) => {
      // The connection was closed: by a deletion, or by the browser, which says so late or never.
      if (!(error instanceof DOMException && error.name === 'InvalidStateError')) throw error;
      if (useStore === tried) useStore = createStore(name, storeName);
      return transact(mode, use);
    });
  };
}

/** Makes all the writes or none, and resolves once they are stored. */
export function commit(database: UseStore, write: (store: IDBObjectStore) => void): Promise<void> {
  return database('readwrite', (store) => {
    try {
      write(store);
    } catch (error) {
      store.transaction.abort();
      throw error;
    }
    // Without this the commit waits for a round trip that a closing page never makes.
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
}
