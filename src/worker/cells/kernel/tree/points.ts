/** The points that a tree is built from. Building reorders them until each leaf's are adjacent. */
import { rows } from '../memory-map';
import { Box } from './box';
import { POINT_BYTES, Point } from './node';

function addressOf(position: i32): usize {
  return rows.points + usize(position) * POINT_BYTES;
}

export function pointAt(position: i32): Point {
  return changetype<Point>(addressOf(position));
}

/** Where in a point its `x` (axis 0) or `y` (axis 1) is. */
function offsetOf(axis: i32): usize {
  return offsetof<Point>('x') + usize(axis) * (offsetof<Point>('y') - offsetof<Point>('x'));
}

export function coordinateAt(position: i32, axis: i32): f32 {
  return load<f32>(addressOf(position) + offsetOf(axis));
}

export function boundsOf(first: i32, end: i32): Box {
  // From both ends at once, because each minimum has to wait for the one before.
  let least = f32x4.splat(Infinity);
  let most = f32x4.splat(-Infinity);
  for (let low = addressOf(first), high = addressOf(end - 1); low <= high; low += POINT_BYTES) {
    const pair = v128.load64_lane(
      high,
      v128.load64_zero(low, offsetof<Point>('x')),
      1,
      offsetof<Point>('x'),
    );
    least = f32x4.pmin(least, pair);
    most = f32x4.pmax(most, pair);
    high -= POINT_BYTES;
  }
  least = f32x4.pmin(least, f32x4.shuffle(least, least, 2, 3, 0, 1));
  most = f32x4.pmax(most, f32x4.shuffle(most, most, 2, 3, 0, 1));
  return f32x4.shuffle(least, f32x4.neg(most), 0, 1, 4, 5);
}

/**
 * Moves the points below `pivot` to the front, and returns where the rest begin. Every point is
 * swapped, needed or not, which is cheaper than a branch that cannot be predicted.
 */
export function partition(first: i32, end: i32, axis: i32, pivot: f32): i32 {
  const stop = addressOf(end);
  const offset = offsetOf(axis);
  let boundary = addressOf(first);
  for (let address = boundary; address < stop; address += POINT_BYTES) {
    const isBelow = load<f32>(address + offset) < pivot;
    const point = v128.load(address);
    v128.store(address, v128.load(boundary));
    v128.store(boundary, point);
    boundary += usize(isBelow) * POINT_BYTES;
  }
  return i32((boundary - rows.points) / POINT_BYTES);
}
