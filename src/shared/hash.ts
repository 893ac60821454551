import { STEP_BYTES, complete, type Steps } from './steps.ts';

const PRIME_1 = 0x9e3779b1 | 0;
const PRIME_2 = 0x85ebca77 | 0;
const PRIME_3 = 0xc2b2ae3d | 0;
const PRIME_4 = 0x27d4eb2f;
const PRIME_5 = 0x165667b1;

/** XXH32 with seed 0. It notices accidents, and is no defence against forgery. */
export function hashBytes(bytes: Uint8Array): number {
  return complete(hashInSteps(bytes));
}

export function* hashInSteps(bytes: Uint8Array): Steps<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const stripesEnd = bytes.length - (bytes.length % 16);
  const lanes = Int32Array.of(PRIME_1 + PRIME_2, PRIME_2, 0, -PRIME_1);
  for (let start = 0; start < stripesEnd; start += STEP_BYTES) {
    if (start > 0) yield;
    mixStripes(lanes, view, start, Math.min(start + STEP_BYTES, stripesEnd));
  }

  const [a, b, c, d] = lanes;
  const merged = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18);
  let hash = ((stripesEnd > 0 ? merged : PRIME_5) + bytes.length) | 0;
  let offset = stripesEnd;
  for (; offset + 4 <= bytes.length; offset += 4) {
    hash = Math.imul(rotate(hash + Math.imul(view.getInt32(offset, true), PRIME_3), 17), PRIME_4);
  }
  for (; offset < bytes.length; offset++) {
    hash = Math.imul(rotate(hash + Math.imul(bytes[offset], PRIME_5), 11), PRIME_1);
  }
  hash = Math.imul(hash ^ (hash >>> 15), PRIME_2);
  hash = Math.imul(hash ^ (hash >>> 13), PRIME_3);
  return (hash ^ (hash >>> 16)) >>> 0;
}

function mixStripes(lanes: Int32Array, view: DataView, start: number, end: number): void {
  let a = lanes[0];
  let b = lanes[1];
  let c = lanes[2];
  let d = lanes[3];
  for (let offset = start; offset < end; offset += 16) {
    a = mix(a, view.getInt32(offset, true));
    b = mix(b, view.getInt32(offset + 4, true));
    c = mix(c, view.getInt32(offset + 8, true));
    d = mix(d, view.getInt32(offset + 12, true));
  }
  lanes.set([a, b, c, d]);
}

function mix(lane: number, word: number): number {
  return Math.imul(rotate((lane + Math.imul(word, PRIME_2)) | 0, 13), PRIME_1);
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}
