import { DIRECTIONS } from '#shared/snake/types.ts';
import { snake } from '../world.ts';

/** Random turns soon kill a snake, so this player often hands over to the autopilot. */
export const player = {
  kind: snake,
  setup: (random) => ({
    width: 12 + random.below(10),
    height: 12 + random.below(10),
    seed: random.below(1000),
  }),
  command(random, { readouts }) {
    if (!readouts.autopilot && random.chance(0.7)) return { type: 'autopilot', on: true };
    if (random.chance(0.6)) return { type: 'autopilot', on: random.chance(0.8) };
    if (random.chance(0.2)) return { type: 'takeOver' };
    return { type: 'turn', direction: random.pick(DIRECTIONS) };
  },
};
