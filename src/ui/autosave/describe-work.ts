import type { RunStatus } from '#shared/protocol.ts';
import { countChanges, type Journal } from '#ui/connection/journal.ts';
import { fileOf } from '#ui/connection/origin-file.ts';
import type { Entry, Work } from './entry.ts';

/** The entry to store with this journal. A world that is only now opening has no status yet. */
export function describeWork(work: Work, journal: Journal, status?: RunStatus): Entry {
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
