import { promisifyRequest, type UseStore } from 'idb-keyval';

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
