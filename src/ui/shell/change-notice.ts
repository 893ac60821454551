import type { LogChange } from '#shared/protocol.ts';

/** What to tell the user of a change that does more to time than it shows. */
export function noticeOf(change: LogChange, shownTick: number | undefined): string | undefined {
  const { type, tick, lastTick } = change;
  if (type === 'edit') {
    return lastTick > tick ? 'The later ticks were set aside. Undo brings them back.' : undefined;
  }
  if (shownTick === undefined || tick === shownTick) return undefined;
  const where = `${tick < shownTick ? 'back' : 'forward'} to tick ${tick.toLocaleString('en')}`;
  return `${type === 'undo' ? 'Undo' : 'Redo'} went ${where}, where that edit was made.`;
}
