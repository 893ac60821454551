import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

/** Four signed 32-bit words, not all zero. */
export type RandomState = readonly [number, number, number, number];

/**
 * Seeded random numbers (xoroshiro128+), the same on every JavaScript engine. Links and saved
 * games depend on the exact sequences, so no method may ever change what it draws.
 */
export class Random {
  readonly #generator: RandomGenerator;

  /** Each pair of whole numbers, up to 2^53, starts a sequence unrelated to any other pair's. */
  static fromSeed(seed: number, stream = 0): Random {
    return new Random(scramble(seed, stream));
  }

  /** Goes on from what `state` gave. A state that comes from a file needs `isRandomState` first. */
  constructor(state: RandomState) {
    this.#generator = xoroshiro128plusFromState(state);
  }

  state(): RandomState {
    const [a, b, c, d] = this.#generator.getState();
    return [a, b, c, d];
  }

  /** A whole number from 0 to `count - 1`, each equally likely. */
  below(count: number): number {
    return uniformInt(this.#generator, 0, count - 1);
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    return uniformFloat64(this.#generator);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.fraction();
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** One item of a list that is not empty. */
  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Reorders the items in place, with every order equally likely. */
  shuffle<Item>(items: { length: number; [index: number]: Item }): void {
    for (let last = items.length - 1; last > 0; last--) {
      const chosen = this.below(last + 1);
      const item = items[last];
      items[last] = items[chosen];
      items[chosen] = item;
    }
  }
}

/** The all-zero state is refused because it yields zeros for ever. */
export function isRandomState(words: readonly number[]): words is RandomState {
  return (
    words.length === 4 &&
    words.every((word) => word === (word | 0)) &&
    words.some((word) => word !== 0)
  );
}

const GOLDEN_RATIO_BITS = 0x9e3779b9;

/**
 * The generator is linear, so states that differ by a few bits give related numbers for a while.
 * This spreads every bit of the seed and the stream over the whole state. Each step can be undone,
 * so no two pairs share a state.
 */
function scramble(seed: number, stream: number): RandomState {
  const words = Int32Array.of(seed, seed / 2 ** 32, stream, stream / 2 ** 32);
  for (let step = 0; step < 12; step++) {
    const previous = words[(step + 3) % 4];
    words[step % 4] = avalanche(words[step % 4] + previous + GOLDEN_RATIO_BITS);
  }
  return [words[0], words[1], words[2], words[3]];
}

/** The finaliser of MurmurHash3: flipping any bit of the input flips about half of the output. */
function avalanche(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
