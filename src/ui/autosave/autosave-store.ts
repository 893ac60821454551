import type { LogChange } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import type { Attachment } from './attachment.ts';
import { ChangeStore, unbrokenRun } from './change-store.ts';
import { claimedIds, hasLocks, newWorkId } from './claims.ts';
import {
  chooseEvictions,
  holdsUserInput,
  withLastChange,
  withPreview,
  type Entry,
  type StoredPreview,
} from './entry.ts';
import { WorkStore } from './work-store.ts';

interface Unstored {
  entry: Entry;
  journal: Journal;
  /** Settles when its write has. */
  writing: Promise<void>;
}

/**
 * All autosaved work: each piece as it was last written whole, and the changes to it since. What the
 * browser refuses to store stays in memory, until it can be stored or the page ends.
 */
export class AutosaveStore {
  readonly #work = new WorkStore();
  readonly #changes = new ChangeStore();
  readonly #unstored = new Map<string, Unstored>();
  /** Why the last write failed, for each id whose did. */
  readonly #refused = new Map<string, unknown>();
  /** Those of the open work and of unstored work. A write puts back one that the store lacks. */
  readonly #attachments = new Map<string, Attachment>();

  /** Newest first. */
  async list(): Promise<Entry[]> {
    const [entries, lastChanges] = await Promise.all([
      this.#work.entries().catch(() => []),
      this.#changes.lastOfEach().catch(() => undefined),
    ]);
    const stored = entries
      .filter(({ id }) => !this.#unstored.has(id))
      .map((entry) => withLastChange(entry, lastChanges?.get(entry.id)));
    return [...this.#unstoredEntries(), ...stored].sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  /** The same with each one's size and picture, which take ten times as long to read as the rest. */
  async listWithPreviews(): Promise<Entry[]> {
    const previews = await this.#work.previews().catch(() => undefined);
    return (await this.list()).map((entry) =>
      this.#unstored.has(entry.id) ? entry : withPreview(entry, previews?.get(entry.id)),
    );
  }

  async read({ id, title }: Pick<Entry, 'id' | 'title'>): Promise<Journal | undefined> {
    const unstored = this.#unstored.get(id)?.journal;
    // Changes are removed after a write that holds them, so in this order none can be missed.
    const changes = await this.#changes.read(id).catch((error: unknown) => {
      if (unstored) return [];
      throw error;
    });
    const journal = unstored ?? (await this.#work.read(id, title));
    if (!journal) return undefined;
    const later = unbrokenRun(changes, countChanges(journal));
    return { ...journal, changes: [...journal.changes, ...later] };
  }

  /** Whether it has neither an entry nor a write that is under way or still owed. */
  async lacks(id: string): Promise<boolean> {
    if (this.#unstored.has(id)) return false;
    const entry = await this.#work.entry(id).catch(() => undefined);
    return !entry && !this.#unstored.has(id);
  }

  /** Stores a piece of work whole. Rejects if that fails, which leaves what was there before. */
  write(entry: Entry, journal: Journal): Promise<void> {
    const { id } = entry;
    const previous = this.#unstored.get(id)?.writing.catch(() => undefined) ?? Promise.resolve();
    const unstored: Unstored = {
      entry,
      journal,
      writing: previous.then(() => this.#write(unstored)),
    };
    this.#unstored.set(id, unstored);
    for (const old of chooseEvictions(this.#unstoredEntries())) {
      if (old.id !== id && this.isRefused(old.id)) this.#forget(old.id);
    }
    return unstored.writing;
  }

  /** Stores work under a new id, and removes its old entry, unless that holds more than the new. */
  async move(oldId: string, entry: Entry, journal: Journal): Promise<void> {
    await this.write(entry, journal);
    const [old, last, lacksAttachment] = await Promise.all([
      this.#work.entry(oldId),
      this.#changes.readLast(oldId),
      this.#lacksAttachment(entry.id),
    ]);
    const oldCount = (old && withLastChange(old, last).changeCount) ?? 0;
    if (oldCount <= countChanges(journal) && !lacksAttachment) await this.remove(oldId);
  }

  /** Tries again to store what was refused, but for open work, which its own tab saves. */
  async writeRefused(): Promise<void> {
    if (this.#refused.size === 0) return;
    const [claimed, stored] = await Promise.all([claimedIds(), this.#storedEntries()]);
    for (const { entry, journal } of [...this.#unstored.values()]) {
      if (!this.isRefused(entry.id) || claimed.includes(entry.id)) continue;
      // Another tab may have opened what was stored before, and added to that.
      const hasParted = stored.some(
        (one) => one.id === entry.id && one.savedAtMs > entry.savedAtMs,
      );
      const id = hasParted ? newWorkId() : entry.id;
      if (hasParted) {
        this.#setAttachment(id, this.#attachments.get(entry.id));
        this.#forget(entry.id);
      }
      await this.write({ ...entry, id }, journal).catch(() => 'It stays refused.');
    }
  }

  addChange(id: string, number: number, change: LogChange): Promise<void> {
    return this.#changes.add(id, number, change);
  }

  writePreview(preview: StoredPreview): Promise<void> {
    return this.#work.writePreview(preview);
  }

  /** Changes that lay beyond a missing one must go, before new ones take the numbers below them. */
  removeChangesFrom(id: string, number: number): Promise<void> {
    return this.#changes.remove(id, number);
  }

  async readAttachment(id: string): Promise<Attachment | undefined> {
    return (this.#unstored.has(id) && this.#attachments.get(id)) || this.#work.readAttachment(id);
  }

  /** Replaces the work's attachment, or removes it. Otherwise it goes when the work does. */
  async writeAttachment(id: string, attachment: Attachment | undefined): Promise<void> {
    this.#setAttachment(id, attachment);
    try {
      await this.#work.writeAttachment(id, attachment);
    } catch (error) {
      // Otherwise a reload would bring back the file before this one, perhaps under the same name.
      await this.#work.writeAttachment(id, undefined);
      throw error;
    }
  }

  /** Call as a world opens, with the attachment that it opens with. */
  noteOpened(id: string, attachment: Attachment | undefined): void {
    for (const other of this.#attachments.keys()) {
      if (!this.#unstored.has(other)) this.#attachments.delete(other);
    }
    this.#setAttachment(id, attachment);
  }

  async rename(id: string, title: string): Promise<void> {
    await this.whenWritten(id);
    const unstored = this.#unstored.get(id);
    if (unstored) unstored.entry = { ...unstored.entry, title, isNamed: true };
    const stored = await this.#work.entry(id);
    if (stored) await this.#work.writeEntry({ ...stored, title, isNamed: true });
  }

  async remove(id: string): Promise<void> {
    await this.whenWritten(id);
    this.#forget(id);
    await this.#changes.remove(id);
    await this.#work.remove(id);
  }

  /** Removes old untouched samples and copies, and what a first write that was cut short has left. */
  async sweep(): Promise<void> {
    // Files with no entry may be a write under way, so it must be certain that no tab has them.
    const begun = hasLocks()
      ? [...(await this.#work.idsWithFiles()), ...(await this.#changes.ids())]
      : [];
    const inUse = await this.#idsInUse();
    const known = new Set(await this.#work.entryIds());
    const unfinished = begun.filter((id) => !known.has(id));
    const evicted = chooseEvictions(await this.#storedEntries()).map(({ id }) => id);
    for (const id of [...evicted, ...unfinished]) if (!inUse.has(id)) await this.remove(id);
  }

  /** Resolves, after any write of it that is under way, to whether the last one was stored. */
  async whenWritten(id: string): Promise<boolean> {
    await this.#unstored.get(id)?.writing.catch(() => undefined);
    return !this.isRefused(id);
  }

  isRefused(id: string): boolean {
    return this.#refused.has(id);
  }

  /** Whether some work is waiting for room. */
  get isFull(): boolean {
    return [...this.#refused.values()].some(isStorageFull);
  }

  /** The work whose last write is under way, or has failed. */
  unstoredEdited(): string[] {
    return this.#unstoredEntries().flatMap(({ id, edited }) => (edited ? [id] : []));
  }

  async #write(unstored: Unstored): Promise<void> {
    const { entry, journal } = unstored;
    const { id } = entry;
    try {
      await this.#work.write(entry, journal).catch(async (error: unknown) => {
        if (!isStorageFull(error) || !(await this.#makeRoom())) throw error;
        await this.#work.write(entry, journal);
      });
    } catch (error) {
      this.#refused.set(id, error);
      throw error;
    }
    // Neither is worth failing the save for, and the next write tries both again.
    void this.#changes.remove(id, -Infinity, countChanges(journal) - 1).catch(() => undefined);
    await this.#restoreAttachment(id).catch(() => undefined);
    this.#refused.delete(id);
    if (this.#unstored.get(id) === unstored) this.#unstored.delete(id);
  }

  async #restoreAttachment(id: string): Promise<void> {
    if (await this.#lacksAttachment(id)) {
      await this.#work.writeAttachment(id, this.#attachments.get(id));
    }
  }

  async #lacksAttachment(id: string): Promise<boolean> {
    return this.#attachments.has(id) && !(await this.#work.hasAttachment(id));
  }

  #setAttachment(id: string, attachment: Attachment | undefined): void {
    if (attachment) this.#attachments.set(id, attachment);
    else this.#attachments.delete(id);
  }

  /** Removes all that can be made again, and resolves to whether there was any. */
  async #makeRoom(): Promise<boolean> {
    const inUse = await this.#idsInUse();
    const entries = await this.#storedEntries();
    const spare = entries.filter((entry) => !inUse.has(entry.id) && !holdsUserInput(entry));
    for (const { id } of spare) await this.remove(id);
    return spare.length > 0;
  }

  #forget(id: string): void {
    this.#unstored.delete(id);
    this.#refused.delete(id);
    this.#attachments.delete(id);
  }

  async #idsInUse(): Promise<Set<string>> {
    return new Set([...(await claimedIds()), ...this.#unstored.keys()]);
  }

  /** Unlike `list`, it rejects if the changes cannot be read, since edited work would look untouched. */
  async #storedEntries(): Promise<Entry[]> {
    const lastChanges = await this.#changes.lastOfEach();
    const entries = await this.#work.entries();
    return entries.map((entry) => withLastChange(entry, lastChanges.get(entry.id)));
  }

  #unstoredEntries(): Entry[] {
    return [...this.#unstored.values()].map(({ entry }) => ({
      ...entry,
      hasAttachment: this.#attachments.has(entry.id),
    }));
  }
}

export function describeStoreFailure(error: unknown): string {
  return `this browser's storage ${isStorageFull(error) ? 'is full' : 'cannot be written'}`;
}

export function isStorageFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}
