/**
 * A formation is a cost for each square of a side's half, and an army takes the cheapest squares.
 * So every formation suits any army on any field: a line grows into a band.
 */
import type { Formation } from '#shared/battle/roster.ts';
import type { Coords, Size } from '#shared/geometry/points.ts';

/** How far a shape reaches from its middle, in squares. */
interface Reach {
  ahead: number;
  aside: number;
}

/** `ahead` is toward the enemy and `aside` across the field, both from the formation's middle. */
type Cost = (ahead: number, aside: number, reach: Reach, count: number) => number;

const { abs, max, min, round } = Math;
const LAST_RESORT = 1e4;

const COSTS: Record<Formation, Cost> = {
  'long-snake': (ahead) => abs(ahead),

  'crane-wing': (ahead, aside, reach) =>
    abs(ahead - round(reach.ahead * ((2 * abs(aside)) / reach.aside - 1))),

  'wild-goose': (ahead, aside, reach) =>
    abs(ahead + round((1.5 * reach.ahead * aside) / reach.aside)),

  yoke: (ahead, aside, reach) => abs(ahead - (aside % 2 === 0 ? 1 : -1) * round(reach.ahead / 2)),

  'fish-scale': (ahead, aside) =>
    ((ahead + aside) % 2 === 0 ? 0 : LAST_RESORT) + max(ahead + abs(aside), -2 * ahead),

  square(ahead, aside, reach, count) {
    const half = min(Math.ceil(count / 4), 3 * reach.ahead) / 2;
    const shift = half % 1;
    return abs(max(abs(ahead - shift), abs(aside - shift)) - half);
  },

  crescent(ahead, aside, reach) {
    const out = aside / (0.8 * reach.aside);
    const thinning = 1.4 * out * out;
    return abs(ahead + 0.4 - reach.ahead * (1.3 * out * out - 0.5)) + thinning;
  },

  arrowhead(ahead, aside, reach) {
    const tip = round(1.5 * reach.ahead);
    const head = abs(ahead - tip + abs(aside)) + max(0, abs(aside) - 0.6 * reach.aside);
    const shaft = abs(aside) + max(0, abs(ahead) - tip) + (tip - ahead) / (8 * tip);
    return min(head, shaft);
  },
};

/** The squares of an army on the left, from its middle outward. The right is the mirror image. */
export function formationSquares(formation: Formation, count: number, field: Size): Coords[] {
  const depth = Math.floor(field.width / 2);
  const middle = { x: Math.floor(0.4 * depth), y: Math.floor((field.height - 1) / 2) };
  const reach = { ahead: max(1, round(depth / 5)), aside: max(1, min(middle.y, count / 2)) };
  const squares = [];
  for (let y = 0; y < field.height; y++) {
    for (let x = 0; x < depth; x++) {
      const [ahead, aside] = [x - middle.x, y - middle.y];
      const offCentre = (abs(aside) + abs(ahead) / depth) / (2 * field.height);
      const cost = COSTS[formation](ahead, aside, reach, count) + offCentre;
      squares.push({ x, y, cost, offCentre });
    }
  }
  return squares
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count)
    .sort((a, b) => a.offCentre - b.offCentre);
}
