/**
 * Proves that a cell can take a full step in every tick until the horizon.
 *
 * Two cells cannot touch if, on some axis, their centres stay further apart than their radii reach.
 * Four axes are tried: x, y and the two diagonals. Steady cells that cross keep their distance on one
 * diagonal, and those that follow each other keep it on all four, give or take the step by which
 * one moves before the other.
 */
import { STEP } from '#shared/cells/constants.ts';
import { quantaIn } from '../paths';
import { Paths, Leaf } from '../leaf';
import { cells, listOf, world } from '../memory-map';
import { Among, findCellsEntering } from '../nearby';
import { DOUBT_QUANTA, spreadPath } from '../quantise';
import { gapToWall } from '../rules';
import { Nearby } from '../scratch';
import { alongOf } from '../sweep';
import { SLACK } from '../tree/box';

/** Rounding two centres and two radii errs by at most three quanta, even on a diagonal. */
const LEAST_CLEARANCE: i16 = 4;

export function coastingLanes(leaf: Leaf, nearby: Nearby): i32 {
  const candidates = leaf.steady & ~lanesThatMayReachWall(leaf);
  if (candidates === 0) return 0;

  const own = leaf.paths;
  const x = own.x;
  const y = own.y;
  const runX = own.runX;
  const runY = own.runY;
  const step = i16x8.splat(i16(quantaIn(1)));
  const radius = i16x8.sub(own.outerRadius, i16x8.splat(i16(2 * DOUBT_QUANTA)));
  const reachX = i16x8.add(radius, v128.andnot(step, i16x8.eq(runX, i16x8.splat(0))));
  const reachY = i16x8.add(radius, v128.andnot(step, i16x8.eq(runY, i16x8.splat(0))));
  const slantReach = i16x8.add(own.slantRadius, step);

  // Each cell meets itself on the list, so it is clear if it meets just one.
  let met = i16x8.splat(0);
  const count = findCellsEntering(leaf, leaf.node.box, listOf(leaf).touching, Among.all, nearby);
  let i = 0;
  do {
    const other = changetype<Paths>(nearby.cells[i]);
    const dx = i16x8.sub(x, spreadPath(other, offsetof<Paths>('x')));
    const dy = i16x8.sub(y, spreadPath(other, offsetof<Paths>('y')));

    // A steady cell's run is set against this one's. Any other's is play that adds to it.
    const isSteady = spreadPath(other, offsetof<Paths>('isSteady'));
    const otherRunX = spreadPath(other, offsetof<Paths>('runX'));
    const otherRunY = spreadPath(other, offsetof<Paths>('runY'));
    const closingX = i16x8.sub(runX, v128.and(otherRunX, isSteady));
    const closingY = i16x8.sub(runY, v128.and(otherRunY, isSteady));
    const playX = i16x8.abs(v128.andnot(otherRunX, isSteady));
    const playY = i16x8.abs(v128.andnot(otherRunY, isSteady));

    const onX = i16x8.sub(gapOnAxis(dx, closingX), i16x8.add(playX, reachX));
    const onY = i16x8.sub(gapOnAxis(dy, closingY), i16x8.add(playY, reachY));
    const onSum = gapOnAxis(i16x8.add_sat_s(dx, dy), i16x8.add(closingX, closingY));
    const onDifference = gapOnAxis(i16x8.sub_sat_s(dx, dy), i16x8.sub(closingX, closingY));
    const slantPlay = i16x8.add(i16x8.add(playX, playY), slantReach);

    const straight = i16x8.sub_sat_s(
      i16x8.max_s(onX, onY),
      spreadPath(other, offsetof<Paths>('outerRadius')),
    );
    const slant = i16x8.sub_sat_s(
      i16x8.sub_sat_s(i16x8.max_s(onSum, onDifference), slantPlay),
      spreadPath(other, offsetof<Paths>('slantRadius')),
    );
    met = i16x8.sub(met, i16x8.lt_s(i16x8.max_s(straight, slant), i16x8.splat(LEAST_CLEARANCE)));
  } while (++i < count);
  return candidates & i16x8.bitmask(i16x8.eq(met, i16x8.splat(1)));
}

/** The least that an offset comes to, if it is `middle` half-way and changes by `run` either side. */
function gapOnAxis(middle: v128, run: v128): v128 {
  return i16x8.sub_sat_s(i16x8.abs(middle), i16x8.abs(run));
}

function lanesThatMayReachWall(leaf: Leaf): i32 {
  if (!leaf.isNearWall) return 0;
  let reaching = 0;
  for (let lanes = i32(leaf.steady); lanes !== 0; lanes &= lanes - 1) {
    const place = leaf.firstPlace + ctz(lanes);
    const gap = gapToWall(cells.colour[place], alongOf(place), cells.radius[place]);
    reaching |= i32(gap < world.horizon * STEP + SLACK) << ctz(lanes);
  }
  return reaching;
}
