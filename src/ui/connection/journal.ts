import type { LogChange, Origin } from '#shared/protocol.ts';

/** A world with all its edits: what it can be opened from, and every change to its log since. */
export interface Journal {
  origin: Origin;
  /** How many changes the origin already holds, which is the number of the first in `changes`. */
  changesBefore: number;
  changes: LogChange[];
}

export function journalOf(origin: Origin): Journal {
  return { origin, changesBefore: 0, changes: [] };
}

/** How many changes there have been in all. */
export function countChanges({ changesBefore, changes }: Journal): number {
  return changesBefore + changes.length;
}

/** Moves the journal's start to a save that holds its first `changeCount` changes. */
export function restartJournal(journal: Journal, origin: Origin, changeCount: number): void {
  journal.origin = origin;
  journal.changes = journal.changes.slice(changeCount - journal.changesBefore);
  journal.changesBefore = changeCount;
}

/** The file that an origin holds, if any: a session, or the field `bytes` of a setup. */
export function fileOf(origin: Origin): Uint8Array | undefined {
  if ('bytes' in origin) return origin.bytes;
  return holdsFile(origin.setup) ? origin.setup.bytes : undefined;
}

/** The same origin with other bytes in its file, if it holds one. */
export function withFile(origin: Origin, bytes: Uint8Array): Origin {
  if ('bytes' in origin) return { ...origin, bytes };
  return holdsFile(origin.setup) ? { ...origin, setup: { ...origin.setup, bytes } } : origin;
}

function holdsFile(setup: unknown): setup is { bytes: Uint8Array } {
  if (typeof setup !== 'object' || setup === null || !('bytes' in setup)) return false;
  return setup.bytes instanceof Uint8Array;
}
