import { compareMoments, type Edit, type Moment } from '#shared/session/session.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { skippableTicks, type World } from './world.ts';

/**
 * Takes a world through a log, and `now` along with it, pausing after each tick that is really run.
 * It stops short of `end` if the game is over before that.
 */
export function* runLog(
  world: World<WorldTypes>,
  log: readonly Edit[],
  now: Moment,
  end: Moment,
): Generator<Moment, void, undefined> {
  while (compareMoments(now, end) < 0) {
    const nextEditTick = now.edits < end.edits ? log[now.edits].tick : Infinity;
    const status = world.status();
    if (nextEditTick === now.tick) {
      world.apply(log[now.edits++].command, 'replay');
    } else if (status.activity === 'over') {
      return;
    } else {
      now.tick += skippableTicks(status, Math.min(nextEditTick, end.tick) - 1 - now.tick) + 1;
      world.step();
      yield now;
    }
  }
}
