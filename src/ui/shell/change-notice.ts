import type { LogChange } from '#shared/protocol.ts';

/** What to tell the user of a change that does more to time than it shows. */
export function noticeOf(change: LogChange, fromTick: number): string | undefined {
  const { type, tick, lastTick } = change;
  if (type === 'edit') {
    return lastTick > tick ? 'The later ticks were set aside. Undo brings them back.' : undefined;
  }
  if (tick === fromTick) return undefined;
  const where = `${tick < fromTick ? 'back' : 'forward'} to tick ${tick.toLocaleString('en')}`;
  return `${type === 'undo' ? 'Undo' : 'Redo'} went ${where}, where that edit was made.`;
}
