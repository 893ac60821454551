/**
 * Whole pieces of work in IndexedDB, under these keys:
 *
 *   entry/ID         Its description.
 *   preview/ID       Its size and picture after some change, apart so that entries are quick to read.
 *   journal/ID       Its origin, with the file in it left empty, and the changes made since.
 *   file/ID/NAME/N   The slices of that file. Each write has a new NAME, which the journal gives.
 *   session/ID       In version 1, in place of the last two: a session, as bytes or a Blob.
 *   attachment/ID    A file about it, such as answers, if it has one.
 *
 * Slices go in first, beside the old ones. One transaction then puts the entry and the journal in
 * force, so a page that closes part-way leaves the old work or the new. They are not joined in a
 * Blob, which WebKit's private windows refuse.
 */
import { get, keys, promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import { journalOf, type Journal } from '#ui/connection/journal.ts';
import { fileOf, withFile } from '#ui/connection/origin-file.ts';
import { SLICE_BYTES } from '#ui/kit/slices.ts';
import { AttachmentSchema, type Attachment } from './attachment.ts';
import { LogChangeSchema } from './change-store.ts';
import { commit, openDatabase } from './database.ts';
import { EntrySchema, StoredPreviewSchema, type Entry, type StoredPreview } from './entry.ts';

const StoredJournalSchema = v.object({
  origin: v.union([
    v.object({ fileName: v.string(), bytes: v.instance(Uint8Array) }),
    v.object({ world: v.string(), setup: v.unknown() }),
  ]),
  changesBefore: v.number(),
  changes: v.array(LogChangeSchema),
  slices: v.string(),
});

const END = '\uffff';
const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, prefix + END);

export class WorkStore {
  readonly #database = openDatabase('rgby-autosave', 'work');

