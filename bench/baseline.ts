/**
 * The yardstick, run as its own process on a clean scene file: Cell Life written plainly, with
 * typed arrays in id order, one thread, and kdbush rebuilt once a tick.
 */
import { readFileSync } from 'node:fs';
import KDBush from 'kdbush';

const STEP = 1 / 15;
const EPS = 1e-9;

const words = readFileSync(process.argv[2], 'utf8').trim().split(/\s+/).reverse();
const word = (): string => words.pop() ?? '';
const number = (): number => Number(word());

const width = number();
const height = number();
const colours = new Uint8Array(number());
const column = (): Float64Array => new Float64Array(colours.length);
const [xs, ys, radii, ranges] = [column(), column(), column(), column()];
for (const id of colours.keys()) {
  for (const values of [xs, ys, radii, ranges]) values[id] = number();
  colours[id] = 'rgby'.indexOf(word());
}
const queries = Array.from({ length: number() }, () => {
  return { tick: Math.floor(15 * number() + EPS), id: number(), answer: '' };
});
const largestRadius = radii.reduce((largest, radius) => Math.max(largest, radius), 0);

function indexCells(): KDBush {
  const index = new KDBush(colours.length, 16);
  xs.forEach((x, id) => index.add(x, ys[id]));
  return index.finish();
}

let index = indexCells();

function idsNear(id: number, distance: number): number[] {
  const margin = distance + largestRadius;
  return index.range(xs[id] - margin, ys[id] - margin, xs[id] + margin, ys[id] + margin);
}

function move(colour: number, id: number): void {
  const along = colour < 2 ? ys : xs;
  const across = colour < 2 ? xs : ys;
  const wall = colour < 2 ? height : width;
  const sign = colour % 3 === 0 ? 1 : -1;
  let travel = Math.min(STEP, sign > 0 ? wall - radii[id] - along[id] : along[id] - radii[id]);
  // Others may have moved a step since they were indexed.
  for (const other of idsNear(id, radii[id] + 2 * STEP)) {
    const reach = radii[id] + radii[other];
    const side = Math.abs(across[other] - across[id]);
    const ahead = (along[other] - along[id]) * sign;
    if (ahead <= 0 || side >= reach - EPS) continue;
    travel = Math.min(travel, ahead - Math.sqrt(reach * reach - side * side));
  }
  if (travel > 0) along[id] += sign * travel;
}

function newColour(colour: number, id: number): number {
  const counts = [0, 0, 0, 0];
  for (const other of idsNear(id, ranges[id] + 2 * EPS)) {
    const dx = Math.max(Math.abs(xs[other] - xs[id]) - ranges[id], 0);
    const dy = Math.max(Math.abs(ys[other] - ys[id]) - ranges[id], 0);
    const reach = radii[other] + EPS;
    if (other !== id && dx * dx + dy * dy <= reach * reach) counts[colours[other]]++;
  }
  const seen = counts[0] + counts[1] + counts[2] + counts[3];
  const previous = (colour + 3) % 4;
  if (counts[colour] >= 3 && 100 * counts[colour] > 70 * seen) return (colour + 1) % 4;
  return counts[previous] >= 1 && 100 * counts[previous] < 10 * seen ? previous : colour;
}

let tick = 0;
for (const query of queries.toSorted((a, b) => a.tick - b.tick)) {
  for (; tick < query.tick; tick++) {
    colours.forEach(move);
    index = indexCells();
    colours.set(colours.map(newColour));
  }
  query.answer = `${xs[query.id]} ${ys[query.id]} ${'rgby'[colours[query.id]]}\n`;
}
process.stdout.write(queries.map(({ answer }) => answer).join(''));
