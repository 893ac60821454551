/**
 * Squares of nested circuits, laid out like the squares of a golden rectangle. All cells move at
 * one speed, so inner circuits lap outer ones, and rays wind up into ever finer spirals.
 */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { lapTicks } from './circuit.ts';
import { printHalftone, type Course, type Track } from './halftone.ts';
import { ASPECT } from './layout.ts';
import { bearing, wave } from './waves.ts';

/**
 * In steps: the least at which runners see only their own signposts, and clear each other in a
 * turn.
 */
const LANE_GAP = 10;
const RUNNER_GAP = 15;

export function whirlpools(count: number, random: Random): Arena {
  const rays = 5 + random.below(5);
  const curl = random.between(2, 4);
  return printHalftone(count, {
    course: goldenSquares,
    fill: 0.75,
    brightness({ x, y }, track, course) {
      const across = x - track.left - track.width / 2;
      const up = y - track.bottom - track.height / 2;
      const distance = Math.sqrt(across * across + up * up) / course.height;
      return wave(rays * bearing(across, up) - 2 * curl * Math.sqrt(distance));
    },
  });
}

/** Cuts the largest square off each side in turn, for as long as it has room for a circuit. */
function goldenSquares(size: number): Course {
  const height = 2 * LANE_GAP * (size + 1);
  const width = Math.round(ASPECT * height);
  const tracks: Track[] = [];
  let [left, bottom, right, top] = [0, 0, width, height];
  for (let cut = 0; ; cut++) {
    const side = Math.min(right - left, top - bottom);
    if (side < 4 * LANE_GAP) return { width, height, tracks };
    const fromFarSide = cut % 4 === 1 || cut % 4 === 2;
    tracks.push(
      ...nest(fromFarSide ? right - side : left, fromFarSide ? top - side : bottom, side),
    );
    if (right - left > side) {
      if (fromFarSide) right -= side;
      else left += side;
    } else if (fromFarSide) top -= side;
    else bottom += side;
  }
}

function nest(left: number, bottom: number, side: number): Track[] {
  const tracks: Track[] = [];
  for (let inset = LANE_GAP; side - 2 * inset >= 2 * LANE_GAP; inset += LANE_GAP) {
    const width = side - 2 * inset;
    const circuit = { left: left + inset, bottom: bottom + inset, width, height: width };
    const places = Math.floor(lapTicks(circuit) / RUNNER_GAP);
    tracks.push({ ...circuit, places, firstTick: 0, ticksApart: lapTicks(circuit) / places });
  }
  return tracks;
}
