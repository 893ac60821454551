import { expect, test } from 'vitest';
import { Pass } from '#build/cells-kernel.ts';
import { hashBytes } from '#shared/hash.ts';
import { Random } from '#shared/random.ts';
import { spawnNodeHelper } from '#worker/threads/node/node-pool.ts';
import { Pool } from '#worker/threads/pool.ts';
import { faultyHelperScript, spawnRealHelper } from '#worker/threads/testing/helper-scripts.ts';
import { CellEngine } from './engine.ts';
import { expectSameBits, expectSameMirror } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { WORLDS, toState, withRule } from './testing/worlds.ts';

function runOracle(shape, ticks, ...size) {
  const world = withRule(WORLDS[shape](Random.fromSeed(1), ...size));
  const oracle = new Oracle(world);
  for (let tick = 0; tick < ticks; tick++) oracle.step();
  return { world, oracle, ticks };
}

const withForecast = runOracle('blind and all-seeing cells', 12, 900);
/** Only with no forecast are lists made in a pass of their own. */
const withoutForecast = runOracle('specks much smaller than a step', 12);
const withRebuilds = runOracle('streams that cross and stretch the tree', 40);
const RUNS = { listNeighbours: withoutForecast, pack: withRebuilds, unpack: withRebuilds };

const DRAW_PASSES = ['countInView', 'packCells', 'paintTile'];

/** Hashes of a list of the cells, whatever its order, and of an image of several tiles. */
function framesOf({ drawing, width, height }) {
  const parts = drawing.listCells({ minX: 0, minY: 0, maxX: width, maxY: height }, 1000, true);
  const words = Int32Array.from(parts.flatMap((part) => [...part])).sort();
  const image = { left: 0, top: 0, width: 300, height: 200, pxPerMetre: 300 / width };
  const inks = [0, 1, 2, 3].map((colour) => [80 * colour, 255, 0]);
  const pixels = drawing.paintImage(image, { gain: 1, faintest: 0 }, inks, [0, 0, 0]);
  return [
    hashBytes(new Uint8Array(words.buffer)),
    hashBytes(new Uint8Array(pixels.slice().buffer)),
  ];
}

const FAULTS = ['dies', 'diesAfter', 'stalls'];
const TICK_PASSES = ['plan', 'commit', 'apply', 'recolour', 'revoke'];
const cases = Object.keys(Pass).flatMap((pass, i) =>
  (TICK_PASSES.includes(pass) ? FAULTS : [FAULTS[i % 3]]).map((fault) => [fault, pass]),
);

test.each(cases)('a helper that %s in the %s pass changes no bit', async (fault, pass) => {
  const { world, oracle, ticks } = RUNS[pass] ?? withForecast;
  let losses = 0;
  const spawn = (events) => {
    if (losses > 0) return spawnRealHelper(events);
    // Left alive, so that one that only stalled can still write to the old memory.
    return { ...spawnNodeHelper(faultyHelperScript(Pass[pass], fault), events), terminate() {} };
  };
  const warn = ({ code }) => (losses += Number(code === 'helper.lostInTask'));
  const pool = new Pool({ threads: 2, cores: 2, exact: true, spawn, warn, timeoutMs: 40 });
  await pool.start();

  // Which thread gets a task is a race, so the run repeats until the helper has met its fault.
  const hasMirror = !DRAW_PASSES.includes(pass);
  const engine = new CellEngine(toState(world), { pool, hasMirror });
  for (let run = 0; run < 2000 && (run === 0 || losses === 0); run++) {
    if (run > 0) engine.load(toState(world), { mayKeepTree: pass === 'refillPlaces' });
    expect(engine.misplaced().overlappingCount).toBe(0);
    engine.advance(ticks, () => hasMirror && engine.mirror.byId());
    // Only one of the two can meet the fault.
    if (!hasMirror) expect(framesOf(engine)).toEqual(framesOf(engine));
    else expectSameMirror(engine, oracle, `in run ${run}`);
    expectSameBits(engine, oracle, `in run ${run}`);
  }
  pool.stop();
  expect(losses).toBeGreaterThan(0);
});

test('a helper that is lost while the next tree is drafted changes no bit', () => {
  const { world, oracle, ticks } = withRebuilds;
  const pool = new Pool();
  const engine = new CellEngine(toState(world), { pool });
  const run = pool.run.bind(pool);
  let splits = 0;
  pool.run = (...args) => run(...args) && !(args[2] === Pass.splitFully && ++splits === 2);
  engine.advance(ticks);
  expect(splits, 'two before the loss, and a whole draft after it').toBeGreaterThanOrEqual(6);
  expectSameBits(engine, oracle, 'at the end');
});
