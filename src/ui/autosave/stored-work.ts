/**
 * How work is laid out in IndexedDB. The database `rgby-autosave` has these keys:
 *
 *   entry/ID         Its description.
 *   preview/ID       Its size and picture after some change, apart so that entries are quick to read.
 *   journal/ID       Its origin, with the file in it left empty, and the changes made since.
 *   file/ID/NAME/N   The slices of that file. Each write has a new NAME, which the journal gives.
 *   session/ID       In version 1, in place of the last two: a session, as bytes or a Blob.
 *   attachment/ID    A file about it, such as answers, if it has one.
 *
 * Slices go in first, beside the old ones. One transaction then writes the entry and the journal, so
 * a page that closes part-way leaves the old work or the new. The slices are not joined in a Blob,
 * which WebKit's private windows refuse.
 *
 * Each later edit, undo and redo is under [ID, NUMBER] in `rgby-changes`: a database of its own, so that
 * no change waits behind the writing of a large world.
 */
import { keys, promisifyRequest, type UseStore } from 'idb-keyval';
import * as v from 'valibot';
import { joinBytes } from '#shared/join-bytes.ts';
import type { LogChange } from '#shared/protocol.ts';
import { fileOf, journalOf, withFile, type Journal } from '#ui/connection/journal.ts';
import { SLICE_BYTES } from '#ui/kit/browser.ts';
import type { Attachment } from '#ui/shell/view.ts';
import { commit, openDatabase } from './database.ts';
import {
  EntrySchema,
  StoredPreviewSchema,
  type Entry,
  type StoredChange,
  type StoredPreview,
} from './entry.ts';

const wholeWork = openDatabase('rgby-autosave', 'work');
const laterChanges = openDatabase('rgby-changes', 'changes');

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const PLACE = { tick: Count, kept: Count, lastTick: Count };

const LogChangeSchema: v.GenericSchema<LogChange> = v.variant('type', [
  v.object({ type: v.picklist(['undo', 'redo']), ...PLACE }),
  v.object({ type: v.literal('edit'), command: v.unknown(), joined: v.boolean(), ...PLACE }),
]);

const StoredChangeSchema = v.object({
  number: Count,
  savedAtMs: v.number(),
  change: LogChangeSchema,
});

const StoredJournalSchema = v.object({
  origin: v.union([
    v.object({ fileName: v.string(), bytes: v.instance(Uint8Array) }),
    v.object({ world: v.string(), setup: v.unknown() }),
  ]),
  changesBefore: v.number(),
  changes: v.array(LogChangeSchema),
  slices: v.string(),
});

const AttachmentSchema = v.object({
  name: v.string(),
  bytes: v.instance(Uint8Array),
  results: v.unknown(),
});

