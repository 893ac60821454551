import * as v from 'valibot';
import { MAX_KEPT_BYTES, MAX_KEPT_PER_WORLD } from '#shared/limits.ts';

/** Describes one autosaved session. A stored format: entries of other versions are left alone. */
export const EntrySchema = v.object({
  version: v.literal(1),
  id: v.string(),
  world: v.string(),
  title: v.string(),
  edited: v.boolean(),
  fromFile: v.boolean(),
  /** A game that has ended. */
  over: v.boolean(),
  tick: v.number(),
  savedAtMs: v.number(),
  byteLength: v.number(),
});

export type Entry = v.InferOutput<typeof EntrySchema>;

/** One opened world, from the moment it opens until another takes its place. */
export type Work = Pick<Entry, 'id' | 'world' | 'title' | 'edited' | 'fromFile'>;

/** Whether it was edited or came from a file. Anything else can be had again from the gallery. */
export function holdsUserInput({ edited, fromFile }: Work): boolean {
  return edited || fromFile;
}

/**
 * The entries to drop so that the store stays within its limits: untouched samples first, then
 * unedited files, then edited worlds, and the oldest of each first. Those in `spared` always stay,
 * and do not count toward the limits.
 */
export function chooseEvictions(entries: readonly Entry[], spared: ReadonlySet<string>): Entry[] {
  const worth = (entry: Entry): number => (entry.edited ? 2 : Number(entry.fromFile));
  const open = entries.filter(({ id }) => spared.has(id));
  const others = entries
    .filter(({ id }) => !spared.has(id))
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
