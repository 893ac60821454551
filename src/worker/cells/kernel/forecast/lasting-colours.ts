/**
 * Proves that a cell keeps its colour until the horizon, at whatever pace it and its neighbours go.
 * It counts those that are sure to stay in view and those that may come into it, and asks whether the
 * rule could fire for any choice of the latter.
 */
import { Paths, Leaf } from '../leaf';
import { cells, listOf, world } from '../memory-map';
import { coloursFromCounts } from '../near-sight';
import { Among, findCellsEntering } from '../nearby';
import { viewFrom } from '../neighbour-lists';
import { beyondRange, beyondSquare, spreadPath } from '../quantise';
import { Nearby } from '../scratch';

/** A count is a byte. A vector has each lane's count of cells perhaps seen, and then of those surely. */
const MOST_COUNTED = 255;

/** Of the `watchers` in a leaf, those that keep their colour. */
export function lanesKeepingColour(leaf: Leaf, watchers: i32, nearby: Nearby): i32 {
  if (watchers === 0) return 0;
  const view = viewFrom(leaf, watchers);
  const leaves = i32(listOf(leaf).length);
  nearby.surely.clear();
  nearby.perhaps.clear();

  // A jammed cell that can see only jammed ones sees what it did in the last tick, however close the call.
  let undisturbed = 0;
  if (leaf.jammed !== 0) {
    const loose = findCellsEntering(leaf, view, leaves, Among.unjammed, nearby);
    // Nothing is known of an erratic cell's colour.
    if (loose > MOST_COUNTED || nearby.hasErraticCell) return 0;
    if (loose > 0) count(leaf, nearby, loose);
    const seesOnlyJammed = i16x8.bitmask(i16x8.eq(nearby.perhaps.seen, i16x8.splat(0)));
    if (!world.everyoneRecounts) undisturbed = watchers & leaf.jammed & seesOnlyJammed;
    if (undisturbed === watchers) return undisturbed;
  }
  const among = leaf.jammed === 0 ? Among.all : Among.jammed;
  const rest = findCellsEntering(leaf, view, leaves, among, nearby);
  if (rest > MOST_COUNTED || nearby.hasErraticCell) return undisturbed;
  count(leaf, nearby, rest);
  return undisturbed | (watchers & certainLanes(leaf, nearby));
}

/** Adds the listed cells, of which there is at least one, to the counts. */
function count(leaf: Leaf, nearby: Nearby, listed: i32): void {
  const x = leaf.paths.x;
  const y = leaf.paths.y;
  const spanX = i16x8.abs(leaf.paths.runX);
  const spanY = i16x8.abs(leaf.paths.runY);
  const range = leaf.range;
  const colours = v128.load64_splat(cells.colour.addressOf(leaf.firstPlace));
  const previousColours = v128.and(i8x16.add(colours, i8x16.splat(3)), i8x16.splat(3));

  let own = i8x16.splat(0);
  let previous = own;
  let seen = own;
  let i = 0;
  do {
    const other = changetype<Paths>(nearby.cells[i]);
    const isSeen = perhapsAndSurely(
      beyondRange(x, spreadPath(other, offsetof<Paths>('x')), range),
      beyondRange(y, spreadPath(other, offsetof<Paths>('y')), range),
      i16x8.add(spanX, i16x8.abs(spreadPath(other, offsetof<Paths>('runX')))),
      i16x8.add(spanY, i16x8.abs(spreadPath(other, offsetof<Paths>('runY')))),
      spreadPath(other, offsetof<Paths>('outerRadius')),
      spreadPath(other, offsetof<Paths>('innerRadius')),
    );
    const colour = v128.load8_splat(changetype<usize>(other), offsetof<Paths>('colour'));
    own = i8x16.sub(own, v128.and(isSeen, i8x16.eq(colour, colours)));
    previous = i8x16.sub(previous, v128.and(isSeen, i8x16.eq(colour, previousColours)));
    seen = i8x16.sub(seen, isSeen);
  } while (++i < listed);
  nearby.perhaps.add(
    i16x8.extend_low_i8x16_u(own),
    i16x8.extend_low_i8x16_u(previous),
    i16x8.extend_low_i8x16_u(seen),
  );
  nearby.surely.add(
    i16x8.extend_high_i8x16_u(own),
    i16x8.extend_high_i8x16_u(previous),
    i16x8.extend_high_i8x16_u(seen),
  );
}

function perhapsAndSurely(
  beyondX: v128,
  beyondY: v128,
  playX: v128,
  playY: v128,
  outerRadius: v128,
  innerRadius: v128,
): v128 {
  const nearest = i16x8.max_s(i16x8.sub(beyondX, playX), i16x8.sub(beyondY, playY));
  const furthest = beyondSquare(i16x8.add_sat_s(beyondX, playX), i16x8.add_sat_s(beyondY, playY));
  const perhaps = i16x8.lt_s(nearest, outerRadius);
  return i8x16.narrow_i16x8_s(perhaps, i16x8.lt_s(furthest, innerRadius));
}

function certainLanes(leaf: Leaf, nearby: Nearby): i32 {
  // Each cell was counted among its own.
  const within = i16x8.neg(leaf.range);
  const playX = i16x8.shl(i16x8.abs(leaf.paths.runX), 1);
  const playY = i16x8.shl(i16x8.abs(leaf.paths.runY), 1);
  const itself = perhapsAndSurely(within, within, playX, playY, leaf.outerRadius, leaf.innerRadius);
  nearby.perhaps.addOwn(i16x8.extend_low_i8x16_s(itself));
  nearby.surely.addOwn(i16x8.extend_high_i8x16_s(itself));

  const colours = leaf.paths.colour;
  return i16x8.bitmask(
    i16x8.eq(coloursFromCounts(colours, nearby.surely, nearby.perhaps), colours),
  );
}
