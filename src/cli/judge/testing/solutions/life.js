/**
 * What the three solutions have in common: reading, the rules for one cell, and printing.
 * They test the judge, so they share no code with rgby. slips.js edits them by their text.
 */
export const STEP = 1 / 15;
const EPS = 1e-9;
export const DEFAULT_RULE = [3, 70, 1, 10];

/** Searches go this much further than they must, so that rounding cannot lose a touching cell. */
export const MARGIN = 1e-6;

const LETTERS = 'rgby';

/** By colour. */
export const HEADINGS = [
  { along: 'y', across: 'x', sign: 1, size: 'height' },
  { along: 'y', across: 'x', sign: -1, size: 'height' },
  { along: 'x', across: 'y', sign: -1, size: 'width' },
  { along: 'x', across: 'y', sign: 1, size: 'width' },
];

export function read(sceneText) {
  const words = sceneText.trim().split(/\s+/).values();
  const number = () => Number(words.next().value ?? 0);
  const [width, height] = [number(), number()];
  const cells = Array.from({ length: number() }, () => ({
    x: number(),
    y: number(),
    r: number(),
    p: number(),
    colour: LETTERS.indexOf(words.next().value),
  }));
  const queries = Array.from({ length: number() }, () => ({ time: number(), id: number() }));
  return { world: { width, height, cells, ticks: 0 }, queries };
}

/** Calls `tick` as often as the queries need, and returns the text to print. */
export function answer(world, queries, tick) {
  const schedule = queries.toSorted((a, b) => a.time - b.time);
  for (const query of schedule) {
    const due = Math.floor(15 * query.time + EPS);
    for (; world.ticks < due; world.ticks++) tick();
    const { x, y, colour } = world.cells[query.id];
    query.line = `${x} ${y} ${LETTERS[colour]}\n`;
  }
  return queries.map((query) => query.line).join('');
}

/** `candidates` must include every cell that could be in the way. */
export function move(world, cell, candidates) {
  const { along, across, sign, size } = HEADINGS[cell.colour];
  const toWall = sign > 0 ? world[size] - cell.r - cell[along] : cell[along] - cell.r;
  let travel = Math.min(STEP, toWall);
  for (const other of candidates) {
    const reach = cell.r + other.r;
    const side = Math.abs(other[across] - cell[across]);
    const ahead = (other[along] - cell[along]) * sign;
    if (ahead > 0 && side < reach - EPS) {
      const gap = ahead - Math.sqrt(reach * reach - side * side);
      travel = Math.min(travel, gap);
    }
  }
  if (travel > 0) cell[along] += sign * travel;
}

/** `candidatesFor(cell)` must include, once each, every cell that it could see. */
export function recolour({ cells }, rule, candidatesFor) {
  const colours = cells.map((cell) => nextColour(cell, candidatesFor(cell), rule));
  cells.forEach((cell, id) => (cell.colour = colours[id]));
}

function nextColour(cell, candidates, [ownCount, ownPercent, previousCount, previousPercent]) {
  const counts = [0, 0, 0, 0];
  for (const other of candidates) {
    if (other !== cell && sees(cell, other)) counts[other.colour]++;
  }
  const seen = counts[0] + counts[1] + counts[2] + counts[3];
  const next = (cell.colour + 1) % 4;
  const previous = (cell.colour + 3) % 4;
  const own = counts[cell.colour];
  const prev = counts[previous];
  if (own >= ownCount && 100 * own > ownPercent * seen) return next;
  if (prev >= previousCount && 100 * prev < previousPercent * seen) return previous;
  return cell.colour;
}

function sees(cell, other) {
  const dx = Math.max(Math.abs(other.x - cell.x) - cell.p, 0);
  const dy = Math.max(Math.abs(other.y - cell.y) - cell.p, 0);
  return dx * dx + dy * dy <= (other.r + EPS) * (other.r + EPS);
}

export function largestRadius(cells) {
  return cells.reduce((largest, cell) => Math.max(largest, cell.r), 0);
}
