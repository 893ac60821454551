/**
 * Proves that a cell keeps its colour until the horizon, at whatever pace it and its neighbours go.
 * It counts those that are sure to stay in view and those that may come into it, and asks whether the
 * rule could fire for any choice of the latter.
 */
import { Courses, Leaf } from '../leaf';
import { cells, world } from '../memory-map';
import { Among, Nearby, findCellsEntering } from '../nearby';
import { beyondSquare, distances, spreadCourse } from '../quantise';
import { certainColour } from '../rules';
import { Box } from '../tree/box';
import { Column } from '../tree/column';
import { LEAF_SIZE } from '../tree/node';

/** A count is a byte. A vector has each lane's count of cells perhaps seen, and then of those surely. */
const MOST_COUNTED = 255;

/** Of the `watchers` in a leaf, those that keep their colour. All that they may see is in `view`. */
export function lanesKeepingColour(leaf: Leaf, watchers: i32, view: Box, nearby: Nearby): i32 {
  if (watchers === 0) return 0;
  nearby.own = nearby.previous = nearby.seen = i8x16.splat(0);

  // A jammed cell that can see only jammed ones sees what it did in the last tick, however close the call.
  let undisturbed = 0;
  let listed = 0;
  if (leaf.jammed !== 0) {
    listed = findCellsEntering(view, Among.unjammed, nearby);
    if (listed > MOST_COUNTED) return 0;
    if (listed > 0) count(leaf, nearby, listed);
    const seesOnlyJammed = i8x16.bitmask(i8x16.eq(nearby.seen, i8x16.splat(0)));
    if (!world.everyoneRecounts) undisturbed = watchers & leaf.jammed & seesOnlyJammed;
    if (undisturbed === watchers) return undisturbed;
  }
  const rest = findCellsEntering(view, leaf.jammed === 0 ? Among.all : Among.jammed, nearby);
  if (listed + rest > MOST_COUNTED) return undisturbed;
  count(leaf, nearby, rest);
  return undisturbed | certainLanes(leaf, watchers & ~undisturbed, nearby);
}

/** Adds the listed cells, of which there is at least one, to the counts. */
function count(leaf: Leaf, nearby: Nearby, listed: i32): void {
  const x = leaf.courses.x;
  const y = leaf.courses.y;
  const spanX = i16x8.abs(leaf.courses.runX);
  const spanY = i16x8.abs(leaf.courses.runY);
  const range = leaf.range;
  const colours = v128.load64_splat(cells.colour.addressOf(leaf.firstSlot));
  const previousColours = v128.and(i8x16.add(colours, i8x16.splat(3)), i8x16.splat(3));

  let own = nearby.own;
  let previous = nearby.previous;
  let seen = nearby.seen;
  let i = 0;
  do {
    const other = changetype<Courses>(nearby.cells[i]);
    const isSeen = perhapsAndSurely(
      distances(x, spreadCourse(other, offsetof<Courses>('x'))),
      distances(y, spreadCourse(other, offsetof<Courses>('y'))),
      i16x8.add(spanX, i16x8.abs(spreadCourse(other, offsetof<Courses>('runX')))),
      i16x8.add(spanY, i16x8.abs(spreadCourse(other, offsetof<Courses>('runY')))),
      range,
      spreadCourse(other, offsetof<Courses>('outerRadius')),
      spreadCourse(other, offsetof<Courses>('innerRadius')),
    );
    const colour = v128.load8_splat(changetype<usize>(other), offsetof<Courses>('colour'));
    own = i8x16.sub(own, v128.and(isSeen, i8x16.eq(colour, colours)));
    previous = i8x16.sub(previous, v128.and(isSeen, i8x16.eq(colour, previousColours)));
    seen = i8x16.sub(seen, isSeen);
  } while (++i < listed);
  nearby.own = own;
  nearby.previous = previous;
  nearby.seen = seen;
}

function perhapsAndSurely(
  dx: v128,
  dy: v128,
  playX: v128,
  playY: v128,
  range: v128,
  outerRadius: v128,
  innerRadius: v128,
): v128 {
  const nearest = i16x8.max_s(i16x8.sub(dx, playX), i16x8.sub(dy, playY));
  const furthest = beyondSquare(i16x8.add_sat_s(dx, playX), i16x8.add_sat_s(dy, playY), range);
  const perhaps = i16x8.lt_s(nearest, i16x8.add(range, outerRadius));
  return i8x16.narrow_i16x8_s(perhaps, i16x8.lt_s(furthest, innerRadius));
}

function certainLanes(leaf: Leaf, lanes: i32, nearby: Nearby): i32 {
  // Each cell was counted among its own.
  const zero = i16x8.splat(0);
  const playX = i16x8.shl(i16x8.abs(leaf.courses.runX), 1);
  const playY = i16x8.shl(i16x8.abs(leaf.courses.runY), 1);
  const itself = perhapsAndSurely(
    zero,
    zero,
    playX,
    playY,
    leaf.range,
    leaf.outerRadius,
    leaf.innerRadius,
  );
  nearby.own = i8x16.add(nearby.own, itself);
  nearby.seen = i8x16.add(nearby.seen, itself);

  const own = countsAt(nearby, offsetof<Nearby>('own'));
  const previous = countsAt(nearby, offsetof<Nearby>('previous'));
  const seen = countsAt(nearby, offsetof<Nearby>('seen'));
  let certain = 0;
  for (; lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const sure = LEAF_SIZE + lane;
    const colour = i32(cells.colour[leaf.firstSlot + lane]);
    const outcome = certainColour(
      colour,
      own[sure],
      previous[sure],
      seen[sure],
      i32(own[lane]) - own[sure],
      i32(previous[lane]) - previous[sure],
      i32(seen[lane]) - seen[sure],
    );
    certain |= i32(outcome === colour) << lane;
  }
  return certain;
}

function countsAt(nearby: Nearby, field: usize): Column<u8> {
  return changetype<Column<u8>>(changetype<usize>(nearby) + field);
}