export async function readEntries(): Promise<Entry[]> {
  const [values, attachmentKeys] = await wholeWork('readonly', (store) =>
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

export async function readEntry(id: string): Promise<Entry | undefined> {
  return (await readAll(wholeWork, `entry/${id}`, EntrySchema)).at(0);
}

export function writeEntry(entry: Entry): Promise<void> {
  return commit(wholeWork, (store) => store.put(entry, `entry/${entry.id}`));
}

/** Each piece of work's preview, by its id. */
export async function readPreviews(): Promise<Map<string, StoredPreview>> {
  const previews = await readAll(wholeWork, startingWith('preview/'), StoredPreviewSchema);
  return new Map(previews.map((preview) => [preview.id, preview]));
}

export function writePreview(preview: StoredPreview): Promise<void> {
  return commit(wholeWork, (store) => store.put(preview, `preview/${preview.id}`));
}

/** One transaction, since the tab that has this work open may be replacing it. */
export async function readJournal(id: string, title: string): Promise<Journal | undefined> {
  const files = startingWith(`file/${id}/`);
  const [stored, session, sliceKeys, allSlices] = await wholeWork('readonly', (store) =>
    Promise.all([
      promisifyRequest<unknown>(store.get(`journal/${id}`)),
      promisifyRequest<unknown>(store.get(`session/${id}`)),
      promisifyRequest(store.getAllKeys(files)),
      promisifyRequest<unknown[]>(store.getAll(files)),
    ]),
  );
  if (!v.is(StoredJournalSchema, stored)) return readVersion1(session, title);

  const { slices, ...journal } = stored;
  const current = startingWith(slices);
  const parts = allSlices.filter((_, at) => current.includes(sliceKeys[at]));
  const file = joinBytes(parts.filter((part) => part instanceof Uint8Array));
  const origin =
    'fileName' in journal.origin ? { ...journal.origin, fileName: title } : journal.origin;
  return { ...journal, origin: withFile(origin, file) };
}

/** Rejects if the database fails, which leaves what it held before whole. Never run two for one id. */
export async function writeWhole({ picture, ...entry }: Entry, journal: Journal): Promise<void> {
  const { id, changeCount, sizeMessage, size } = entry;
  const slices = `file/${id}/${crypto.getRandomValues(new Uint32Array(1))[0]}/`;
  const file = fileOf(journal.origin) ?? new Uint8Array();
  const putSlice = (store: IDBObjectStore, number: number): void => {
    const slice = file.slice(number * SLICE_BYTES, (number + 1) * SLICE_BYTES);
    store.put(slice, slices + String(number).padStart(4, '0'));
  };
  const origin = withFile(journal.origin, new Uint8Array());

  try {
    // A transaction each, so that the page draws in between. Slice 0 goes with the entry.
    for (let number = 1; number * SLICE_BYTES < file.length; number++) {
      await commit(wholeWork, (store) => putSlice(store, number));
    }
    await commit(wholeWork, (store) => {
      putSlice(store, 0);
      store.put({ ...journal, origin, slices }, `journal/${id}`);
      store.put({ id, changeCount, sizeMessage, size, picture }, `preview/${id}`);
      store.put(entry, `entry/${id}`);
      store.delete(`session/${id}`);
      store.delete(IDBKeyRange.bound(`file/${id}/`, slices));
      store.delete(IDBKeyRange.bound(slices + END, `file/${id}/${END}`));
    });
  } catch (error) {
    await commit(wholeWork, (store) => store.delete(startingWith(slices))).catch(() => {
      // The next write of this work, or its removal, takes them away.
    });
    throw error;
  }
}

export async function hasAttachment(id: string): Promise<boolean> {
  return (
    (await wholeWork('readonly', (store) => promisifyRequest(store.count(`attachment/${id}`)))) > 0
  );
}

export async function readAttachment(id: string): Promise<Attachment | undefined> {
  return (await readAll(wholeWork, `attachment/${id}`, AttachmentSchema)).at(0);
}

export function writeAttachment(id: string, attachment: Attachment | undefined): Promise<void> {
  const key = `attachment/${id}`;
  return commit(wholeWork, (store) =>
    attachment ? store.put(attachment, key) : store.delete(key),
  );
}

/** The changes that are stored apart from the journal, oldest first. */
export function readChanges(id: string): Promise<StoredChange[]> {
  return readAll(laterChanges, changesOf(id), StoredChangeSchema);
}

export async function readLastChange(id: string): Promise<StoredChange | undefined> {
  const cursor = await laterChanges('readonly', (store) =>
    promisifyRequest(store.openCursor(changesOf(id), 'prev')),
  );
  const value: unknown = cursor?.value;
  return v.is(StoredChangeSchema, value) ? value : undefined;
}

/** Each piece of work's latest change, by its id. */
export async function readLastChanges(): Promise<Map<string, StoredChange | undefined>> {
  const ids = await idsWithChanges();
  const changes = await Promise.all(ids.map(readLastChange));
  return new Map(ids.map((id, at) => [id, changes[at]]));
}

export function writeChange(id: string, number: number, change: LogChange): Promise<void> {
  const stored: StoredChange = { number, savedAtMs: Date.now(), change };
  return commit(laterChanges, (store) => store.put(stored, [id, number]));
}

/** Removes the changes numbered from `first` to `last`, or else all of them. */
export function removeChanges(id: string, first?: number, last?: number): Promise<void> {
  return commit(laterChanges, (store) => store.delete(changesOf(id, first, last)));
}

export async function remove(id: string): Promise<void> {
  await removeChanges(id);
  await commit(wholeWork, (store) => {
    for (const kind of ['entry', 'preview', 'journal', 'session', 'attachment'])
      store.delete(`${kind}/${id}`);
    store.delete(startingWith(`file/${id}/`));
  });
}

/** The ids that have slices, a preview, an attachment or changes, with or without an entry. */
export async function idsWithPieces(): Promise<string[]> {
  return [...(await idsUnder('file', 'preview', 'attachment')), ...(await idsWithChanges())];
}

/** The ids in keys such as `entry/ID`, including those that a later version has written. */
export async function idsUnder(...kinds: string[]): Promise<string[]> {
  const split = (await keys<string>(wholeWork)).map((key) => key.split('/'));
  return [...new Set(split.filter(([kind]) => kinds.includes(kind)).map(([, id]) => id))];
}

async function idsWithChanges(): Promise<string[]> {
  const all = await keys<[id: string, number: number]>(laterChanges);
  return [...new Set(all.map(([id]) => id))];
}

/** Leaves out whatever does not fit the schema, such as what a later version has written. */
async function readAll<Value>(
  database: UseStore,
  range: IDBKeyRange | string,
  schema: v.GenericSchema<Value>,
): Promise<Value[]> {
  const values = await database('readonly', (store) =>
    promisifyRequest<unknown[]>(store.getAll(range)),
  );
  return values.filter((value) => v.is(schema, value));
}

const END = '\uffff';

function startingWith(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, prefix + END);
}

function changesOf(id: string, first = -Infinity, last = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([id, first], [id, last]);
}

async function readVersion1(stored: unknown, fileName: string): Promise<Journal | undefined> {
  const bytes = stored instanceof Blob ? new Uint8Array(await stored.arrayBuffer()) : stored;
  return bytes instanceof Uint8Array ? journalOf({ fileName, bytes }) : undefined;
}
