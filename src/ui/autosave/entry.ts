/** What is known of a piece of work without opening it: its row in Recent work. */
import * as v from 'valibot';
import type { Message } from '#messages/message.ts';
import { isMessage, sayMessage } from '#messages/say.ts';
import type { LogChange, RunStatus } from '#shared/protocol.ts';
import { countChanges, fileOf, type Journal } from '#ui/connection/journal.ts';

/**
 * Describes one autosaved world. A stored format: version 1 lacks the optional fields, and entries of
 * later versions are left alone.
 */
export const EntrySchema = v.object({
  version: v.picklist([1, 2]),
  id: v.string(),
  world: v.string(),
  title: v.string(),
  /** The title as a message, if the page made it up. */
  titleMessage: v.optional(v.unknown()),
  edited: v.boolean(),
  fromFile: v.boolean(),
  /** The user gave it its title. */
  isNamed: v.optional(v.boolean()),
  /** It was open in another tab when this one took it, and has not been edited since. */
  isCopy: v.optional(v.boolean()),
  /** A game that has ended. */
  over: v.boolean(),
  tick: v.number(),
  savedAtMs: v.number(),
  byteLength: v.number(),
  /** How many changes to its log were stored together with this entry. Later ones are stored apart. */
  changeCount: v.optional(v.number()),
  /** Such as "12,000 cells". */
  size: v.optional(v.string()),
  sizeMessage: v.optional(v.unknown()),
  /** A `data:` address. */
  picture: v.optional(v.string()),
});

/** `hasAttachment` is found out as the entry is read. */
export type Entry = v.InferOutput<typeof EntrySchema> & { hasAttachment?: boolean };

/** One opened world, from the moment it opens until another takes its place. */
export type Work = Pick<
  Entry,
  | 'id'
  | 'world'
  | 'title'
  | 'titleMessage'
  | 'edited'
  | 'fromFile'
  | 'isNamed'
  | 'isCopy'
  | 'hasAttachment'
>;

/** What tells one piece of work from another at a glance. */
export type Preview = Pick<Entry, 'size' | 'sizeMessage' | 'picture'>;

/** A stored format: the preview of a world after `changeCount` changes. */
export const StoredPreviewSchema = v.pick(EntrySchema, [
  'id',
  'changeCount',
  'sizeMessage',
  'size',
  'picture',
]);

export type StoredPreview = v.InferOutput<typeof StoredPreviewSchema>;

/** A stored format. `number` counts the changes to one piece of work, from 0. */
export interface StoredChange {
  number: number;
  savedAtMs: number;
  change: LogChange;
}

export function titled(title: string | Message): Pick<Work, 'title' | 'titleMessage'> {
  return typeof title === 'string' ? { title } : { title: sayMessage(title), titleMessage: title };
}

/** Stored words may be in another language than the page's, so their message is said again. */
export function inPresentWords(stored: unknown, words: string): string {
  return isMessage(stored) ? sayMessage(stored) : words;
}

export function presentTitle(work: Pick<Work, 'title' | 'titleMessage'>): string {
  return inPresentWords(work.titleMessage, work.title);
}

export function renamed(entry: Entry, title: string): Entry {
  return { ...entry, title, titleMessage: undefined, isNamed: true };
}

/** The entry to store with this journal. A world that is only now opening has no status yet. */
export function entryFor(work: Work, journal: Journal, status?: RunStatus): Entry {
  return {
    ...work,
    version: 2,
    over: status?.activity === 'over',
    tick: status?.tick ?? 0,
    savedAtMs: Date.now(),
    byteLength: fileOf(journal.origin)?.length ?? 0,
    changeCount: countChanges(journal),
  };
}

/**
 * Whether it holds anything that the page could not make again: an edit, a file, a name or an
 * attachment. Recent work lists such work, and only the user removes it.
 */
export function holdsUserInput(work: Work): boolean {
  const { edited, fromFile, isNamed = false, hasAttachment = false, isCopy } = work;
  return !isCopy && (edited || fromFile || isNamed || hasAttachment);
}

/** The untouched samples and copies, except each world's latest, which a switch back to it opens. */
export function chooseEvictions(entries: readonly Entry[]): Entry[] {
  return entries
    .filter((entry) => !holdsUserInput(entry))
    .sort((a, b) => b.savedAtMs - a.savedAtMs)
    .filter((entry, _, spare) => entry !== spare.find(({ world }) => world === entry.world));
}

/** An entry as a later change has left it. Its own size and picture no longer hold. */
export function withLastChange(entry: Entry, last: StoredChange | undefined): Entry {
  if (!last || last.number < (entry.changeCount ?? 0)) return entry;
  const { number, savedAtMs, change } = last;
  const edit = { edited: true, isCopy: false, over: false, tick: change.tick, savedAtMs };
  const noPreview = { sizeMessage: undefined, size: undefined, picture: undefined };
  return { ...entry, ...edit, ...noPreview, changeCount: number + 1 };
}

/** Ignores an outdated preview: a picture from before the edits might get the work deleted as empty. */
export function withPreview(entry: Entry, preview: StoredPreview | undefined): Entry {
  return preview?.changeCount === entry.changeCount ? { ...entry, ...preview } : entry;
}
