/**
 * Takes what is known of each cell across a rebuild, which gives it a new slot. So cells can go on
 * sleeping, proofs can stand, and a forecast can be made at once.
 */
import { Leaf } from './leaf';
import { cells, rows } from './memory-map';
import { newlyColouredLanes, stillLanes } from './sleep';
import { EARLIER, blockerOf, setBlocker } from './sweep';

/** A cell's bits of eight masks, in this order, are its byte of `rows.known`. */
enum Mask {
  moved,
  steppedFully,
  recoloured,
  steady,
  erratic,
  jammed,
  coasting,
  keepingColour,
}

export function saveKnowledge(leaf: Leaf): void {
  const known = transposed(
    byteAt(leaf.moved, Mask.moved) |
      byteAt(leaf.steppedFully, Mask.steppedFully) |
      byteAt(newlyColouredLanes(leaf), Mask.recoloured) |
      byteAt(leaf.steady, Mask.steady) |
      byteAt(leaf.erratic, Mask.erratic) |
      byteAt(leaf.jammed, Mask.jammed) |
      byteAt(leaf.coasting, Mask.coasting) |
      byteAt(leaf.keepingColour, Mask.keepingColour),
  );
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    rows.known[cells.id[leaf.firstSlot + ctz(lanes)]] = byteOf(known, ctz(lanes));
  }
  for (let lanes = stillLanes(leaf); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    const blocker = blockerOf(slot);
    rows.blocker[cells.id[slot]] = blocker < 0 ? blocker : cells.id[blocker & ~EARLIER];
  }
}

/** Every cell must have its new slot. A world that was just loaded is all awake, so none of it counts. */
export function restoreKnowledge(leaf: Leaf): void {
  let known: u64 = 0;
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    known |= byteAt(rows.known[cells.id[leaf.firstSlot + ctz(lanes)]], ctz(lanes));
  }
  const masks = transposed(known);
  leaf.moved = byteOf(masks, Mask.moved);
  leaf.steppedFully = byteOf(masks, Mask.steppedFully);
  leaf.recoloured = byteOf(masks, Mask.recoloured);
  leaf.steady = byteOf(masks, Mask.steady);
  leaf.erratic = byteOf(masks, Mask.erratic);
  leaf.jammed = byteOf(masks, Mask.jammed);
  leaf.coasting = byteOf(masks, Mask.coasting);
  leaf.keepingColour = byteOf(masks, Mask.keepingColour);
  leaf.isAwake = false;

  for (let lanes = stillLanes(leaf); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    const id = cells.id[slot];
    const blocker = rows.blocker[id];
    setBlocker(slot, blocker < 0 ? blocker : rows.slot[blocker] + EARLIER * i32(blocker < id));
  }
}

function byteAt(byte: i32, position: i32): u64 {
  return u64(byte) << (8 * position);
}

function byteOf(bytes: u64, position: i32): u8 {
  return u8(bytes >> (8 * position));
}

/** Bit `i` of byte `j` becomes bit `j` of byte `i`. */
function transposed(bytes: u64): u64 {
  let result: u64 = 0;
  let shifted = i64x2.splat(bytes);
  for (let bit = 0; bit < 8; bit++) {
    result = (result << 8) | u64(i8x16.bitmask(shifted) & 0xff);
    shifted = i8x16.add(shifted, shifted);
  }
  return result;
}
