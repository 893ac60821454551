import type { LogChange } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import type { Attachment } from './attachment.ts';
import { ChangeStore, unbrokenRun } from './change-store.ts';
import { claimedIds, hasClaims } from './claims.ts';
import { chooseEvictions, holdsUserInput, type Entry } from './entry.ts';
import { WorkStore } from './work-store.ts';

interface Unstored {
  entry: Entry;
  journal: Journal;
  /** Settles when its write has. */
  writing: Promise<void>;
}

/**
 * All autosaved work: each piece as it was last written whole, and the changes to it since. What the
 * browser refuses to store stays in memory while the page lives.
 */
export class AutosaveStore {
  readonly #work = new WorkStore();
  readonly #changes = new ChangeStore();
  readonly #unstored = new Map<string, Unstored>();
  /** The ids whose last write failed. */
  readonly #refused = new Set<string>();

  /** Newest first. */
  async list(): Promise<Entry[]> {
    const stored = await this.#storedEntries().catch(() => []);
    return [...this.#unstoredEntries(), ...stored.filter(({ id }) => !this.#unstored.has(id))].sort(
      (a, b) => b.savedAtMs - a.savedAtMs,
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
    for (const old of chooseEvictions(this.#unstoredEntries(), new Set([id]))) {
      if (this.isRefused(old.id)) this.#unstored.delete(old.id);
    }
    return unstored.writing;
  }

  addChange(id: string, number: number, change: LogChange): Promise<void> {
    return this.#changes.add(id, number, change);
  }

  /** Changes that lay beyond a missing one must go, before new ones take the numbers below them. */
  removeChangesFrom(id: string, number: number): Promise<void> {
    return this.#changes.remove(id, number);
  }

  readAttachment(id: string): Promise<Attachment | undefined> {
    return this.#work.readAttachment(id);
  }

  /** Replaces the work's attachment, or removes it. Otherwise it goes when the work does. */
  writeAttachment(id: string, attachment: Attachment | undefined): Promise<void> {
    return this.#work.writeAttachment(id, attachment);
  }

  async rename(id: string, title: string): Promise<void> {
    await this.whenWritten(id);
    const unstored = this.#unstored.get(id);
    if (unstored) unstored.entry = { ...unstored.entry, title, isNamed: true };
    const stored = (await this.#work.entries()).find((entry) => entry.id === id);
    if (stored) await this.#work.writeEntry({ ...stored, title, isNamed: true });
  }

  async remove(id: string): Promise<void> {
    await this.whenWritten(id);
    this.#unstored.delete(id);
    this.#refused.delete(id);
    await this.#changes.remove(id);
    await this.#work.remove(id);
  }

  /** Resolves, after any write of it that is under way, to whether the last one was stored. */
  async whenWritten(id: string): Promise<boolean> {
    await this.#unstored.get(id)?.writing.catch(() => undefined);
    return !this.isRefused(id);
  }

  isRefused(id: string): boolean {
    return this.#refused.has(id);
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
        if (!isStorageFull(error) || !(await this.#makeRoom(id))) throw error;
        await this.#work.write(entry, journal);
      });
    } catch (error) {
      this.#refused.add(id);
      throw error;
    }
    this.#refused.delete(id);
    if (this.#unstored.get(id) === unstored) this.#unstored.delete(id);
    this.#tidy(id, countChanges(journal)).catch(() => {
      // What is left over only takes room, until the next write.
    });
  }

  /** Removes what can be had again, and resolves to whether there was any. */
  async #makeRoom(forId: string): Promise<boolean> {
    const spared = await this.#idsInUse(forId);
    const entries = await this.#storedEntries();
    const spare = entries.filter((entry) => !spared.has(entry.id) && !holdsUserInput(entry));
    for (const { id } of spare) await this.remove(id);
    return spare.length > 0;
  }

  async #tidy(writtenId: string, changeCount: number): Promise<void> {
    await this.#changes.remove(writtenId, -Infinity, changeCount - 1);
    // A first write that failed or was cut short leaves files or changes with no entry.
    const begun = hasClaims()
      ? [...(await this.#work.idsWithFiles()), ...(await this.#changes.ids())]
      : [];
    const spared = await this.#idsInUse(writtenId);
    const known = await this.#work.entryIds();
    const unfinished = begun.filter((id) => !known.includes(id));
    const entries = await this.#storedEntries();
    const evicted = chooseEvictions(entries, spared).map(({ id }) => id);
    for (const id of [...evicted, ...unfinished]) if (!spared.has(id)) await this.remove(id);
  }

  async #idsInUse(ownId: string): Promise<Set<string>> {
    return new Set([ownId, ...(await claimedIds()), ...this.#unstored.keys()]);
  }

  /** Each as its latest change has left it. */
  async #storedEntries(): Promise<Entry[]> {
    const update = async (entry: Entry): Promise<Entry> => {
      const last = await this.#changes.readLast(entry.id).catch(() => undefined);
      if (!last || last.number < (entry.changeCount ?? 0)) return entry;
      const { savedAtMs, change } = last;
      return { ...entry, edited: true, isCopy: false, over: false, tick: change.tick, savedAtMs };
    };
    return Promise.all((await this.#work.entries()).map(update));
  }

  #unstoredEntries(): Entry[] {
    return [...this.#unstored.values()].map(({ entry }) => entry);
  }
}

export function describeStoreFailure(error: unknown): string {
  return `this browser's storage ${isStorageFull(error) ? 'is full' : 'cannot be written'}`;
}

function isStorageFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}
