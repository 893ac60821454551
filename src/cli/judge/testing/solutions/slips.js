/**
 * Single slips in three right solutions, for a mutation test of the judge.
 * To try one by hand: `node slips.js SOLUTION [SLIP-NAME] < scene`.
 *
 * A slip replaces `from` with `to` in the text of life.js and its solution. `ids` are all the
 * mistakes that are true of the program that results. Each slip is wrong on some legal scene.
 */
import { readFileSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { solve as grid } from './grid.js';
import { solve as kdTree } from './kd-tree.js';
import { solve as quadtree } from './quadtree.js';

const SOLVERS = { 'kd-tree': kdTree, quadtree, grid };

export const SOLUTIONS = Object.keys(SOLVERS);

const MISSES = ['index-misses-cells'];
const NARROW = ['search-too-narrow', ...MISSES];
const STALE = ['stale-index', ...MISSES];

const KD_REBUILD = 'tree = build(world.cells, 0);\n    recolour';
const KD_HALVES = '[sorted.slice(0, middle), sorted.slice(middle)]';
const KD_DESCENT =
  'if (offset <= radius) visit(node.low);\n    if (-offset <= radius) visit(node.high);';
const QUADTREE_ROOT = 'createNode(rootBox(world), 0)';
const QUADTREE_CONTAINS = 'x >= box.left && x <= box.right && y >= box.bottom && y <= box.top';
const QUADTREE_REBUILD = 'const rebuild = () => {';
const GRID_LARGEST = 'largestRadius(cells.filter((cell) => !isHuge(cell)))';
const GRID_SIZING =
  'binSize = spacing;\n  const ringsFor = (distance) => Math.ceil(distance / binSize);';
const TICK_DUE = 'Math.floor(15 * query.time + EPS)';

const kdRebuiltIf = (condition) => `if (${condition}) ${KD_REBUILD}`;
const rootedAt = (right, top) =>
  `createNode({ left: 0, bottom: 0, right: ${right}, top: ${top} }, 0)`;

/** The least size keeps a bin's index countable in a scene whose radii or ranges are all 0. */
const threeByThree = (size) => `binSize = Math.max(${size}, 0.01); const ringsFor = () => 1;`;

/** In the tables, a row is `[name, from, to, ids]`. */
const IN_KD_TREE = [
  ['sorts-by-x-only', 'a[axis] - b[axis]', 'a.x - b.x', MISSES],
  ['sorts-by-whole-difference', 'a[axis] - b[axis]', 'Math.trunc(a[axis] - b[axis])', MISSES],
  ['searches-by-x-only', 'cell[node.axis] - node.split', 'cell.x - node.split', MISSES],
  [
    'split-is-the-mean',
    'sorted[middle][axis]',
    'cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length',
    MISSES,
  ],
  ['one-side-searched', 'if (-offset <= radius)', 'else', MISSES],
  [
    'strict-pruning',
    KD_DESCENT,
    `if (offset < distance + node.largest) visit(node.low);
    if (-offset < distance + node.largest) visit(node.high);`,
    ['touch-not-seen', ...MISSES],
  ],
  [
    'prunes-without-radius',
    KD_DESCENT,
    `if (offset <= distance + MARGIN) visit(node.low);
    if (-offset <= distance + MARGIN) visit(node.high);`,
    NARROW,
  ],
  [
    'prunes-by-squared-offset',
    KD_DESCENT,
    `if (offset <= 0 || offset * offset <= radius) visit(node.low);
    if (offset >= 0 || offset * offset <= radius) visit(node.high);`,
    MISSES,
  ],
  ['median-dropped', 'sorted.slice(middle)', 'sorted.slice(middle + 1)', MISSES],
  ['median-duplicated', 'sorted.slice(0, middle)', 'sorted.slice(0, middle + 1)', []],
  [
    'equal-coordinates-lost',
    KD_HALVES,
    '[sorted.slice(0, middle).filter((cell) => cell[axis] < split), sorted.slice(middle)]',
    MISSES,
  ],
  ['largest-from-one-child', 'Math.max(low.largest, high.largest)', 'low.largest', NARROW],
  ['widened-by-own-radius', 'distance + node.largest', 'distance + cell.r', NARROW],
  ['widened-by-a-constant', 'distance + node.largest', 'distance + 10', NARROW],
  [
    'searches-a-circle',
    'Math.max(Math.abs(other.x - cell.x), Math.abs(other.y - cell.y))',
    'Math.hypot(other.x - cell.x, other.y - cell.y)',
    ['sees-in-circle', ...MISSES],
  ],
  ['no-allowance-for-steps', 'cell.r + 2 * STEP', 'cell.r', MISSES],
  ['allows-for-one-step', 'cell.r + 2 * STEP', 'cell.r + STEP', STALE],
  ['obstacles-within-range', 'cell.r + 2 * STEP', 'cell.p', MISSES],
  ['never-rebuilt', KD_REBUILD, 'recolour', STALE],
  ['rebuilt-every-second-tick', KD_REBUILD, kdRebuiltIf('world.ticks % 2 === 0'), STALE],
  ['rebuilt-every-100-ticks', KD_REBUILD, kdRebuiltIf('world.ticks % 100 === 0'), STALE],
  [
    'at-most-32-neighbours',
    'if (apart <= radius)',
    'if (apart <= radius && found.length < 32)',
    MISSES,
  ],
  [
    'lost-below-depth-8',
    'const [low, high] = [build',
    'if (depth === 8) return build(cells.slice(0, LEAF_SIZE), depth);\n  const [low, high] = [build',
    MISSES,
  ],
];

const IN_QUADTREE = [
  ['square-root-by-width', QUADTREE_ROOT, rootedAt('world.width', 'world.width'), MISSES],
  ['square-root-by-height', QUADTREE_ROOT, rootedAt('world.height', 'world.height'), MISSES],
  ['root-of-fixed-size', QUADTREE_ROOT, rootedAt(1024, 1024), MISSES],
  [
    'split-lines-lost',
    QUADTREE_CONTAINS,
    'x > box.left && x < box.right && y > box.bottom && y < box.top',
    MISSES,
  ],
  [
    'split-lines-duplicated',
    'node.children.some((child) => insert(child, point))',
    'node.children.filter((child) => insert(child, point)).length > 0',
    [],
  ],
  [
    'child-box-copied',
    '{ left: midX, bottom: midY, right, top }',
    '{ left: midX, bottom, right, top: midY }',
    MISSES,
  ],
  [
    'children-of-whole-width',
    '{ left: midX, bottom, right, top: midY }',
    '{ left: midX, bottom, right: midX + Math.floor(right - midX), top: midY }',
    MISSES,
  ],
  ['not-redistributed', 'for (const point of node.points) insert(node, point);', '', MISSES],
  ['parent-keeps-its-points', 'node.points = [];', '', []],
  ['splitting-point-lost', '    subdivide(node);', 'subdivide(node); return true;', MISSES],
  [
    'lost-at-depth-limit',
    'node.points.push(point);',
    'if (node.points.length < CAPACITY) node.points.push(point);',
    MISSES,
  ],
  [
    'overlap-by-corners',
    '!overlaps(node.box, wide)',
    `![wide.left, wide.right].some((x) =>
    [wide.bottom, wide.top].some((y) => contains(node.box, { x, y }))) && node.depth > 0`,
    MISSES,
  ],
  ['not-widened', 'node.largest + MARGIN', 'MARGIN', ['sees-centres-only', ...NARROW]],
  ['largest-is-the-last', 'Math.max(node.largest, point.cell.r)', 'point.cell.r', NARROW],
  ['range-as-full-side', 'square(cell, cell.p)', 'square(cell, cell.p / 2)', NARROW],
  [
    'sweeps-only-upwards',
    "else box[sign > 0 ? 'top' : 'bottom'] += sign * STEP;",
    'else box.top += STEP;',
    MISSES,
  ],
  ['no-allowance-for-movers', 'grow(sweptBox(cell), STEP)', 'sweptBox(cell)', STALE],
  [
    'not-rebuilt-after-moves',
    'rebuild();\n    recolour',
    'recolour',
    ['sees-old-positions', ...STALE],
  ],
  [
    'rebuilt-once-a-second',
    QUADTREE_REBUILD,
    `${QUADTREE_REBUILD} if (world.ticks % 15 !== 0) return;`,
    STALE,
  ],
  [
    'at-most-256-neighbours',
    'search(tree, box, [])',
    'search(tree, box, []).slice(0, 256)',
    MISSES,
  ],
];

const IN_GRID = [
  ['three-by-three', GRID_SIZING, threeByThree('spacing'), MISSES],
  ['bins-from-radius', GRID_SIZING, threeByThree('2 * largestRadius(cells) + STEP'), MISSES],
  [
    'bins-from-range',
    GRID_SIZING,
    threeByThree('cells.reduce((most, { p }) => Math.max(most, p), 0)'),
    NARROW,
  ],
  ['bins-of-constant-size', GRID_SIZING, threeByThree(50), NARROW],
  [
    'rings-rounded-down',
    'Math.ceil(distance / binSize)',
    'Math.max(Math.floor(distance / binSize), 1)',
    MISSES,
  ],
  [
    'last-row-dropped',
    'rowOf(cell) + rings, rows - 1',
    'rowOf(cell) + rings, Math.floor(height / binSize) - 1',
    MISSES,
  ],
  [
    'last-column-dropped',
    'columnOf(cell) + rings, columns - 1',
    'columnOf(cell) + rings, columns - 2',
    MISSES,
  ],
  ['rows-and-columns-swapped', 'row * columns + column', 'row * rows + column', []],
  [
    'columns-wrap-into-next-row',
    'columnOf(cell) + rings, columns - 1',
    'columnOf(cell) + rings, columns',
    [],
  ],
  [
    'widened-by-the-mean',
    GRID_LARGEST,
    'cells.reduce((sum, cell) => sum + cell.r, 0) / count',
    NARROW,
  ],
  ['largest-is-the-first', GRID_LARGEST, 'cells[0]?.r', NARROW],
  ['no-allowance-for-the-step', 'cell.r + STEP', 'cell.r', MISSES],
  ['never-changes-bin', 'grid.place(cell);', '', STALE],
  [
    'changes-bin-before-moving',
    'move(world, cell, grid.near(cell, cell.r + STEP));\n      grid.place(cell);',
    'grid.place(cell); move(world, cell, grid.near(cell, cell.r + STEP));',
    STALE,
  ],
  ['bins-never-cleared', 'binOf.get(cell)?.delete(cell);', '', ['stale-index']],
  ['bins-hold-16', 'bin.add(cell);', 'if (bin.size < 16) bin.add(cell);', MISSES],
];

/** The remaining tables edit life.js, and are shared out so that each index meets some of them. */
const IN_MOVING = [
  ['top-wall-at-width', "sign: 1, size: 'height'", "sign: 1, size: 'width'", ['leaves-the-world']],
  [
    'no-left-wall',
    ': cell[along] - cell.r;',
    ": along === 'x' ? STEP : cell[along] - cell.r;",
    ['leaves-the-world'],
  ],
  [
    'right-wall-ignores-radius',
    'world[size] - cell.r',
    "world[size] - (along === 'x' ? 0 : cell.r)",
    ['wall-ignores-radius', 'leaves-the-world'],
  ],
  ['step-of-0.0667', 'STEP = 1 / 15', 'STEP = 0.0667', []],
  [
    'first-obstacle',
    'travel = Math.min(travel, gap);',
    'if (gap < travel) { travel = gap; break; }',
    [],
  ],
  [
    'last-obstacle',
    'travel = Math.min(travel, gap);',
    'if (gap < STEP) travel = Math.min(toWall, gap);',
    [],
  ],
  ['graze-blocks', 'side < reach - EPS', 'side <= reach', ['graze-blocks']],
  ['stops-short', 'if (travel > 0)', 'if (travel > STEP - EPS)', ['stops-short']],
];

const IN_RECOLOURING = [
  ['counts-in-a-byte', 'counts = [0, 0, 0, 0]', 'counts = new Uint8Array(4)', []],
  ['total-omits-yellow', ' + counts[3];', ';', []],
  ['blue-needs-four', 'own >= ownCount', 'own >= ownCount + (cell.colour === 2 ? 1 : 0)', []],
  [
    'green-threshold-inclusive',
    '100 * prev < previousPercent * seen',
    '100 * prev < previousPercent * seen + (cell.colour === 1 ? 1 : 0)',
    ['inclusive-threshold'],
  ],
  [
    'counts-the-next-colour',
    'prev = counts[previous]',
    'prev = counts[next]',
    ['wrong-colour-counted'],
  ],
  ['red-has-no-previous', '(cell.colour + 3) % 4', '(cell.colour - 1) % 4', []],
  ['counts-itself', 'other !== cell && ', '', ['counts-itself']],
  [
    'recolours-in-place',
    '=> nextColour(cell, candidatesFor(cell), rule)',
    '=> (cell.colour = nextColour(cell, candidatesFor(cell), rule))',
    ['recolours-in-place'],
  ],
];

const IN_ANSWERING = [
  ['tick-wraps-at-512', TICK_DUE, `${TICK_DUE} % 512`, []],
  ['tick-not-rounded-down', TICK_DUE, '15 * query.time - EPS', ['wrong-tick', 'whole-ticks-only']],
  [
    'sorts-times-alone',
    'const schedule = queries.toSorted((a, b) => a.time - b.time);',
    `const times = queries.map(({ time }) => time).sort((a, b) => a - b);
    const schedule = queries.map((query, i) => Object.assign(query, { time: times[i] }));`,
    ['times-without-ids'],
  ],
  ['prints-in-time-order', 'return queries.map(', 'return schedule.map(', ['query-order']],
];

function slipsOf(solution, rows) {
  return rows.map(([name, from, to, ids]) => ({ solution, name, from, to, ids }));
}

export const SLIPS = [
  ...slipsOf('kd-tree', [...IN_KD_TREE, ...IN_MOVING]),
  ...slipsOf('quadtree', [...IN_QUADTREE, ...IN_RECOLOURING]),
  ...slipsOf('grid', [...IN_GRID, ...IN_ANSWERING]),
];

/** A function from `(sceneText, rule?)` to what the solution prints, with the slip if one is given. */
export function load(solution, slip) {
  if (!SOLUTIONS.includes(solution)) throw new Error(`unknown solution: ${solution}`);
  if (slip === undefined) return SOLVERS[solution];
  const pieces = `${readAsScript('life')}\n${readAsScript(solution)}`.split(slip.from);
  if (pieces.length !== 2) {
    throw new Error(`${slip.name}: its text occurs ${pieces.length - 1} times in ${solution}`);
  }
  return new Function(`'use strict';\n${pieces.join(slip.to)}\nreturn solve;`)();
}

/** Without their imports and exports, two modules can be joined into one function's body. */
function readAsScript(name) {
  return readFileSync(new URL(`${name}.js`, import.meta.url), 'utf8')
    .replaceAll('\r\n', '\n')
    .replace(/^import [^;]*;|^export /gm, '');
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const [solution, name] = process.argv.slice(2);
  const slip = SLIPS.find((slip) => slip.solution === solution && slip.name === name);
  if (name !== undefined && !slip) throw new Error(`unknown slip in ${solution}: ${name}`);
  process.stdout.write(load(solution, slip)(readFileSync(0, 'utf8')));
}
