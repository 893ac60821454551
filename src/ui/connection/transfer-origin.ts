import { transfer } from 'comlink';
import type { Origin } from '#shared/protocol.ts';
import { SLICE_BYTES, forEachSlice } from '#ui/kit/slices.ts';

/**
 * Readies an origin for the worker. Cloning a large file would freeze the page, so its bytes are
 * copied in slices, and the copy is transferred. A setup holds a file in its field `bytes`.
 */
export async function transferOrigin(origin: Origin): Promise<Origin> {
  if (hasLargeFile(origin)) {
    const bytes = await copyOf(origin.bytes);
    return transfer({ ...origin, bytes }, [bytes.buffer]);
  }
  if ('setup' in origin && hasLargeFile(origin.setup)) {
    const bytes = await copyOf(origin.setup.bytes);
    return transfer({ ...origin, setup: { ...origin.setup, bytes } }, [bytes.buffer]);
  }
  return origin;
}

function hasLargeFile(value: unknown): value is { bytes: Uint8Array } {
  if (typeof value !== 'object' || value === null || !('bytes' in value)) return false;
  return value.bytes instanceof Uint8Array && value.bytes.length > SLICE_BYTES;
}

async function copyOf(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(bytes.length);
  await forEachSlice(bytes, (slice, offset) => copy.set(slice, offset));
  return copy;
}
