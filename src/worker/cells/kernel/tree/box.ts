/**
 * A box is one vector of four 32-bit floats: minX, minY, -maxX, -maxY. With the maxima negated,
 * union is a lane-wise minimum and containment is a lane-wise comparison.
 *
 * Boxes only ever rule cells out or count them wholesale, so each is rounded to the safe side.
 */
export type Box = v128;

/** More than the rounding error of any 64-bit expression in the rules, at the largest lengths. */
export const SLACK: f64 = 1e-5;

export function emptyBox(): Box {
  return f32x4.splat(Infinity);
}

export function endlessBox(): Box {
  return f32x4.splat(-Infinity);
}

function nearestBox(minX: f64, minY: f64, maxX: f64, maxY: f64): Box {
  const box = f32x4(f32(minX), f32(minY), f32(-maxX), f32(-maxY));
  return f32x4.pmax(box, f32x4.splat(-1e30));
}

/** A few rounding errors (ULPs) of each side, plus the slack. */
function margin(box: Box): v128 {
  return f32x4.add(f32x4.mul(f32x4.abs(box), f32x4.splat(3e-7)), f32x4.splat(f32(SLACK)));
}

/** A box that certainly covers these bounds. */
export function boxAround(minX: f64, minY: f64, maxX: f64, maxY: f64): Box {
  const box = nearestBox(minX, minY, maxX, maxY);
  return f32x4.sub(box, margin(box));
}

export function squareAround(x: f64, y: f64, halfSide: f64): Box {
  return boxAround(x - halfSide, y - halfSide, x + halfSide, y + halfSide);
}

/** A box that certainly lies within this square. */
export function squareWithin(x: f64, y: f64, halfSide: f64): Box {
  const box = nearestBox(x - halfSide, y - halfSide, x + halfSide, y + halfSide);
  return f32x4.add(box, margin(box));
}

export function grown(box: Box, by: f64): Box {
  const wider = f32x4.sub(box, f32x4.splat(f32(by * (1 + 2e-7))));
  return f32x4.sub(wider, f32x4.pmin(margin(wider), f32x4.splat(1e30)));
}

export function union(a: Box, b: Box): Box {
  return f32x4.pmin(a, b);
}

export function contains(outer: Box, inner: Box): bool {
  return !v128.any_true(f32x4.lt(inner, outer));
}

export function meets(a: Box, b: Box): bool {
  const farSides = f32x4.neg(f32x4.shuffle(b, b, 2, 3, 0, 1));
  return i32x4.bitmask(f32x4.lt(farSides, a)) === 0;
}

export function minX(box: Box): f64 {
  return f32x4.extract_lane(box, 0);
}

export function minY(box: Box): f64 {
  return f32x4.extract_lane(box, 1);
}

export function maxX(box: Box): f64 {
  return -f32x4.extract_lane(box, 2);
}

export function maxY(box: Box): f64 {
  return -f32x4.extract_lane(box, 3);
}

export function width(box: Box): f64 {
  return maxX(box) - minX(box);
}

export function height(box: Box): f64 {
  return maxY(box) - minY(box);
}

export function longerSide(box: Box): f64 {
  return max(width(box), height(box));
}

/** The part of a box below `at` on an axis (0 for x, 1 for y). */
export function partBelow(box: Box, axis: i32, at: f32): Box {
  return axis === 0 ? f32x4.replace_lane(box, 2, -at) : f32x4.replace_lane(box, 3, -at);
}

export function partAbove(box: Box, axis: i32, at: f32): Box {
  return axis === 0 ? f32x4.replace_lane(box, 0, at) : f32x4.replace_lane(box, 1, at);
}
