import { expect, test } from 'vitest';
import { Random } from '#shared/random.ts';
import { CellEngine } from './engine/engine.ts';
import { countChanges } from './engine/testing/compare.ts';
import { Oracle } from './engine/testing/oracle.ts';
import { randomRule, toState } from './engine/testing/worlds.ts';
import { findCycleStart, startCensus } from './statistics.ts';

const TICKS = 1500;

/** Nine cells in a tight box, which soon freeze or cycle under most rules. */
function smallWorld(random) {
  const cells = Array.from({ length: 9 }, (_, at) => {
    const [x, y] = [0.5 + (at % 3), 0.5 + Math.floor(at / 3)];
    return { x, y, radius: 0.4, range: random.between(0, 2), colour: random.below(4) };
  });
  return { width: 3, height: 3, cells, rule: randomRule(random) };
}

/** Every tick's counts, and the first state to come twice, by remembering all of them. */
function historyOf(world) {
  const oracle = new Oracle(world);
  const [rows, tickOf] = [[], new Map()];
  let cycle;
  for (let tick = 0; tick <= TICKS; tick++) {
    const changes = countChanges(tick > 0 ? oracle.step() : []);
    const [red, green, blue, yellow] = [0, 1, 2, 3].map(
      (colour) => oracle.idsWhere((cell) => cell.colour === colour).length,
    );
    rows.push({ red, green, blue, yellow, ...changes });
    if (cycle) continue;
    const state = JSON.stringify(oracle.cells);
    if (tickOf.has(state)) cycle = { from: tickOf.get(state), period: tick - tickOf.get(state) };
    tickOf.set(state, tick);
  }
  return { rows, cycle };
}

test("counts, periods and their first ticks are the oracle's, through jumps too", () => {
  const periods = new Set();
  for (let seed = 1; seed <= 30; seed++) {
    const random = Random.fromSeed(seed);
    const world = smallWorld(random);
    const { rows, cycle } = historyOf(world);
    const start = () => new CellEngine(toState(world));

    const engine = start();
    const countAt = startCensus(engine);
    const every = random.pick([1, 7, 250]);
    const ticks = [...rows.keys()].filter((tick) => tick % every === 0);
    const counted = ticks.map((tick) => countAt(tick, () => {}));
    expect(counted, `seed ${seed}`).toEqual(ticks.map((tick) => rows[tick]));

    const period = engine.knownPeriod;
    // The manual's bound on how late a cycle is found.
    const isDue = cycle && 100 + 3 * Math.max(cycle.from, cycle.period) <= ticks.at(-1);
    if (period === undefined && !isDue) continue;
    const from = period && findCycleStart(start(), start(), period, () => {});
    expect({ from, period }, `seed ${seed}`).toEqual(cycle);
    periods.add(period);
  }
  expect(periods).toContain(1);
  expect(periods.size).toBeGreaterThan(2);
});
