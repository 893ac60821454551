/**
 * Patterns for the named rules, in which a cell sees some thirty others. Each starts with a shape,
 * because from an even mix these rules take minutes to make anything that shows from afar. The
 * ranges are finely set: with a little less a world jams, and with more it only cycles on the spot.
 */
import type { Random } from '#shared/random.ts';
import { HEADINGS, type Arena, type Disc } from '../scene.ts';
import { distance } from '../shapes.ts';
import { ASPECT, GREEN, Layout, RED, THOUSANDTHS, bearing, drawRipple, wave } from './layout.ts';

const DISC_TRIES = 3000;

/** For Swarms: arrowheads of one colour each. The cells that see far turn, and steer the rest. */
export function flocks(count: number, random: Random): Arena {
  const discs = dropDiscs(random, { largest: 0.15, smallest: 0.04, gap: 0 });
  const depthAt = (x: number, y: number): number => {
    const { index } = deepestIn(discs, x, y);
    const [disc, heading] = [discs[index], HEADINGS[index % 4]];
    const [across, up] = [(x - disc.x) / disc.radius, (y - disc.y) / disc.radius];
    const side = across * heading.y - up * heading.x;
    // An ellipse with its tips swept back, which takes up a little under half of the disc.
    const ahead = (across * heading.x + up * heading.y + Math.abs(side) - 0.4) / 0.5;
    return 1 - Math.sqrt(ahead * ahead + 1.25 * side * side);
  };
  return fillShape(count, random, {
    pitch: 0.72,
    fill: 0.45 * coverOf(discs),
    depthAt,
    cellAt: (x, y, depth) => ({
      radius: 0.44 * swell(depth, 0.55),
      range: random.chance(0.55) ? 1.6 : 3.3,
      colour: deepestIn(discs, x, y).index % 4,
    }),
  });
}

/** For Boil: a foam of bubbles, each in rings of the four colours. */
export function bubbles(count: number, random: Random): Arena {
  const discs = dropDiscs(random, { largest: 0.24, smallest: 0.02, gap: 0.008 });
  return fillShape(count, random, {
    pitch: 0.8,
    fill: coverOf(discs),
    depthAt: (x, y) => deepestIn(discs, x, y).depth,
    cellAt(x, y, depth) {
      const { index } = deepestIn(discs, x, y);
      const ring = 30 * discs[index].radius * depth + 0.5 * random.fraction();
      return {
        radius: 0.47 * swell(depth, 0.6),
        range: 2.9,
        colour: (index + Math.floor(ring)) % 4,
      };
    },
  });
}

/** For Coral: branches that fork outward from the middle, red and blue between green and yellow. */
export function reef(count: number, random: Random): Arena {
  const sway = drawSway(random, 0.025, 2.5);
  const ridgeAt = (x: number, y: number): number => {
    const [across, up] = sway(x, y);
    const turn = bearing(across, up);
    // The branches fork each time that the distance doubles, which keeps them equally thick.
    let [branches, forking] = [3, Math.sqrt(across * across + up * up) / 0.075];
    for (; forking > 2; forking /= 2) branches *= 2;
    const forked = 1 - wave(Math.max(forking - 1, 0) / 2);
    return (1 - forked) * wave(branches * turn) + forked * wave(2 * branches * turn + 0.5) - 0.475;
  };
  return fillShape(count, random, {
    pitch: 2,
    fill: 0.7,
    depthAt: (x, y) => Math.abs(ridgeAt(x, y)),
    cellAt: (x, y, depth) => ({
      radius: 0.46 * swell(depth, 0.7) * random.between(0.8, 1),
      range: 2.4,
      colour: pairedColour(ridgeAt(x, y), random),
    }),
  });
}

/** For Swarms, from afar: spiral arms, in which storms of all four colours break out and spread. */
export function galaxy(count: number, random: Random): Arena {
  const sway = drawSway(random, 0.014, 3);
  const turn = random.fraction();
  const ridgeAt = (x: number, y: number): number => {
    const [across, up] = sway(x, y);
    const outward = Math.sqrt(across * across + up * up);
    return wave(3 * bearing(across, up) + 5 * Math.sqrt(outward) + turn) - 0.5;
  };
  return fillShape(count, random, {
    pitch: 3,
    fill: 0.85,
    depthAt: (x, y) => Math.abs(ridgeAt(x, y)),
    cellAt: (x, y, depth) => ({
      radius: (0.14 + 0.28 * depth) * random.between(0.8, 1),
      range: 2.45,
      colour: pairedColour(ridgeAt(x, y), random),
    }),
  });
}

/** Red or blue on a ridge, and green or yellow in a furrow. Neither of a pair follows the other. */
function pairedColour(ridge: number, random: Random): number {
  return (ridge > 0 ? RED : GREEN) + 2 * random.below(2);
}

