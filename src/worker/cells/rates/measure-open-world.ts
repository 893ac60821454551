import { message } from '#messages/message.ts';
import { MEASURING_SECONDS, TABLE_TICKS, type WorldRates } from '#shared/cells/rates.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_BRUTE_FORCE_TICK_MS } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { Pool } from '#worker/threads/pool.ts';
import type { CellState } from '../engine/engine.ts';
import { crop } from '../smaller-worlds.ts';
import { measureRates } from './measure-rates.ts';

const MOST_SIZES = 5;
/** A smaller world is halved from size to size, since it has too few tenths to make a line. */
const TENTHS_FROM_CELLS = 1000;
const FEWEST_CELLS_IN_A_TENTH = 10;

/**
 * The page's job: the rates of a snapshot and of crops of it. They run on one thread, since the
 * world's own pool would give more threads to a slower index.
 */
export function* measureOpenWorld(
  world: CellState,
  tick: number,
  nowMs: () => number,
): Steps<WorldRates> {
  const count = world.cells.colour.length;
  if (count === 0) throw new InputError(message('rates.noCells'));
  const rates = yield* measureRates({
    worlds: cropSizes(count).map((cells) => () => crop(world, cells)),
    pools: [new Pool()],
    mostTicks: TABLE_TICKS,
    limitMs: 1000 * MEASURING_SECONDS,
    longestBruteForceTickMs: MAX_BRUTE_FORCE_TICK_MS,
    nowMs,
  });
  return { tick, rates };
}

/** Ascending, and ending with the whole. */
function cropSizes(count: number): number[] {
  const [step, fewest] = count >= TENTHS_FROM_CELLS ? [10, FEWEST_CELLS_IN_A_TENTH] : [2, 1];
  const sizes: number[] = [];
  for (
    let size = count;
    size >= fewest && sizes.length < MOST_SIZES;
    size = Math.floor(size / step)
  ) {
    sizes.unshift(size);
  }
  return sizes;
}
