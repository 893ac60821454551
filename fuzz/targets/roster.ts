import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import { STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { encode, mutateJson, mutateTextFile } from '../mutate.ts';
import type { Target } from '../target.ts';
import { openAndRun } from './host.ts';

export const roster: Target = {
  makeInput(random) {
    if (random.chance(0.4)) return mutateTextFile(random, writeRoster(STANDARD_ROSTER));
    return encode(JSON.stringify(mutateJson(random, STANDARD_ROSTER)));
  },
  read(input) {
    openAndRun({ world: 'battle', setup: { roster: readRoster(input, 'fuzz.json'), seed: 1 } });
  },
};
