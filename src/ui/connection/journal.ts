import type { LogChange, Origin } from '#shared/protocol.ts';

/** A world with all its edits: what it can be opened from, and every change to its log since. */
export interface Journal {
  readonly origin: Origin;
  /** How many changes the origin already holds, which is the number of the first in `changes`. */
  readonly changesBefore: number;
  readonly changes: readonly LogChange[];
}

/** The open world's journal, so that neither a worker's death nor the page's loses an edit. */
export class LiveJournal implements Journal {
  origin: Origin;
  changesBefore: number;
  changes: LogChange[];

  constructor({ origin, changesBefore, changes }: Journal) {
    this.origin = origin;
    this.changesBefore = changesBefore;
    this.changes = [...changes];
  }

  note(change: LogChange): void {
    this.changes.push(change);
  }

  /** Takes a save that holds the first `changeCount` changes as the new origin. */
  restartFrom(bytes: Uint8Array, changeCount: number): void {
    this.origin = { fileName: 'The last save', bytes };
    this.changes = this.changes.slice(changeCount - this.changesBefore);
    this.changesBefore = changeCount;
  }
}

export function journalOf(origin: Origin): Journal {
  return { origin, changesBefore: 0, changes: [] };
}

/** How many changes there have been in all. */
export function countChanges({ changesBefore, changes }: Journal): number {
  return changesBefore + changes.length;
}
