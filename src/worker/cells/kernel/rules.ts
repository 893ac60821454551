/** The rules of Cell Life, as in docs/rules.md. Every result in the engine comes through here. */
import { EPSILON } from '#shared/cells/constants.ts';
import { world } from './memory-map';

/** Red and green, colours 0 and 1, move on axis 1, which is y. Blue and yellow move on x. */
export function axisOf(colour: i32): i32 {
  return (colour >> 1) ^ 1;
}

/** +1 for red and yellow, -1 for green and blue. */
export function signOf(colour: i32): i32 {
  return 1 - ((colour + 1) & 2);
}

/** For eight colours in 16 bits each: the heading's part on one axis, which is +1, 0 or -1. */
export function forwardX(colours: v128): v128 {
  return i16x8.sub(i16x8.eq(colours, i16x8.splat(2)), i16x8.eq(colours, i16x8.splat(3)));
}

export function forwardY(colours: v128): v128 {
  return i16x8.sub(i16x8.eq(colours, i16x8.splat(1)), i16x8.eq(colours, i16x8.splat(0)));
}

export function gapToWall(colour: i32, along: f64, radius: f64): f64 {
  const size = axisOf(colour) === 1 ? world.height : world.width;
  return signOf(colour) > 0 ? size - radius - along : along - radius;
}

/** How far a disc can slide before it touches another; Infinity when their paths miss, or for NaN. */
export function gapToContact(ahead: f64, side: f64, reach: f64): f64 {
  const isInPath = ahead > 0 && side < reach - EPSILON;
  return isInPath ? ahead - sqrt(reach * reach - side * side) : Infinity;
}

export function destination(along: f64, sign: f64, travel: f64): f64 {
  return travel > 0 ? along + sign * travel : along;
}

/** `max(value, 0)`, to the bit, without a branch. */
export function positivePart(value: f64): f64 {
  return (value + abs(value)) * 0.5;
}

/**
 * For two discs at once: whether each, at its offset, meets the square of half-side `range`.
 * Returns a bit for each, which is 0 for NaN.
 */
export function seesPair(offsetX: v128, offsetY: v128, range: v128, radius: v128): i32 {
  const zero = f64x2.splat(0);
  const dx = f64x2.pmax(f64x2.sub(f64x2.abs(offsetX), range), zero);
  const dy = f64x2.pmax(f64x2.sub(f64x2.abs(offsetY), range), zero);
  const reach = f64x2.add(radius, f64x2.splat(EPSILON));
  const squared = f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
  return i64x2.bitmask(f64x2.le(squared, f64x2.mul(reach, reach)));
}

export function sees(offsetX: f64, offsetY: f64, range: f64, radius: f64): bool {
  const x = f64x2.splat(offsetX);
  return seesPair(x, f64x2.splat(offsetY), f64x2.splat(range), f64x2.splat(radius)) !== 0;
}

export function overlaps(offsetX: f64, offsetY: f64, reach: f64): bool {
  return sqrt(offsetX * offsetX + offsetY * offsetY) < reach - EPSILON;
}

export function nextOf(colour: i32): i32 {
  return (colour + 1) & 3;
}

export function previousOf(colour: i32): i32 {
  return (colour + 3) & 3;
}

function isCrowded(own: i32, seen: i32): bool {
  return own >= world.ownAtLeast && 100 * own > world.ownOverPercent * seen;
}

function isPresent(previous: i32): bool {
  return previous >= world.previousAtLeast;
}

function isRare(previous: i32, seen: i32): bool {
  return 100 * previous < world.previousUnderPercent * seen;
}

/**
 * The recolouring rule, from how many others a cell sees: of its own colour, the previous, and all.
 */
export function colourAfter(colour: i32, own: i32, previous: i32, seen: i32): i32 {
  if (isCrowded(own, seen)) return nextOf(colour);
  return isRare(previous, seen) && isPresent(previous) ? previousOf(colour) : colour;
}

// Two bounds let counting stop early. ../engine/rules.test.ts holds both to `colourAfter`.

/**
 * Seeing this many of its own colour gives a cell the next colour, even if it also sees all of the
 * `strangers` that it might. It is `NEVER_ENOUGH` if no number does.
 */
export function ownSureToCrowd(strangers: i32): i32 {
  const percent = world.ownOverPercent;
  if (percent === 100) return NEVER_ENOUGH;
  return max(world.ownAtLeast, (percent * strangers) / (100 - percent) + 1);
}

export const NEVER_ENOUGH = i32.MAX_VALUE;
export const UNDECIDED = -1;

/**
 * What `colourAfter` gives whichever of the unsure cells turn out to be in view, or else `UNDECIDED`.
 * With no unsure cell it is never undecided.
 */
export function certainColour(
  colour: i32,
  own: i32,
  previous: i32,
  seen: i32,
  unsureOwn: i32,
  unsurePrevious: i32,
  unsure: i32,
): i32 {
  // Each condition is tried at its worst, and then at its best.
  if (isCrowded(own, seen + unsure - unsureOwn)) return nextOf(colour);
  if (isCrowded(own + unsureOwn, seen + unsureOwn)) return UNDECIDED;

  const mostPrevious = previous + unsurePrevious;
  if (isPresent(previous) && isRare(mostPrevious, seen + unsurePrevious)) return previousOf(colour);
  const fewestPresent = max(previous, world.previousAtLeast);
  const mostWithThose = seen + unsure - mostPrevious + fewestPresent;
  const couldBeRare = isPresent(mostPrevious) && isRare(fewestPresent, mostWithThose);
  return couldBeRare ? UNDECIDED : colour;
}
