/**
 * A student's program that makes the mistakes it is asked to: `node student.js [MISTAKE...] < scene`.
 * It tests the judge, so it shares no code with rgby. It keeps columns, and tries every pair.
 */
import { readFileSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const MISTAKES = `
  wrong-tick query-order float32 moves-at-once stops-short graze-blocks end-of-step-only
  wall-ignores-radius sees-centres-only sees-in-circle square-corners touch-not-seen
  search-too-narrow counts-itself sees-old-positions recolours-in-place recolours-twice
  inclusive-threshold times-without-ids whole-ticks-only leaves-the-world wrong-colour-counted
  stale-index index-misses-cells
  reverse-order green-is-slow needs-four over-75 blue-turns-red swapped-walls bounces
  collides-as-squares uses-others-range ignores-unsorted rule-2-first`.match(/\S+/g);

const STEP = 1 / 15;
const EPS = 1e-9;
const LETTERS = 'rgby';
const [RED, GREEN, BLUE, YELLOW] = [0, 1, 2, 3];

/** The text that the program prints for a scene. */
export function answer(sceneText, mistakeIds = []) {
  const unknown = mistakeIds.find((id) => !MISTAKES.includes(id));
  if (unknown !== undefined) throw new Error(`unknown mistake: ${unknown}`);
  const has = Object.fromEntries(MISTAKES.map((id) => [id, mistakeIds.includes(id)]));
  const { world, queries } = read(sceneText, has);
  const schedule = has['ignores-unsorted'] ? queries : queries.toSorted((a, b) => a.tick - b.tick);
  let ticks = 0;
  for (const query of schedule) {
    for (; ticks < query.tick; ticks++) {
      if (ticks % 15 === 0) world.indexed = { x: world.x.slice(), y: world.y.slice() };
      tick(world, has);
    }
    const { id, time } = query;
    if (has['whole-ticks-only'] && (ticks === 0 || Math.abs(time - ticks * STEP) > 1e-4)) continue;
    query.line = `${world.x[id]} ${world.y[id]} ${LETTERS[world.colour[id]]}\n`;
  }
  const printed = has['query-order'] ? queries.toSorted((a, b) => a.tick - b.tick) : queries;
  return printed.map(({ line }) => line).join('');
}

function read(text, has) {
  const words = text.trim().split(/\s+/).values();
  const number = () => Number(words.next().value ?? 0);
  const size = [number(), number()];
  const [width, height] = has['swapped-walls'] ? size.reverse() : size;
  const count = number();
  const Positions = has.float32 ? Float32Array : Float64Array;
  const [x, y, r, p, colour] = [new Positions(count), new Positions(count), [], [], []];
  for (let i = 0; i < count; i++) {
    [x[i], y[i], r[i], p[i]] = [number(), number(), number(), number()];
    colour[i] = LETTERS.indexOf(words.next().value);
  }
  const tickAt = (time) =>
    has['wrong-tick'] ? Math.round(15 * time) : Math.floor(15 * time + EPS);
  const asked = Array.from({ length: number() }, () => [number(), number()]);
  const times = asked.map(([time]) => time);
  if (has['times-without-ids']) times.sort((a, b) => a - b);
  const queries = times.map((time, row) => ({ time, tick: tickAt(time), id: asked[row][1] }));
  const largest = r.reduce((most, each) => Math.max(most, each), 0);
  return { world: { width, height, count, x, y, r, p, colour, largest }, queries };
}

/** Whether a search around cell `i` finds `j`: in an index that is a second old, or in 3 x 3 bins. */
function finds({ x, y, indexed, largest }, i, j, distance, has) {
  if (has['index-misses-cells']) {
    const isNextBin = (at) => Math.abs(Math.floor(at[i] / 10) - Math.floor(at[j] / 10)) <= 1;
    if (!isNextBin(x) || !isNextBin(y)) return false;
  }
  if (!has['stale-index']) return true;
  const apart = Math.max(Math.abs(indexed.x[j] - x[i]), Math.abs(indexed.y[j] - y[i]));
  return apart <= distance + largest + 3 * STEP;
}

function tick(world, has) {
  const before = { ...world, x: world.x.slice(), y: world.y.slice() };
  const ids = [...world.colour.keys()];
  for (const i of has['reverse-order'] ? ids.toReversed() : ids) {
    move(world, has['moves-at-once'] ? before : world, i, has);
  }
  const view = has['sees-old-positions'] ? before : world;
  const colours = has['recolours-in-place'] ? world.colour : [];
  for (const i of ids) {
    const counts = countSeen(view, i, has);
    const once = applyRule(world.colour[i], counts, has);
    colours[i] = has['recolours-twice'] ? applyRule(once, counts, has) : once;
  }
  world.colour = colours;
}

function move(world, obstacles, i, has) {
  const { r, colour } = world;
  const vertical = colour[i] === RED || colour[i] === GREEN;
  const sign = colour[i] === RED || colour[i] === YELLOW ? 1 : -1;
  const [along, across] = vertical ? [obstacles.y, obstacles.x] : [obstacles.x, obstacles.y];
  const size = vertical ? world.height : world.width;
  const step = has['green-is-slow'] && colour[i] === GREEN ? 0.9 * STEP : STEP;
  const margin = has['wall-ignores-radius'] ? 0 : r[i];
  const toWall = sign > 0 ? size - margin - along[i] : along[i] - margin;
  let travel = has['leaves-the-world'] && world.count === 1 ? step : Math.min(step, toWall);
  for (let j = 0; j < world.count; j++) {
    const reach = r[i] + r[j];
    const side = Math.abs(across[j] - across[i]);
    const ahead = (along[j] - along[i]) * sign;
    const inLane = has['graze-blocks'] ? side <= reach : side < reach - EPS;
    if (j === i || ahead <= 0 || !inLane || !finds(world, i, j, r[i], has)) continue;
    const depth = has['collides-as-squares'] ? reach : Math.sqrt(reach * reach - side * side);
    if (has['end-of-step-only'] && Math.abs(ahead - step) > depth) continue;
    travel = Math.min(travel, ahead - depth);
  }
  const hitsWall = travel === toWall && travel < step;
  if (has['stops-short'] && travel < step - EPS) travel = 0;
  const rebound = has.bounces && hitsWall ? step - toWall : 0;
  (vertical ? world.y : world.x)[i] += sign * (Math.max(travel, 0) - rebound);
}

function countSeen(world, i, has) {
  const { count, x, y, r, p, colour } = world;
  const counts = [0, 0, 0, 0];
  for (let j = 0; j < count; j++) {
    if (j === i && !has['counts-itself']) continue;
    const dx = Math.abs(x[j] - x[i]);
    const dy = Math.abs(y[j] - y[i]);
    const range = has['uses-others-range'] ? p[j] : p[i];
    if (has['search-too-narrow'] && Math.max(dx, dy) > range + r[i] + EPS) continue;
    if (!sees(dx, dy, range, has['sees-centres-only'] ? 0 : r[j], has)) continue;
    if (j === i || finds(world, i, j, range, has)) counts[colour[j]]++;
  }
  return counts;
}

/** Each shape is a square with rounded corners: the square parts add up, and so do the round. */
function sees(dx, dy, range, radius, has) {
  const square = (has['sees-in-circle'] ? 0 : range) + (has['square-corners'] ? radius : 0);
  const round = (has['sees-in-circle'] ? range : 0) + (has['square-corners'] ? 0 : radius);
  if (dx < square && dy < square) return true;
  const outX = Math.max(dx - square, 0);
  const outY = Math.max(dy - square, 0);
  const squared = outX * outX + outY * outY;
  return has['touch-not-seen'] ? squared < round * round : squared <= (round + EPS) * (round + EPS);
}

function applyRule(colour, counts, has) {
  const seen = counts[RED] + counts[GREEN] + counts[BLUE] + counts[YELLOW];
  const previous = (colour + 3) % 4;
  const next = has['blue-turns-red'] && colour === BLUE ? RED : (colour + 1) % 4;
  const over = (a, b) => (has['inclusive-threshold'] ? a >= b : a > b);
  const crowded =
    counts[colour] >= (has['needs-four'] ? 4 : 3) &&
    over(100 * counts[colour], (has['over-75'] ? 75 : 70) * seen);
  const few = counts[has['wrong-colour-counted'] && colour === YELLOW ? GREEN : previous];
  const rare = few >= 1 && over(10 * seen, 100 * few);
  if (rare && has['rule-2-first']) return previous;
  if (crowded) return next;
  return rare ? previous : colour;
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  process.stdout.write(answer(readFileSync(0, 'utf8'), process.argv.slice(2)));
}
