/**
 * Puts the cells where they are going, two at a time, and freezes their colours for recolouring. A
 * position is worked out from `cells.from` and never from itself, so the pass can be run again.
 */
import { hasLeftSkin } from './paths';
import { Leaf } from './leaf';
import { cells, world } from './memory-map';
import { weightsOf } from './near-sight';
import { lanesAsVector, quantiseColumn, quantiseEight } from './quantise';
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
  const first = leaf.firstPlace;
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

/** Also ends the moves of the cells that coast, which were not planned, and notes who moves how far. */
function move(leaf: Leaf): void {
  const first = leaf.firstPlace;
  const from = cells.from.addressOf(first);
  const to = cells.to.addressOf(first);
  const x = cells.x.addressOf(first);
  const y = cells.y.addressOf(first);
  const pairs = colourPairs(first);
  const coasting = i32(leaf.coasting);
  const occupied = i32(leaf.occupied);
  const masks =
    movePair(from, to, x, y, 0, i32(pairs), coasting, occupied) |
    (movePair(from, to, x, y, 16, i32(pairs >> 16), coasting >> 2, occupied >> 2) << 2) |
    (movePair(from, to, x, y, 32, i32(pairs >> 32), coasting >> 4, occupied >> 4) << 4) |
    (movePair(from, to, x, y, 48, i32(pairs >> 48), coasting >> 6, occupied >> 6) << 6);
  const moved = masks & leaf.occupied;
  leaf.moved = u8(moved);
  leaf.steppedFully = u8((masks >> LEAF_SIZE) & moved);

  const along = quantiseColumn(cells.to, leaf);
  const vertical = moved & (leaf.lanesOf(0) | leaf.lanesOf(1));
  leaf.x = v128.bitselect(along, leaf.x, lanesAsVector(moved & ~vertical));
  leaf.y = v128.bitselect(along, leaf.y, lanesAsVector(vertical));
}

/** Returns which of the two have moved, and a byte higher, which have gone a full step. */
function movePair(
  from: usize,
  to: usize,
  x: usize,
  y: usize,
  offset: usize,
  colours: i32,
  coasting: i32,
  occupied: i32,
): i32 {
  const heading = headingOf(colours);
  const start = v128.load(from + offset);
  const fullStep = f64x2.add(start, heading.step);
  const end = v128.bitselect(fullStep, v128.load(to + offset), pairMask(coasting));
  const hasMoved = v128.and(f64x2.ne(start, end), pairMask(occupied));
  const onY = v128.and(hasMoved, heading.isVertical);
  v128.store(to + offset, end);
  v128.store(x + offset, v128.bitselect(end, v128.load(x + offset), v128.xor(hasMoved, onY)));
  v128.store(y + offset, v128.bitselect(end, v128.load(y + offset), onY));
  return i64x2.bitmask(hasMoved) | (i64x2.bitmask(f64x2.eq(fullStep, end)) << LEAF_SIZE);
}

export function freezeColours(leaf: Leaf): void {
  // The eight colours twice over, so that one comparison finds two colours' masks.
  const colours = v128.load64_splat(cells.colour.addressOf(leaf.firstPlace));
  const redAndGreen = i8x16.eq(colours, i32x4(0, 0, 0x01010101, 0x01010101));
  const blueAndYellow = i8x16.eq(colours, i32x4(0x02020202, 0x02020202, 0x03030303, 0x03030303));
  const masks = i8x16.bitmask(redAndGreen) | (i8x16.bitmask(blueAndYellow) << 16);
  leaf.colours = masks;
  leaf.weights = weightsOf(i16x8.extend_low_i8x16_u(colours));
}
