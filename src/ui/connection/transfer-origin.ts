import { transfer } from 'comlink';
import type { Origin } from '#shared/protocol.ts';
import { SLICE_BYTES, forEachSlice } from '#ui/kit/slices.ts';
import { fileOf, withFile } from './origin-file.ts';

/**
 * Readies an origin for the worker. Cloning a large file would freeze the page, so its bytes are
 * copied in slices, and the copy is transferred.
 */
export async function transferOrigin(origin: Origin): Promise<Origin> {
  const file = fileOf(origin);
  if (!file || file.length <= SLICE_BYTES) return origin;
  const copy = new Uint8Array(file.length);
  await forEachSlice(file, (slice, offset) => copy.set(slice, offset));
  return transfer(withFile(origin, copy), [copy.buffer]);
}
