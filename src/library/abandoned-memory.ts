/**
 * Shared memories that have been left to the collector. It feels no pressure from them, and may not
 * run for as long as a sweep lasts, so once there are a few, worlds must reuse theirs.
 */
const MOST_ABANDONED_BYTES = 2 ** 28;

let abandonedBytes = 0;
const collected = new FinalizationRegistry<number>((bytes) => (abandonedBytes -= bytes));

export function noteAbandoned(memory: ArrayBufferLike): void {
  abandonedBytes += memory.byteLength;
  collected.register(memory, memory.byteLength);
}

export function isAnyAbandoned(): boolean {
  return abandonedBytes > 0;
}

export function mayAbandonMore(): boolean {
  return abandonedBytes < MOST_ABANDONED_BYTES;
}
