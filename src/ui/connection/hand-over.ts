import { transfer } from 'comlink';
import { SLICE_BYTES, forEachSlice } from '#ui/kit/slices.ts';

/**
 * Readies an argument for the worker. Cloning a large file would freeze the page, so its bytes are
 * copied gently and the copy is transferred. They may be the argument itself, or its field `bytes`.
 */
export async function handOver<Value>(value: Value): Promise<Value | Uint8Array> {
  if (isLarge(value)) {
    const copy = await copyOf(value);
    return transfer(copy, [copy.buffer]);
  }
  if (typeof value === 'object' && value !== null && 'bytes' in value && isLarge(value.bytes)) {
    const bytes = await copyOf(value.bytes);
    return transfer({ ...value, bytes }, [bytes.buffer]);
  }
  return value;
}

function isLarge(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array && value.length > SLICE_BYTES;
}

async function copyOf(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(bytes.length);
  await forEachSlice(bytes, (slice, offset) => copy.set(slice, offset));
  return copy;
}
