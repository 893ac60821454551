/** The patterns whose cells run around circuits for ever: `loom`, `whirlpools` and `word`. */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { clamp, distanceToSegment, type Segment } from '../shapes.ts';
import { lapTicks } from './circuit.ts';
import { printHalftone, type Network, type Track } from './halftone.ts';
import { ASPECT, bearing, wave } from './layout.ts';
import { weave } from './weave.ts';

/** How far each colour's spiral lags, in turns of the wave: together they run like a rainbow. */
const LAG = [0, 0.34, 0.51, 0.17];

/** The picture fades over this share of the height, so that no seam shows where it folds back. */
const HEM = 0.14;

/** Each colour carries one spiral. They start side by side, then slide through each other. */
export function loom(count: number, random: Random): Arena {
  const arms = random.pick([-3, -2, 2, 3]);
  const twist = random.between(3, 4.5);
  const turn = random.fraction();
  return printHalftone(count, {
    network: (size) => weave(size),
    fill: 0.55,
    brightness({ x, y, colour }, track, { width, height }) {
      const across = (x - width / 2) / height;
      const up = (y - height / 2) / height;
      const distance = Math.sqrt(across * across + up * up);
      const spiral = arms * bearing(across, up) + twist * Math.sqrt(distance) + turn;
      const toFold = track.height > track.width ? Math.min(y, height - y) : Math.min(x, width - x);
      return wave(spiral + LAG[colour]) * Math.min(toFold / height / HEM, 1);
    },
  });
}

/**
 * In steps: the least at which runners see only their own signposts, and clear each other in a
 * turn.
 */
const LANE_GAP = 10;
const RUNNER_GAP = 15;

/**
 * Squares of nested circuits, laid out like the squares of a golden rectangle. All cells move at
 * one speed, so inner circuits lap outer ones, and rays wind up into ever finer spirals.
 */
export function whirlpools(count: number, random: Random): Arena {
  const rays = 5 + random.below(5);
  const curl = random.between(2, 4);
  return printHalftone(count, {
    network: goldenSquares,
    fill: 0.75,
    brightness({ x, y }, track, network) {
      const across = x - track.left - track.width / 2;
      const up = y - track.bottom - track.height / 2;
      const distance = Math.sqrt(across * across + up * up) / network.height;
      return wave(rays * bearing(across, up) - 2 * curl * Math.sqrt(distance));
    },
  });
}

/** Cuts the largest square off each side in turn, for as long as it has room for a circuit. */
function goldenSquares(size: number): Network {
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

/** Each letter's strokes, in the order of the colours. A point is two digits: x to 4, then y to 8. */
const LETTERS = [
  ['00 08 38 47 45 34 04', '24 40'],
  ['47 38 18 07 01 10 30 41 44 24'],
  ['00 08 38 47 45 34 04', '34 43 41 30 00'],
  ['08 24 48', '24 20'],
].map((strokes) => strokes.flatMap(toSegments));

const LETTER_WIDTH = 4;
const LETTER_HEIGHT = 8;
const LETTER_PITCH = 6.6;
const STROKE_RADIUS = 0.75;
const PAGE_WIDTH = 30;

/**
 * The letters R, G, B and Y, woven from all four colours. The colours drift apart, and because the
 * threads differ in length, each comes back from the edge more frayed than it left.
 */
export function word(count: number, random: Random): Arena {
  const fringe = Array.from({ length: 97 }, () => random.below(4));
  return printHalftone(count, {
    network: (size) => weave(size, fringe),
    fill: 0.3,
    brightness({ x, y, colour }, _, { width, height }) {
      const scale = PAGE_WIDTH / width;
      const pitches = ((x - width / 2) * scale) / LETTER_PITCH + LETTERS.length / 2;
      const letter = clamp(Math.floor(pitches), 0, LETTERS.length - 1);
      const onLetter = {
        x: (pitches - letter - 0.5) * LETTER_PITCH + LETTER_WIDTH / 2,
        y: (y - height / 2) * scale + LETTER_HEIGHT / 2,
      };
      let distance = Infinity;
      for (const segment of LETTERS[letter]) {
        distance = Math.min(distance, distanceToSegment(segment, onLetter));
      }
      const glow = Math.min(1, STROKE_RADIUS / distance);
      return glow * glow * glow * (colour === letter ? 1 : 0.5);
    },
  });
}

function toSegments(stroke: string): Segment[] {
  const points = stroke.split(' ').map((point) => ({ x: Number(point[0]), y: Number(point[1]) }));
  return points.slice(1).map((to, index) => ({ from: points[index], to }));
}
