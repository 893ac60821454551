import { createStore, delMany, get, promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import { SLICE_BYTES, forEachSlice } from '#ui/kit/slices.ts';
import { claimedIds } from './claims.ts';
import { chooseEvictions, EntrySchema, type Entry } from './entry.ts';

const entryKey = (id: string): string => `entry/${id}`;
const sessionKey = (id: string): string => `session/${id}`;

/** Autosaved sessions in IndexedDB. What the store refuses stays in memory while the page lives. */
export class AutosaveStore {
  readonly #store = createStore('rgby-autosave', 'work');
  readonly #unstored = new Map<string, { entry: Entry; session: Uint8Array }>();
  /** The ids whose last write failed. */
  readonly #refused = new Set<string>();

  /** Newest first. */
  async list(): Promise<Entry[]> {
    const stored = await this.#storedEntries().catch(() => []);
    return [...this.#unstoredEntries(), ...stored.filter(({ id }) => !this.#unstored.has(id))].sort(
      (a, b) => b.savedAtMs - a.savedAtMs,
    );
  }

  async read(id: string): Promise<Uint8Array | undefined> {
    const unstored = this.#unstored.get(id);
    if (unstored) return unstored.session;
    const stored = await get<unknown>(sessionKey(id), this.#store);
    if (stored instanceof Blob) return new Uint8Array(await stored.arrayBuffer());
    return stored instanceof Uint8Array ? stored : undefined;
  }

  /** Rejects if the store fails, which leaves what it held before whole. */
  async write(entry: Entry, session: Uint8Array): Promise<void> {
    const record = { entry, session };
    this.#unstored.set(entry.id, record);
    const spared = new Set([entry.id]);
    for (const { id } of chooseEvictions(this.#unstoredEntries(), spared))
      this.#unstored.delete(id);

    try {
      const value = session.length > SLICE_BYTES ? await toBlobInSlices(session) : session;
      const hasNewerSave = this.#unstored.get(entry.id) !== record;
      if (hasNewerSave) return;
      await this.#commit(entry, value);
    } catch (error) {
      this.#refused.add(entry.id);
      throw error;
    }
    this.#refused.delete(entry.id);
    if (this.#unstored.get(entry.id) === record) this.#unstored.delete(entry.id);

    for (const id of await claimedIds()) spared.add(id);
    const evicted = chooseEvictions(await this.#storedEntries(), spared);
    const keys = evicted.flatMap(({ id }) => [entryKey(id), sessionKey(id)]);
    if (keys.length > 0) await delMany(keys, this.#store);
  }

  /** Whether closing the page now would lose edits. */
  get holdsRefusedEdits(): boolean {
    return this.#unstoredEntries().some(({ id, edited }) => edited && this.#refused.has(id));
  }

  /** One transaction, so a page that closes part-way leaves the old pair or the new one. */
  #commit(entry: Entry, session: Uint8Array | Blob): Promise<void> {
    return this.#store('readwrite', (store) => {
      try {
        store.put(session, sessionKey(entry.id));
        store.put(entry, entryKey(entry.id));
      } catch (error) {
        store.transaction.abort();
        throw error;
      }
      // Without this the commit waits for a round trip that a closing page never makes.
      store.transaction.commit();
      return promisifyRequest(store.transaction);
    });
  }

  async #storedEntries(): Promise<Entry[]> {
    const range = IDBKeyRange.bound(entryKey(''), entryKey('\uffff'));
    const values = await this.#store('readonly', (store) =>
      promisifyRequest<unknown[]>(store.getAll(range)),
    );
    return values.filter((value) => v.is(EntrySchema, value));
  }

  #unstoredEntries(): Entry[] {
    return [...this.#unstored.values()].map(({ entry }) => entry);
  }
}

/** Storing a million cells' bytes in one go would hold up the page for a tenth of a second. */
async function toBlobInSlices(bytes: Uint8Array): Promise<Blob> {
  const slices: Blob[] = [];
  await forEachSlice(bytes, (slice) => slices.push(new Blob([slice.slice()])));
  return new Blob(slices);
}
