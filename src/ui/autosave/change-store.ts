import { keys, promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import type { LogChange } from '#shared/protocol.ts';
import { commit, openDatabase } from './database.ts';

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const PLACE = { tick: Count, kept: Count, lastTick: Count };

export const LogChangeSchema: v.GenericSchema<LogChange> = v.variant('type', [
  v.object({ type: v.picklist(['undo', 'redo']), ...PLACE }),
  v.object({ type: v.literal('edit'), command: v.unknown(), joined: v.boolean(), ...PLACE }),
]);

/** A stored format. `number` counts the changes to one piece of work, from 0. */
const StoredChangeSchema = v.object({
  number: Count,
  savedAtMs: v.number(),
  change: LogChangeSchema,
});

export type StoredChange = v.InferOutput<typeof StoredChangeSchema>;

/**
 * Each edit, undo and redo since a piece of work was last stored whole. They have a database to
 * themselves, so that none waits behind the writing of a large world.
 */
export class ChangeStore {
  readonly #database = openDatabase('rgby-changes', 'changes');

  add(id: string, number: number, change: LogChange): Promise<void> {
    const stored: StoredChange = { number, savedAtMs: Date.now(), change };
    return commit(this.#database, (store) => store.put(stored, [id, number]));
  }

  /** In order. */
  async read(id: string): Promise<StoredChange[]> {
    const values = await this.#database('readonly', (store) =>
      promisifyRequest<unknown[]>(store.getAll(rangeOf(id))),
    );
    return values.filter((value) => v.is(StoredChangeSchema, value));
  }

  async readLast(id: string): Promise<StoredChange | undefined> {
    const cursor = await this.#database('readonly', (store) =>
      promisifyRequest(store.openCursor(rangeOf(id), 'prev')),
    );
    const value: unknown = cursor?.value;
    return v.is(StoredChangeSchema, value) ? value : undefined;
  }

  /** By the work's id. */
  async lastOfEach(): Promise<Map<string, StoredChange | undefined>> {
    const ids = await this.ids();
    const changes = await Promise.all(ids.map((id) => this.readLast(id)));
    return new Map(ids.map((id, at) => [id, changes[at]]));
  }

  async ids(): Promise<string[]> {
    const all = await keys<[id: string, number: number]>(this.#database);
    return [...new Set(all.map(([id]) => id))];
  }

  /** Removes those numbered from `first` to `last`. */
  remove(id: string, first?: number, last?: number): Promise<void> {
    return commit(this.#database, (store) => store.delete(rangeOf(id, first, last)));
  }
}

/** The changes from number `first` on, as far as none is missing. */
export function unbrokenRun(stored: readonly StoredChange[], first: number): LogChange[] {
  return stored
    .filter(({ number }) => number >= first)
    .filter(({ number }, at) => number === first + at)
    .map(({ change }) => change);
}

function rangeOf(id: string, first = -Infinity, last = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([id, first], [id, last]);
}