  async entries(): Promise<Entry[]> {
    const [values, attachmentKeys] = await this.#database('readonly', (store) =>
      Promise.all([
        promisifyRequest<unknown[]>(store.getAll(startingWith('entry/'))),
        promisifyRequest(store.getAllKeys(startingWith('attachment/'))),
      ]),
    );
    const attached = new Set(attachmentKeys);
    return values
      .filter((value) => v.is(EntrySchema, value))
      .map((entry) => ({ ...entry, hasAttachment: attached.has(`attachment/${entry.id}`) }));
  }

  /** By the work's id. */
  async previews(): Promise<Map<string, StoredPreview>> {
    const values = await this.#database('readonly', (store) =>
      promisifyRequest<unknown[]>(store.getAll(startingWith('preview/'))),
    );
    const previews = values.filter((value) => v.is(StoredPreviewSchema, value));
    return new Map(previews.map((preview) => [preview.id, preview]));
  }

  async entry(id: string): Promise<Entry | undefined> {
    const stored = await get<unknown>(`entry/${id}`, this.#database);
    return v.is(EntrySchema, stored) ? stored : undefined;
  }

  /** One transaction, since the tab that has this work open may be replacing it. */
  async read(id: string, title: string): Promise<Journal | undefined> {
    const files = startingWith(`file/${id}/`);
    const [stored, session, sliceKeys, allSlices] = await this.#database('readonly', (store) =>
      Promise.all([
        promisifyRequest<unknown>(store.get(`journal/${id}`)),
        promisifyRequest<unknown>(store.get(`session/${id}`)),
        promisifyRequest(store.getAllKeys(files)),
        promisifyRequest<unknown[]>(store.getAll(files)),
      ]),
    );
    if (!v.is(StoredJournalSchema, stored)) return readVersion1(session, title);

    const { slices, ...journal } = stored;
    const inForce = startingWith(slices);
    const file = join(allSlices.filter((_, at) => inForce.includes(sliceKeys[at])));
    const origin =
      'fileName' in journal.origin ? { ...journal.origin, fileName: title } : journal.origin;
    return { ...journal, origin: withFile(origin, file) };
  }

  /** Rejects if the database fails, which leaves what it held before whole. One at a time an id. */
  async write({ picture, ...entry }: Entry, journal: Journal): Promise<void> {
    const { id, changeCount, size } = entry;
    const slices = `file/${id}/${crypto.getRandomValues(new Uint32Array(1))[0]}/`;
    const file = fileOf(journal.origin) ?? new Uint8Array();
    const putSlice = (store: IDBObjectStore, number: number): void => {
      const slice = file.slice(number * SLICE_BYTES, (number + 1) * SLICE_BYTES);
      store.put(slice, slices + String(number).padStart(4, '0'));
    };
    const origin = withFile(journal.origin, new Uint8Array());

    try {
      // A transaction each, so that the page draws in between. The first goes with the entry.
      for (let number = 1; number * SLICE_BYTES < file.length; number++) {
        await commit(this.#database, (store) => putSlice(store, number));
      }
      await commit(this.#database, (store) => {
        putSlice(store, 0);
        store.put({ ...journal, origin, slices }, `journal/${id}`);
        store.put({ id, changeCount, size, picture }, `preview/${id}`);
        store.put(entry, `entry/${id}`);
        store.delete(`session/${id}`);
        store.delete(IDBKeyRange.bound(`file/${id}/`, slices));
        store.delete(IDBKeyRange.bound(slices + END, `file/${id}/${END}`));
      });
    } catch (error) {
      await commit(this.#database, (store) => store.delete(startingWith(slices))).catch(() => {
        // The next write of this work, or its removal, takes them away.
      });
      throw error;
    }
  }

  writeEntry(entry: Entry): Promise<void> {
    return commit(this.#database, (store) => store.put(entry, `entry/${entry.id}`));
  }

  writePreview(preview: StoredPreview): Promise<void> {
    return commit(this.#database, (store) => store.put(preview, `preview/${preview.id}`));
  }

  async hasAttachment(id: string): Promise<boolean> {
    const count = await this.#database('readonly', (store) =>
      promisifyRequest(store.count(`attachment/${id}`)),
    );
    return count > 0;
  }

  async readAttachment(id: string): Promise<Attachment | undefined> {
    const stored = await get<unknown>(`attachment/${id}`, this.#database);
    return v.is(AttachmentSchema, stored) ? stored : undefined;
  }

  writeAttachment(id: string, attachment: Attachment | undefined): Promise<void> {
    const key = `attachment/${id}`;
    return commit(this.#database, (store) =>
      attachment ? store.put(attachment, key) : store.delete(key),
    );
  }

  remove(id: string): Promise<void> {
    return commit(this.#database, (store) => {
      for (const kind of ['entry', 'preview', 'journal', 'session', 'attachment'])
        store.delete(`${kind}/${id}`);
      store.delete(startingWith(`file/${id}/`));
    });
  }

  /** Of any version. */
  entryIds(): Promise<string[]> {
    return this.#idsUnder('entry/');
  }

  /** Of the work that has slices, a preview or an attachment. */
  idsWithFiles(): Promise<string[]> {
    return this.#idsUnder('file/', 'preview/', 'attachment/');
  }

  async #idsUnder(...prefixes: string[]): Promise<string[]> {
    const all = await keys<string>(this.#database);
    const found = all.filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
    return [...new Set(found.map((key) => key.split('/')[1]))];
  }
}

async function readVersion1(stored: unknown, fileName: string): Promise<Journal | undefined> {
  const bytes = stored instanceof Blob ? new Uint8Array(await stored.arrayBuffer()) : stored;
  return bytes instanceof Uint8Array ? journalOf({ fileName, bytes }) : undefined;
}

function join(values: readonly unknown[]): Uint8Array {
  const slices = values.filter((value) => value instanceof Uint8Array);
  const file = new Uint8Array(slices.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const slice of slices) {
    file.set(slice, offset);
    offset += slice.length;
  }
  return file;
}
