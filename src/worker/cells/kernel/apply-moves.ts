/** Puts the cells where the commit sent them, and freezes their colours for recolouring. */
import { Leaf } from './leaf';
import { cells, coordinates, world } from './memory-map';
import { coarseCoordinates, hasLeftSkin, quantise } from './quantise';
import { axisOf } from './rules';
import { newlyColouredLanes } from './sleep';
import { LEAF_SIZE } from './tree/node';

export function applyMoves(leaf: Leaf): void {
  const moved = movedLanes(leaf);
  for (let lanes = moved; lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const slot = leaf.firstSlot + lane;
    const axis = axisOf(cells.colour[slot]);
    const to = cells.to[slot];
    coordinates(axis)[slot] = to;
    coarseCoordinates(leaf, axis)[lane] = u16(quantise(to));
  }
  if (moved !== 0) {
    if (!world.somethingChanged) world.somethingChanged = true;
    if (!world.anyCellLeftSkin && hasLeftSkin(leaf)) world.anyCellLeftSkin = true;
  }

  leaf.moved = u8(moved);
  leaf.newlyColoured = u8(newlyColouredLanes(leaf));
  leaf.changed = leaf.moved | leaf.newlyColoured;
  freezeColours(leaf);
}

function movedLanes(leaf: Leaf): i32 {
  let moved = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const from = cells.from.vectorAt(leaf.firstSlot + lane);
    const to = cells.to.vectorAt(leaf.firstSlot + lane);
    moved |= i64x2.bitmask(f64x2.ne(from, to)) << lane;
  }
  return moved & leaf.occupied;
}

function freezeColours(leaf: Leaf): void {
  // The eight colours twice over, so that one comparison finds two colours' masks.
  const colours = v128.load64_splat(cells.colour.addressOf(leaf.firstSlot));
  const redAndGreen = i8x16.eq(colours, i32x4(0, 0, 0x01010101, 0x01010101));
  const blueAndYellow = i8x16.eq(colours, i32x4(0x02020202, 0x02020202, 0x03030303, 0x03030303));
  const masks = i8x16.bitmask(redAndGreen) | (i8x16.bitmask(blueAndYellow) << 16);
  leaf.counts = i64x2.extract_lane(i16x8.extend_low_i8x16_u(i8x16.popcnt(i32x4.splat(masks))), 0);
  leaf.colours = masks;
}
