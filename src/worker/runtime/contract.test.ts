import { tally } from './testing/tally.ts';
import { testWorldContract } from './testing/world-contract.ts';

// This world freezes, wakes, cycles and ends far more often than the real ones.
testWorldContract({
  kind: tally,
  setup: (random) => ({ ...random.pick([{ goal: 60 }, { modulus: 7 }, {}]), paddingBytes: 5000 }),
  command: (random) => ({ add: random.below(9) - 4, rate: random.pick([0, 0, 1, 2]) }),
});
