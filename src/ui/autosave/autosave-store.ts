import { countChanges, type Journal } from '#ui/connection/journal.ts';
import type { Attachment } from '#ui/shell/view.ts';
import {
  chooseEvictions,
  holdsUserInput,
  presentTitle,
  renamed,
  withLastChange,
  withPreview,
  type Entry,
} from './entry.ts';
import * as stored from './stored-work.ts';
import { hasLocks, lockedIds, newWorkId } from './tab-locks.ts';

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
  /** Work whose last write is under way, or has failed. */
  readonly #unstored = new Map<string, Unstored>();
  /** Why the last write failed, for each id whose did. */
  readonly #refused = new Map<string, unknown>();
  /** The attachments of open and unstored work, which a write stores again if they have gone. */
  readonly #attachments = new Map<string, Attachment>();

  /** Newest first. */
  async list(): Promise<Entry[]> {
    const [entries, lastChanges] = await Promise.all([
      stored.readEntries().catch(() => []),
      stored.readLastChanges().catch(() => undefined),
    ]);
    const written = entries
      .filter(({ id }) => !this.#unstored.has(id))
      .map((entry) => withLastChange(entry, lastChanges?.get(entry.id)));
    return [...this.#unstoredEntries(), ...written]
      .map((entry) => ({ ...entry, title: presentTitle(entry) }))
      .sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  /** Like `list`, with each entry's size and picture, which take ten times as long to read. */
  async listWithPreviews(): Promise<Entry[]> {
    const previews = await stored.readPreviews().catch(() => undefined);
    return (await this.list()).map((entry) =>
      this.#unstored.has(entry.id) ? entry : withPreview(entry, previews?.get(entry.id)),
    );
  }

  async read({ id, title }: Pick<Entry, 'id' | 'title'>): Promise<Journal | undefined> {
    const unstored = this.#unstored.get(id)?.journal;
    // Changes are read first, since a write of the whole work removes those that it includes.
    const changes = await stored.readChanges(id).catch((error: unknown) => {
      if (unstored) return [];
      throw error;
    });
    const journal = unstored ?? (await stored.readJournal(id, title));
    if (!journal) return undefined;
    const first = countChanges(journal);
    // Changes beyond a missing one cannot be made again.
    const later = changes
      .filter(({ number }) => number >= first)
      .filter(({ number }, at) => number === first + at)
      .map(({ change }) => change);
    return { ...journal, changes: [...journal.changes, ...later] };
  }

  /** Whether the work is neither stored nor waiting to be. */
  async lacks(id: string): Promise<boolean> {
    if (this.#unstored.has(id)) return false;
    const entry = await stored.readEntry(id).catch(() => undefined);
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

  /** Stores work as it opens. If it carries on from another entry, that one goes, unless it holds more. */
  async begin(entry: Entry, journal: Journal, oldId: string | undefined): Promise<void> {
    // It is stored already. Changes beyond a missing one must go, before new ones take their numbers.
    if (oldId === entry.id) return stored.removeChanges(oldId, countChanges(journal));
    await this.write(entry, journal);
    if (oldId === undefined) return;
    const [old, last, lacksAttachment] = await Promise.all([
      stored.readEntry(oldId),
      stored.readLastChange(oldId),
      this.#lacksAttachment(entry.id),
    ]);
    const oldCount = (old && withLastChange(old, last).changeCount) ?? 0;
    if (oldCount <= countChanges(journal) && !lacksAttachment) await this.remove(oldId);
  }

  /** Tries again to store what was refused, except open work, which its own tab saves. Never rejects. */
  async writeRefused(): Promise<void> {
    if (this.#refused.size === 0) return;
    const found = await Promise.all([lockedIds(), this.#storedEntries()]).catch(() => undefined);
    if (!found) return;
    const [locked, entries] = found;
    for (const { entry, journal } of [...this.#unstored.values()]) {
      if (!this.isRefused(entry.id) || locked.includes(entry.id)) continue;
      // Another tab may have opened what was stored before, and added to that.
      const hasDiverged = entries.some(
        (one) => one.id === entry.id && one.savedAtMs > entry.savedAtMs,
      );
      const id = hasDiverged ? newWorkId() : entry.id;
      if (hasDiverged) {
        this.#setAttachment(id, this.#attachments.get(entry.id));
        this.#forget(entry.id);
      }
      // If this fails too, it stays refused.
      await this.write({ ...entry, id }, journal).catch(() => undefined);
    }
  }

  async readAttachment(id: string): Promise<Attachment | undefined> {
    return (this.#unstored.has(id) && this.#attachments.get(id)) || stored.readAttachment(id);
  }

  /** Replaces the work's attachment, or removes it. Otherwise it goes when the work does. */
  async writeAttachment(id: string, attachment: Attachment | undefined): Promise<void> {
    this.#setAttachment(id, attachment);
    try {
      await stored.writeAttachment(id, attachment);
    } catch (error) {
      // Otherwise a reload would bring back the file before this one, perhaps under the same name.
      await stored.writeAttachment(id, undefined);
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
    if (unstored) unstored.entry = renamed(unstored.entry, title);
    const entry = await stored.readEntry(id).catch((error: unknown) => {
      // Where the browser stores nothing, the work in memory is all that there is.
      if (!unstored) throw error;
    });
    if (entry) await stored.writeEntry(renamed(entry, title));
  }

  async remove(id: string): Promise<void> {
    await this.whenWritten(id);
    const isOnlyInMemory = this.isRefused(id) && !(await stored.readEntry(id).catch(() => false));
    this.#forget(id);
    await stored.remove(id).catch((error: unknown) => {
      if (!isOnlyInMemory) throw error;
    });
  }

  /** Removes old untouched samples and copies, and what a first write that was cut short has left. */
  async sweep(): Promise<void> {
    // Pieces with no entry may be another tab's write under way, which only locks can rule out.
    const begun = (await hasLocks()) ? await stored.idsWithPieces() : [];
    const inUse = await this.#idsInUse();
    const known = new Set(await stored.idsUnder('entry'));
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

  /** The ids of edited work whose last write is under way, or has failed. */
  unstoredEdited(): string[] {
    return this.#unstoredEntries().flatMap(({ id, edited }) => (edited ? [id] : []));
  }

  async #write(unstored: Unstored): Promise<void> {
    const { entry, journal } = unstored;
    const { id } = entry;
    try {
      await stored.writeWhole(entry, journal).catch(async (error: unknown) => {
        if (!isStorageFull(error) || !(await this.#makeRoom())) throw error;
        await stored.writeWhole(entry, journal);
      });
    } catch (error) {
      this.#refused.set(id, error);
      throw error;
    }
    // Neither is worth failing the save for, and the next write tries both again.
    void stored.removeChanges(id, -Infinity, countChanges(journal) - 1).catch(() => undefined);
    if (await this.#lacksAttachment(id).catch(() => false)) {
      await stored.writeAttachment(id, this.#attachments.get(id)).catch(() => undefined);
    }
    this.#refused.delete(id);
    if (this.#unstored.get(id) === unstored) this.#unstored.delete(id);
  }

  async #lacksAttachment(id: string): Promise<boolean> {
    return this.#attachments.has(id) && !(await stored.hasAttachment(id));
  }

  #setAttachment(id: string, attachment: Attachment | undefined): void {
    if (attachment) this.#attachments.set(id, attachment);
    else this.#attachments.delete(id);
  }

  /** Removes untouched samples and copies that no tab has open. Resolves to whether there were any. */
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
    return new Set([...(await lockedIds()), ...this.#unstored.keys()]);
  }

  /** Unlike `list`, it rejects if the changes cannot be read, since edited work would look untouched. */
  async #storedEntries(): Promise<Entry[]> {
    const lastChanges = await stored.readLastChanges();
    const entries = await stored.readEntries();
    return entries.map((entry) => withLastChange(entry, lastChanges.get(entry.id)));
  }

  #unstoredEntries(): Entry[] {
    return [...this.#unstored.values()].map(({ entry }) => ({
      ...entry,
      hasAttachment: this.#attachments.has(entry.id),
    }));
  }
}

export function isStorageFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}
