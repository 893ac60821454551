import { mergeShards, readShard } from '#shared/battle/balance/shards.ts';
import { summarise } from '#shared/battle/balance/summary.ts';
import first from '#shared/battle/testing/shard-1-of-2-v1.json';
import second from '#shared/battle/testing/shard-2-of-2-v1.json';
import { encode, mutateJson, mutateTextFile } from '../mutate.ts';
import type { Target } from '../target.ts';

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
