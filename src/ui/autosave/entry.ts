import * as v from 'valibot';
import { MAX_KEPT_BYTES, MAX_KEPT_PER_WORLD } from '#shared/limits.ts';

/**
 * Describes one autosaved world. A stored format: version 1 lacks the optional fields, and entries of
 * later versions are left alone.
 */
export const EntrySchema = v.object({
  version: v.picklist([1, 2]),
  id: v.string(),
  world: v.string(),
  title: v.string(),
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
  /** A `data:` address. */
  picture: v.optional(v.string()),
});

export type Entry = v.InferOutput<typeof EntrySchema>;

/** One opened world, from the moment it opens until another takes its place. */
export type Work = Pick<
  Entry,
  'id' | 'world' | 'title' | 'edited' | 'fromFile' | 'isNamed' | 'isCopy'
>;

/** What tells one piece of work from another at a glance. */
export type Preview = Pick<Entry, 'size' | 'picture'>;

/** Whether it was edited or came from a file. Anything else can be had again from where it came. */
export function holdsUserInput({ edited, fromFile, isCopy }: Work): boolean {
  return !isCopy && (edited || fromFile);
}

/**
 * The entries to drop so that the store stays within its limits: untouched samples and copies first,
 * then unedited files, then edited worlds, and the oldest of each first. Named
 * ones and those in `spared` always stay, and do not count toward the limits.
 */
export function chooseEvictions(entries: readonly Entry[], spared: ReadonlySet<string>): Entry[] {
  const isLatest = ({ world, savedAtMs }: Entry): boolean =>
    entries.every((other) => other.world !== world || other.savedAtMs <= savedAtMs);
  // A world's latest is what a switch back to it opens. If edited, it is first in line anyway.
  const open = entries.filter((one) => spared.has(one.id) || (!one.edited && isLatest(one)));
  const others = entries
    .filter((one) => !open.includes(one) && !one.isNamed)
    .sort((a, b) => worth(b) - worth(a) || b.savedAtMs - a.savedAtMs);

  const kept: Entry[] = [];
  const evicted: Entry[] = [];
  for (const entry of others) {
    const isSibling = ({ world }: Entry): boolean => world === entry.world;
    const bytes = kept.reduce((sum, { byteLength }) => sum + byteLength, entry.byteLength);
    // One untouched sample a world is enough to come back to it from another world.
    const isSpareSample =
      !holdsUserInput(entry) &&
      [...open, ...kept].some((other) => isSibling(other) && !holdsUserInput(other));
    const fits = kept.filter(isSibling).length < MAX_KEPT_PER_WORLD && bytes <= MAX_KEPT_BYTES;
    (fits && !isSpareSample ? kept : evicted).push(entry);
  }
  return evicted;
}

function worth(entry: Entry): number {
  if (!holdsUserInput(entry)) return 0;
  return entry.edited ? 2 : 1;
}
