import { FORMATIONS, SIDES, STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { DIRECTIONS } from '#shared/battle/types.ts';
import { battle } from '../world.ts';

/** On a narrow field the shooting starts at once, so short runs meet bullets of every kind. */
export const player = {
  kind: battle,
  setup: (random) => ({
    roster: { ...STANDARD_ROSTER, field: { width: 6 + random.below(6), height: 7 } },
    seed: random.below(1000),
  }),
  command(random) {
    const direction = () => random.pick([null, ...DIRECTIONS]);
    if (random.chance(0.6)) return { type: 'steer', move: direction(), shoot: direction() };
    if (random.chance(0.4)) return { type: 'choose', unit: random.below(10) };
    if (random.chance(0.2)) return { type: 'takeOver' };
    if (random.chance(0.6)) return { type: 'autopilot', on: random.chance(0.5) };
    return { type: 'formation', side: random.pick(SIDES), formation: random.pick(FORMATIONS) };
  },
};
