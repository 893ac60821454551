import { Random } from '#shared/random.ts';

/** A reader under test. */
export interface Target {
  /** Mostly a valid input, a little spoilt. It must depend on `random` alone. */
  makeInput(random: Random): Uint8Array;
  /** Returns, or throws an `InputError`. Anything else that it throws is a fault. */
  read(input: Uint8Array): void;
}

/** Any case can be made again from its seed and its number, even after it hung its thread. */
export function inputFor(target: Target, seed: number, index: number): Uint8Array {
  return target.makeInput(Random.fromSeed(seed, index));
}
