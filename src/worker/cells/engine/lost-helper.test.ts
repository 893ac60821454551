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

const TICKS = 12;

function runOracle(shape, ...size) {
  const world = withRule(WORLDS[shape](Random.fromSeed(1), ...size));
  const oracle = new Oracle(world);
  for (let tick = 0; tick < TICKS; tick++) oracle.step();
  return { world, oracle };
}

const withForecast = runOracle('blind and all-seeing cells', 900);
/** Only with no forecast are lists made in a pass of their own. */
const withoutForecast = runOracle('specks much smaller than a step');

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
  const { world, oracle } = pass === 'listNeighbours' ? withoutForecast : withForecast;
  let losses = 0;
  const spawn = (events) => {
    if (losses > 0) return spawnRealHelper(events);
    // Left alive, so that one that only stalled can still write to the old memory.
    return { ...spawnNodeHelper(faultyHelperScript(Pass[pass], fault), events), terminate() {} };
  };
  const warn = (message) => (losses += Number(message.includes('Its work was done again')));
  const pool = new Pool({ threads: 2, cores: 2, exact: true, spawn, warn, patienceMs: 40 });
  await pool.start();

  // Which thread gets a task is a race, so the run repeats until the helper has met its fault.
  const hasMirror = !DRAW_PASSES.includes(pass);
  const engine = new CellEngine(toState(world), { pool, hasMirror });
  for (let run = 0; run < 2000 && (run === 0 || losses === 0); run++) {
    if (run > 0) engine.load(toState(world));
    expect(engine.misplaced().overlappingCount).toBe(0);
    engine.advance(TICKS, () => hasMirror && engine.mirror());
    // Only one of the two can meet the fault.
    if (!hasMirror) expect(framesOf(engine)).toEqual(framesOf(engine));
    else expectSameMirror(engine, oracle, `in run ${run}`);
    expectSameBits(engine, oracle, `in run ${run}`);
  }
  pool.stop();
  expect(losses).toBeGreaterThan(0);
});
