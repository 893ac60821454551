/**
 * What editing a running world costs: an edit and the tick after it, in plain ticks. One slow tick
 * on either side moves a ratio by a fifth.
 */
import type { CellCommand } from '#shared/cells/commands.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import { Random } from '#shared/random.ts';
import { typicalSizes } from '#worker/cells/draw-world.ts';
import { edit } from '#worker/cells/edits.ts';
import { CellEngine, type CellState } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { median } from './process.ts';
import { chosenWorlds } from './scenes.ts';
import { startTable } from './table.ts';

const WARM_UP_TICKS = 5;
const BRUSH_CELLS_A_TICK = 50;
/** An edit is tried elsewhere if it is declined, as when there is no room. */
const MOST_TRIES = 10_000;

interface Canvas {
  engine: CellEngine;
  random: Random;
  radius: number;
  range: number;
  /** The side of the square that a cell has to itself, on average. */
  spacing: number;
}

/** Each `start` gives a source of commands. One is applied before every tick. */
const EDITS: { title: string; ticks: number; start: (canvas: Canvas) => () => CellCommand }[] = [
  { title: 'Add one', ticks: 60, start: adding },
  { title: 'Drag one', ticks: 60, start: dragging },
  { title: 'Recolour one', ticks: 60, start: recolouring },
  { title: 'Delete one', ticks: 60, start: deleting },
  { title: 'Brush', ticks: 30, start: brushing },
];

export function run(): void {
  const row = startTable(
    'An edit before every tick',
    'Plain tick, ms',
    ...EDITS.map(({ title }) => title),
    'Cells brushed a tick',
  );
  for (const { title, world } of chosenWorlds(['loom', 'churn'], [200_000, 1_000_000])) {
    const results = measureEdits(world);
    const ratios = results.map(({ editedMs, plainMs }) => `${(editedMs / plainMs).toFixed(2)}×`);
    const brushed = Math.max(...results.map(({ added }) => added));
    row(title, median(results.map(({ plainMs }) => plainMs)), ...ratios, brushed);
  }
}

/**
 * Means for one tick. A world that is edited and one that is not take their ticks in turn, so both
 * have the same upkeep of their own, and a slow minute on the machine falls on both.
 */
function measureEdits(state: CellState): { plainMs: number; editedMs: number; added: number }[] {
  const pools = [createNodePool(console.warn), createNodePool(console.warn)];
  const [plain, engine] = pools.map((pool) => new CellEngine(state, { pool }));
  const { radius, range } = typicalSizes(state.cells);
  const spacing = Math.sqrt((state.width * state.height) / engine.count);

  const results = EDITS.map(({ ticks, start }) => {
    for (const each of [plain, engine]) {
      each.load(state);
      for (let tick = 0; tick < WARM_UP_TICKS; tick++) each.step();
    }
    const nextCommand = start({ engine, random: Random.fromSeed(1), radius, range, spacing });
    let [plainMs, editedMs] = [0, 0];
    for (let tick = 0; tick < ticks; tick++) {
      plainMs += timeMs(() => plain.step());
      editedMs += timeMs(() => {
        applyOne(engine, nextCommand);
        engine.step();
      });
    }
    const added = engine.count - plain.count;
    return { plainMs: plainMs / ticks, editedMs: editedMs / ticks, added: added / ticks };
  });
  for (const each of [plain, engine]) each.dispose();
  for (const pool of pools) pool.stop();
  return results;
}

function timeMs(action: () => void): number {
  const startMs = performance.now();
  action();
  return performance.now() - startMs;
}

function applyOne(engine: CellEngine, nextCommand: () => CellCommand): void {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    if (edit(engine, nextCommand()) === undefined) return;
  }
  throw new Error('Every edit was declined.');
}

function adding({ engine, random, radius, range }: Canvas): () => CellCommand {
  return () => {
    const place = { x: random.between(0, engine.width), y: random.between(0, engine.height) };
    const colour = random.below(COLOUR_NAMES.length);
    return { type: 'add', cells: [{ ...place, radius, range, colour }] };
  };
}

/** One cell is held, and led about by a few cells' distance at a time. */
function dragging({ engine, random, spacing }: Canvas): () => CellCommand {
  const id = random.below(engine.nextId);
  const near = (value: number): number => value + spacing * random.between(-5, 5);
  return () => {
    const cell = engine.cell(id);
    if (!cell) throw new Error(`There is no cell ${id} to drag.`);
    return { type: 'move', id, to: { x: near(cell.x), y: near(cell.y) } };
  };
}

function recolouring({ engine, random }: Canvas): () => CellCommand {
  return () => ({ type: 'shiftColour', id: random.below(engine.nextId), steps: 1 });
}

function deleting({ engine, random }: Canvas): () => CellCommand {
  return () => ({ type: 'remove', id: random.below(engine.nextId) });
}

/** A stroke to the right. Worlds differ in their room, so its width follows what it last added. */
function brushing({ engine, random, radius, range, spacing }: Canvas): () => CellCommand {
  const pitch = 2.5 * radius;
  let to: Point = { x: engine.width / 20, y: engine.height / 2 };
  let reach = 2 * spacing;
  let countBefore: number | undefined;
  return () => {
    if (countBefore !== undefined) {
      const shortfall = BRUSH_CELLS_A_TICK / Math.max(1, engine.count - countBefore);
      reach *= Math.min(Math.cbrt(shortfall), 2);
    }
    countBefore = engine.count;
    const from = to;
    to = { x: from.x + reach, y: from.y };
    const ink = { seed: random.below(2 ** 30) };
    return { type: 'brush', stroke: { from, to, reach }, pitch, radius, range, ink };
  };
}