/** Rises from `atEdge` to 1 as a dome does, so that a shape looks round. */
function swell(depth: number, atEdge: number): number {
  return 1 - (1 - atEdge) * (1 - depth) * (1 - depth);
}

/** Moves each place by up to about `reach`, smoothly, so that a formula's lines look grown. */
function drawSway(
  random: Random,
  reach: number,
  wavesPerHeight: number,
): (x: number, y: number) => [number, number] {
  const [a, b, c, d] = [1, 2, 1, 2].map((octave) => {
    const ripple = drawRipple(random, octave * wavesPerHeight);
    return (x: number, y: number): number => ripple(x, y) - 0.5;
  });
  return (x, y) => [x + reach * (2 * a(x, y) + b(x, y)), y + reach * (2 * c(x, y) + d(x, y))];
}

/** Discs that keep `gap` apart, dropped at random from the largest to the smallest. */
function dropDiscs(random: Random, sizes: Record<'largest' | 'smallest' | 'gap', number>): Disc[] {
  const { largest, smallest, gap } = sizes;
  const discs: Disc[] = [];
  for (let tried = 0; tried < DISC_TRIES; tried++) {
    const left = 1 - tried / DISC_TRIES;
    const radius = smallest + (largest - smallest) * left * left * left;
    const x = random.between(-1, 1) * (ASPECT / 2 - radius - gap);
    const y = random.between(-1, 1) * (1 / 2 - radius - gap);
    const isClear = (other: Disc): boolean =>
      distance(other, { x, y }) > other.radius + radius + gap;
    if (discs.every(isClear)) discs.push({ x, y, radius });
  }
  return discs;
}

/** The share of the floor that they cover. */
function coverOf(discs: Disc[]): number {
  return discs.reduce((sum, { radius }) => sum + Math.PI * radius * radius, 0) / ASPECT;
}

/** The index of the disc that a place is deepest in. The depth is 1 at its centre, and 0 on its rim. */
function deepestIn(discs: Disc[], x: number, y: number): { index: number; depth: number } {
  const place = { x, y };
  let [index, depth] = [0, -Infinity];
  for (let at = 0; at < discs.length; at++) {
    const here = 1 - distance(discs[at], place) / discs[at].radius;
    if (here > depth) [index, depth] = [at, here];
  }
  return { index, depth };
}

/** Rows of a honeycomb lie this many pitches apart, rounded up so that no two sites are too near. */
const ROW_GAP = 0.875;

/** Places are measured from the middle of the world, in heights of it. */
interface Shape {
  /** From one site of the honeycomb to the next, in metres: a multiple of 0.008. */
  pitch: number;
  /** The share of the sites that get a cell. */
  fill: number;
  /** How far inside the shape a place is, on any scale. The deepest sites get the cells. */
  depthAt(x: number, y: number): number;
  /** `depth` runs from 0 at the shape's edge to 1. Lengths are in pitches, a radius under a half. */
  cellAt(x: number, y: number, depth: number): { radius: number; range: number; colour: number };
}

/** Fills a shape with cells, close enough for the named rules to act on. */
function fillShape(count: number, random: Random, shape: Shape): Arena {
  const rows = Math.max(1, Math.round(Math.sqrt(count / shape.fill / ASPECT / ROW_GAP)));
  const columns = Math.max(1, Math.ceil(count / shape.fill / rows));
  const [width, height] = [columns + 0.5, (rows - 1) * ROW_GAP + 1];
  const xOf = (site: number): number =>
    (site % columns) + (Math.floor(site / columns) % 2) / 2 + 0.5;
  const yOf = (site: number): number => Math.floor(site / columns) * ROW_GAP + 0.5;
  const across = (site: number): number => (xOf(site) - width / 2) / height;
  const up = (site: number): number => (yOf(site) - height / 2) / height;

  const depths = new Float32Array(rows * columns).map((_, site) =>
    shape.depthAt(across(site), up(site)),
  );
  const taken = depths.toSorted().subarray(depths.length - count);
  const [edge, span] = [taken[0], taken[count - 1] - taken[0] || 1];
  let leftAtEdge = taken.lastIndexOf(edge) + 1;

  const pitch = Math.round(shape.pitch * THOUSANDTHS);
  const layout = new Layout(count, THOUSANDTHS);
  depths.forEach((depth, site) => {
    if (!(depth > edge || (depth === edge && leftAtEdge-- > 0))) return;
    const cell = shape.cellAt(across(site), up(site), (depth - edge) / span);
    const radius = Math.round(cell.radius * pitch);
    // A cell stays inside the circle of its site, even when it is moved along a diagonal.
    const room = Math.floor(0.7 * (pitch / 2 - radius));
    const x = xOf(site) * pitch - room + random.below(2 * room + 1);
    const y = yOf(site) * pitch - room + random.below(2 * room + 1);
    layout.add(x, y, radius, Math.round(cell.range * pitch), cell.colour);
  });
  return layout.enclose(width * pitch, height * pitch);
}
