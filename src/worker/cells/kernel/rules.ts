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

// Whether a neighbour is in the way cannot be predicted. V8 chooses between two floats with a branch,
// and between two vectors without, so the next three functions choose between vectors.

/** How far a disc can slide before it touches another; Infinity when their paths miss, or for NaN. */
export function gapToContact(ahead: f64, side: f64, reach: f64): f64 {
  const isInPath = v128.and(isBelow(0, ahead), isBelow(side, reach - EPSILON));
  return choose(isInPath, ahead - sqrt(reach * reach - side * side), Infinity);
}

export function destination(along: f64, sign: f64, travel: f64): f64 {
  return choose(isBelow(0, travel), along + sign * travel, along);
}

/** Of two destinations, the one that a cell with this `sign` comes to first. */
export function nearerOf(planned: f64, other: f64, sign: f64): f64 {
  return choose(isBelow(sign * other, sign * planned), other, planned);
}

function isBelow(a: f64, b: f64): v128 {
  return f64x2.lt(f64x2.splat(a), f64x2.splat(b));
}

function choose(condition: v128, ifSo: f64, ifNot: f64): f64 {
  return f64x2.extract_lane(v128.bitselect(f64x2.splat(ifSo), f64x2.splat(ifNot), condition), 0);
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

export function previousOf(colour: i32): i32 {
  return (colour + 3) & 3;
}

// The rule's three conditions, for a vector of cells. `T` must hold a hundred times any count.

function isCrowded<T>(own: v128, seen: v128): v128 {
  const isEnough = v128.ge<T>(own, inLanes<T>(world.ownAtLeast));
  return v128.and(isEnough, v128.gt<T>(times<T>(100, own), times<T>(world.ownOverPercent, seen)));
}

function isPresent<T>(previous: v128): v128 {
  return v128.ge<T>(previous, inLanes<T>(world.previousAtLeast));
}

function isRare<T>(previous: v128, seen: v128): v128 {
  return v128.lt<T>(times<T>(100, previous), times<T>(world.previousUnderPercent, seen));
}

function times<T>(factor: i32, counts: v128): v128 {
  return v128.mul<T>(inLanes<T>(factor), counts);
}

/** A number too large for a lane is more than any count, and so is the lane's largest. */
function inLanes<T>(value: i32): v128 {
  return sizeof<T>() === sizeof<u16>() ? i16x8.splat(i16(min(value, 0xffff))) : i32x4.splat(value);
}

export const UNDECIDED = -1;

/**
 * The recolouring rule, for a vector of cells, on counts that may be incomplete, so that counting
 * can stop early. `own`, `previous` and `seen` count the others that each surely sees: of its own
 * colour, of the previous colour, and in all. The `unsure` counts are of those that it may see.
 * Returns the new colour if that is the same whichever of those it sees, and otherwise `UNDECIDED`.
 */
export function certainColours<T>(
  colour: v128,
  own: v128,
  previous: v128,
  seen: v128,
  unsureOwn: v128,
  unsurePrevious: v128,
  unsure: v128,
): v128 {
  // Each half of the rule is tested twice: does it surely fire, and could it?
  const mostSeen = v128.add<T>(seen, unsure);
  const goesOn = isCrowded<T>(own, v128.sub<T>(mostSeen, unsureOwn));
  const mayGoOn = isCrowded<T>(v128.add<T>(own, unsureOwn), v128.add<T>(seen, unsureOwn));

  const mostPrevious = v128.add<T>(previous, unsurePrevious);
  const staysRare = isRare<T>(mostPrevious, v128.add<T>(seen, unsurePrevious));
  const goesBack = v128.and(isPresent<T>(previous), staysRare);
  const fewestPresent = v128.max<T>(previous, inLanes<T>(world.previousAtLeast));
  const mostWithThose = v128.add<T>(v128.sub<T>(mostSeen, mostPrevious), fewestPresent);
  const mayGoBack = v128.and(isPresent<T>(mostPrevious), isRare<T>(fewestPresent, mostWithThose));

  // A true condition is -1 in its lane, so subtracting it gives the next colour.
  const turned = v128.add<T>(v128.sub<T>(colour, goesOn), v128.andnot(goesBack, goesOn));
  const isUndecided = v128.andnot(v128.or(mayGoOn, v128.andnot(mayGoBack, goesBack)), goesOn);
  return v128.or(v128.and(turned, inLanes<T>(3)), isUndecided);
}

/** The same, for one cell. */
export function certainColour(
  colour: i32,
  own: i32,
  previous: i32,
  seen: i32,
  unsureOwn: i32,
  unsurePrevious: i32,
  unsure: i32,
): i32 {
  const colours = certainColours<i32>(
    i32x4.splat(colour),
    i32x4.splat(own),
    i32x4.splat(previous),
    i32x4.splat(seen),
    i32x4.splat(unsureOwn),
    i32x4.splat(unsurePrevious),
    i32x4.splat(unsure),
  );
  return i32x4.extract_lane(colours, 0);
}

/** For counts that are exact. */
export function colourAfter(colour: i32, own: i32, previous: i32, seen: i32): i32 {
  return certainColour(colour, own, previous, seen, 0, 0, 0);
}
