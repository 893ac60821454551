/** That each pattern does what its description promises, on the real engine. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { meanSeen } from '#worker/cells/questions.ts';
import { TICKS_PER_SECOND } from '../constants.ts';
import { NAMED_RULES_NEED_SEEN } from '../rule.ts';
import { DEFAULT_RULE } from '../scene.ts';
import { SPECKS_PER_CIRCUIT, addSignposts, lapTicks, runnerAt } from './circuit.ts';
import { generateArena } from './generate.ts';
import { Layout } from './layout.ts';
import { SAMPLES } from './samples.ts';

function start(arena, rule = DEFAULT_RULE) {
  const engine = new CellEngine({ ...arena, rule });
  onTestFinished(() => engine.dispose());
  return engine;
}

it('a runner keeps to its circuit lap after lap', () => {
  const circuit = { left: 20, bottom: 20, width: 30, height: 17 };
  const layout = new Layout(1 + SPECKS_PER_CIRCUIT, TICKS_PER_SECOND);
  layout.add(20, 19, 4.2, 5, 0);
  addSignposts(layout, circuit);
  const engine = start(layout.enclose(70, 60));
  for (let tick = 0; tick < 3 * lapTicks(circuit); tick++, engine.step()) {
    const { x, y, colour } = runnerAt(circuit, tick % lapTicks(circuit));
    expect(engine.cell(0)).toMatchObject({
      x: expect.closeTo(x / TICKS_PER_SECOND, 9),
      y: expect.closeTo(y / TICKS_PER_SECOND, 9),
      colour,
    });
  }
});

describe.each(['loom', 'whirlpools', 'word'])('%s', (pattern) => {
  it('still has every runner at full speed after more than a lap', () => {
    const engine = start(generateArena({ pattern, seed: 1, cells: 2500 }));
    engine.advance(2500);
    const before = engine.snapshot().cells;
    engine.step();
    const after = engine.snapshot().cells;

    const runners = [...before.range.keys()].filter((id) => before.range[id] > 0);
    const moved = (id) => Math.hypot(after.x[id] - before.x[id], after.y[id] - before.y[id]);
    expect(runners.length).toBeGreaterThan(500);
    expect(runners.filter((id) => moved(id) < 0.999 / TICKS_PER_SECOND)).toEqual([]);
  });
});

it.each([
  ['stripes', 1],
  ['stripes', 2],
  ['stripes', 3],
  ['stripes', 4],
  ['frost', 1],
])('%s with seed %d grows until all four colours are common', (pattern, seed) => {
  const engine = start(generateArena({ pattern, seed, cells: 4000 }));
  expect(engine.populations().filter((count) => count > 1).length).toBeLessThan(3);
  engine.advance(200);
  expect(Math.min(...engine.populations())).toBeGreaterThan(400);
});

it.each(SAMPLES.filter(({ rule }) => rule))(
  'the cells of $name see enough for its rule, and neither jam nor only cycle',
  ({ recipe, rule }) => {
    const cells = 6000;
    const engine = start(generateArena({ ...recipe, cells }), rule);
    expect(meanSeen(engine)).toBeGreaterThan(NAMED_RULES_NEED_SEEN);
    engine.advance(60);
    const { moved, recoloured } = engine.changes();
    expect(moved / cells).toBeGreaterThan(0.25);
    expect(recoloured / cells).toBeGreaterThan(0.1);
    expect(recoloured / cells).toBeLessThan(0.75);
  },
);
