/** A battle's JSON files: a roster, and the results of one shard of a balance run. */
import { summarise } from '#shared/battle/balance/report.ts';
import { mergeShards, readShard } from '#shared/battle/balance/shards.ts';
import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import { STANDARD_ROSTER } from '#shared/battle/roster.ts';
import first from '#shared/battle/testing/shard-1-of-2-v1.json';
import second from '#shared/battle/testing/shard-2-of-2-v1.json';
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

export const shard: Target = {
  makeInput(random) {
    if (random.chance(0.3)) return mutateTextFile(random, JSON.stringify(first, null, 2));
    return encode(JSON.stringify(mutateJson(random, first)));
  },
  read(input) {
    const sound = readShard(encode(JSON.stringify(second)), 'sound.json');
    summarise(mergeShards([readShard(input, 'fuzz.json'), sound]));
  },
};
