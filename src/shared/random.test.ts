import { describe, expect, it } from 'vitest';
import { Random, isRandomState } from './random.ts';
import { chiSquared } from './testing/chi-squared.ts';

const draws = (random, count) => Array.from({ length: count }, () => random.below(1000));

describe('Random', () => {
  it('keeps the sequences that links and saved games rely on', () => {
    const random = Random.fromSeed(1, 2);
    expect([random.state(), random.below(1000), random.fraction()]).toMatchInlineSnapshot(`
      [
        [
          -942298326,
          -286299281,
          -1444601487,
          -781898948,
        ],
        419,
        0.546758163781952,
      ]
    `);
  });

  it('goes on from a saved state as if it had never stopped', () => {
    const random = Random.fromSeed(7);
    draws(random, 5);
    const restored = new Random(JSON.parse(JSON.stringify(random.state())));
    expect(draws(restored, 20)).toEqual(draws(random, 20));
  });

  it('tells apart seeds and streams, also above 32 bits', () => {
    const values = [0, 1, 2 ** 32, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER];
    const states = values.flatMap((seed) => values.map((k) => Random.fromSeed(seed, k).state()));
    expect(new Set(states.map(String)).size).toBe(25);
    expect(states.every(isRandomState)).toBe(true);
  });

  it.each([
    ['seeds', (k) => Random.fromSeed(k)],
    ['streams', (k) => Random.fromSeed(1, k)],
  ])('gives unrelated first draws for neighbouring %s', (_, start) => {
    const pairs = new Array(64).fill(0);
    for (let k = 0; k < 20_000; k += 2) pairs[8 * start(k).below(8) + start(k + 1).below(8)]++;
    // With 63 degrees of freedom, chance exceeds 104 once in a thousand.
    expect(chiSquared(pairs)).toBeLessThan(104);
  });

  it('has no bias when the count does not divide 2^32', () => {
    const random = Random.fromSeed(3);
    const thirds = [0, 0, 0];
    for (let i = 0; i < 9000; i++) thirds[Math.floor(random.below(3 * 2 ** 30) / 2 ** 30)]++;
    expect(chiSquared(thirds)).toBeLessThan(14);
  });

  it('shuffles into every order equally often', () => {
    const random = Random.fromSeed(4);
    const orders = new Map();
    for (let i = 0; i < 12_000; i++) {
      const items = [0, 1, 2, 3];
      random.shuffle(items);
      orders.set(String(items), (orders.get(String(items)) ?? 0) + 1);
    }
    expect(orders.size).toBe(24);
    expect(chiSquared([...orders.values()])).toBeLessThan(50);
  });

  it('refuses states that no generator has', () => {
    for (const words of [
      [0, 0, 0, 0],
      [1, 2, 3],
      [1, 2, 3, 0.5],
      [1, 2, 3, 2 ** 31],
    ]) {
      expect(isRandomState(words)).toBe(false);
    }
  });
});
