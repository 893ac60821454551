/** Polls some of the leaves, for the engine to judge whether a forecast pays. It affects no result. */
import { Leaf } from './leaf';
import { leafAt, world } from './memory-map';
import { nearSightedLanes } from './neighbour-lists';
import { LEAF_SIZE } from './tree/node';

export enum Lanes {
  /** They took a full step, and kept their colour. */
  travelling,
  /** They are near-sighted, took a full step or none, and nothing around them changed colour. */
  calm,
  /** They are taken for erratic, but nothing in their leaf changed colour. */
  calmedDown,
  erratic,
  coasting,
  jammed,
  keepingColour,
}

/** One leaf from each of `samples` equal runs. Not the first, which is at a corner of its subtree. */
export function sampledLeaf(sample: i32, samples: i32): i32 {
  const fraction = f64((sample * 0x9e37) & 0xffff) / 0x10000;
  return i32(((sample + fraction) * world.leafCount) / samples);
}

/** The share of lanes that are of a kind, in up to `samples` leaves from all over the world. */
export function shareOfLanes(kind: Lanes, samples: i32): f64 {
  samples = min(samples, world.leafCount);
  let count = 0;
  for (let i = 0; i < samples; i++) {
    const leaf = leafAt(sampledLeaf(i, samples));
    count += popcnt(lanesOfKind(leaf, kind) & leaf.occupied);
  }
  return f64(count) / (samples * LEAF_SIZE);
}

function lanesOfKind(leaf: Leaf, kind: Lanes): i32 {
  if (kind === Lanes.travelling) return leaf.steppedFully & ~i32(leaf.recoloured);
  if (kind === Lanes.calm)
    return isCalmAround(leaf) ? (leaf.steppedFully | ~i32(leaf.moved)) & nearSightedLanes(leaf) : 0;
  if (kind === Lanes.calmedDown) return leaf.recoloured === 0 ? leaf.erratic : 0;
  if (kind === Lanes.erratic) return leaf.erratic;
  if (kind === Lanes.coasting) return leaf.coasting;
  return kind === Lanes.jammed ? leaf.jammed : leaf.keepingColour;
}

/** A turn takes back the proofs of the leaves around it. Those with the next numbers stand for them. */
function isCalmAround(leaf: Leaf): bool {
  const first = leaf.firstPlace / LEAF_SIZE;
  let turned = 0;
  for (let number = first; number < min(first + 4, world.leafCount); number++) {
    turned |= leafAt(number).recoloured;
  }
  return turned === 0;
}
