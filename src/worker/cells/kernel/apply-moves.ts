/**
 * Puts the cells where they are going, two at a time, and freezes their colours for recolouring. A place
 * is worked out from `cells.from` and never from itself, so the pass can be run again.
 */
import { hasLeftSkin } from './courses';
import { Leaf } from './leaf';
import { cells, world } from './memory-map';
import { lanesAsVector, quantiseEight } from './quantise';
import { forwardX } from './rules';
import { newlyColouredLanes } from './sleep';
import { colourPairs, headingOf, pairMask } from './tables';
import { ALL_LANES, LEAF_SIZE } from './tree/node';

export function applyMoves(leaf: Leaf): void {
  const newlyColoured = newlyColouredLanes(leaf);
  if (newlyColoured !== 0) freezeColours(leaf);

  if (leaf.coasting === ALL_LANES) coast(leaf);
  else if (leaf.jammed !== leaf.occupied) move(leaf);

  leaf.newlyColoured = u8(newlyColoured);
  if (leaf.moved === 0) return;
  if (!world.somethingChanged) world.somethingChanged = true;
  // No cell can outrun the skin before the forecast ends.
  if (world.horizon === 0 && !world.anyCellLeftSkin && hasLeftSkin(leaf)) {
    world.anyCellLeftSkin = true;
  }
}

/** `move` for a leaf whose cells all coast, as they did in the last tick. */
function coast(leaf: Leaf): void {
  const first = leaf.firstSlot;
  const from = cells.from.addressOf(first);
  const to = cells.to.addressOf(first);
  const x = cells.x.addressOf(first);
  const y = cells.y.addressOf(first);
  const pairs = colourPairs(first);
  const along = quantiseEight(
    coastPair(from, to, x, y, 0, i32(pairs)),
    coastPair(from, to, x, y, 16, i32(pairs >> 16)),
    coastPair(from, to, x, y, 32, i32(pairs >> 32)),
    coastPair(from, to, x, y, 48, i32(pairs >> 48)),
  );
  const isVertical = i16x8.eq(
    forwardX(v128.load8x8_u(cells.colour.addressOf(first))),
    i16x8.splat(0),
  );
  leaf.x = v128.bitselect(leaf.x, along, isVertical);
  leaf.y = v128.bitselect(along, leaf.y, isVertical);
}

function coastPair(from: usize, to: usize, x: usize, y: usize, offset: usize, colours: i32): v128 {
  const heading = headingOf(colours);
  const isVertical = heading.isVertical;
  const along = f64x2.add(v128.load(from + offset), heading.step);
  v128.store(to + offset, along);
  v128.store(x + offset, v128.bitselect(v128.load(x + offset), along, isVertical));
  v128.store(y + offset, v128.bitselect(along, v128.load(y + offset), isVertical));
  return along;
}

/** Ends the moves of the cells that coast, which were not planned, and notes who moves how far. */
function endMoves(leaf: Leaf): void {
  const first = leaf.firstSlot;
  const from = cells.from;
  const to = cells.to;
  const coasting = i32(leaf.coasting);
  const pairs = colourPairs(first);
  let moved = 0;
  let steppedFully = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const start = from.vectorAt(first + lane);
    const fullStep = f64x2.add(start, headingOf(i32(pairs >> (8 * lane))).step);
    const end = v128.bitselect(fullStep, to.vectorAt(first + lane), pairMask(coasting >> lane));
    v128.store(to.addressOf(first + lane), end);
    moved |= i64x2.bitmask(f64x2.ne(start, end)) << lane;
    steppedFully |= i64x2.bitmask(f64x2.eq(fullStep, end)) << lane;
  }
  moved &= leaf.occupied;
  leaf.moved = u8(moved);
  leaf.steppedFully = u8(steppedFully & moved);
}

function move(leaf: Leaf): void {
  endMoves(leaf);
  const moved = i32(leaf.moved);
  if (moved === 0) return;

  const first = leaf.firstSlot;
  const to = cells.to;
  const vertical = moved & (leaf.lanesOf(0) | leaf.lanesOf(1));
  const horizontal = moved & ~vertical;
  const x = cells.x;
  const y = cells.y;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const slot = first + lane;
    const end = to.vectorAt(slot);
    v128.store(
      x.addressOf(slot),
      v128.bitselect(end, x.vectorAt(slot), pairMask(horizontal >> lane)),
    );
    v128.store(
      y.addressOf(slot),
      v128.bitselect(end, y.vectorAt(slot), pairMask(vertical >> lane)),
    );
  }
  const along = quantiseEight(
    to.vectorAt(first),
    to.vectorAt(first + 2),
    to.vectorAt(first + 4),
    to.vectorAt(first + 6),
  );
  leaf.x = v128.bitselect(along, leaf.x, lanesAsVector(horizontal));
  leaf.y = v128.bitselect(along, leaf.y, lanesAsVector(vertical));
}

export function freezeColours(leaf: Leaf): void {
  // The eight colours twice over, so that one comparison finds two colours' masks.
  const colours = v128.load64_splat(cells.colour.addressOf(leaf.firstSlot));
  const redAndGreen = i8x16.eq(colours, i32x4(0, 0, 0x01010101, 0x01010101));
  const blueAndYellow = i8x16.eq(colours, i32x4(0x02020202, 0x02020202, 0x03030303, 0x03030303));
  const masks = i8x16.bitmask(redAndGreen) | (i8x16.bitmask(blueAndYellow) << 16);
  leaf.counts = i64x2.extract_lane(i16x8.extend_low_i8x16_u(i8x16.popcnt(i32x4.splat(masks))), 0);
  leaf.colours = masks;
}
