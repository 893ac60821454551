import { createHash } from 'node:crypto';
import KDBush from 'kdbush';
import { describe, expect, it } from 'vitest';
import { InputError } from '#shared/input-error.ts';
import { EPSILON } from '../constants.ts';
import { writeScene } from '../files/write-scene.ts';
import { generateArena, generateScene } from './generate.ts';
import { PATTERN_NAMES } from './recipe.ts';
import { SAMPLES } from './samples.ts';

/** Every small count, both sides of where signposts begin, a prime, and a round number. */
const COUNTS = [...Array(40).keys(), 311, 1999, 2000, 2001, 2003, 2450, 6000];

const fingerprint = (scene) =>
  createHash('sha256').update(writeScene(scene)).digest('hex').slice(0, 16);

function faultsOf({ width, height, cells: { x, y, radius, range, colour } }) {
  const index = new KDBush(x.length);
  x.forEach((_, id) => index.add(x[id], y[id]));
  index.finish();

  const faults = width > 0 && height > 0 ? [] : ['the world is flat'];
  radius.forEach((r, id) => {
    if (!(r > 0 && range[id] >= 0 && colour[id] < 4)) faults.push(`${id} is no cell`);
    const clearance = Math.min(x[id], y[id], width - x[id], height - y[id]) - r;
    if (!(clearance >= -EPSILON)) faults.push(`${id} crosses a wall`);
    // The larger of two overlapping cells has the other's centre within twice its own radius.
    for (const other of index.within(x[id], y[id], 2 * r)) {
      const gap = Math.hypot(x[id] - x[other], y[id] - y[other]) - r - radius[other];
      if (other !== id && gap < -EPSILON) faults.push(`${id} overlaps ${other}`);
    }
  });
  return faults;
}

describe.each(PATTERN_NAMES)('the pattern %s', (pattern) => {
  it('has exactly the cells asked for, inside the walls and clear of each other', () => {
    for (const cells of COUNTS) {
      const arena = generateArena({ pattern, seed: cells, cells });
      expect(arena.cells.x).toHaveLength(cells);
      expect(faultsOf(arena), `${cells} cells`).toEqual([]);
    }
  });

  it('varies with the seed', () => {
    const worlds = [1, 2, 3, 4].map((seed) => generateArena({ pattern, seed, cells: 500 }));
    expect(new Set(worlds.map(fingerprint)).size).toBeGreaterThan(1);
  });
});

describe('a random world of a chosen crowding', () => {
  it.each([1, 12.5, 35, 60])('is valid, and covers %d% of its floor', (density) => {
    for (const cells of COUNTS) {
      const crowding = { density, sight: 2.5 };
      const arena = generateArena({ pattern: 'random', seed: cells, cells, crowding });
      expect(faultsOf(arena), `${cells} cells`).toEqual([]);
      expect([...arena.cells.range]).toEqual(Array(cells).fill(2.5));
      const covered = arena.cells.radius.reduce((sum, r) => sum + Math.PI * r * r, 0);
      const share = (100 * covered) / (arena.width * arena.height);
      if (cells > 0) expect(share / density, `${cells} cells`).toBeCloseTo(1, 2);
    }
  });

  it('gives the same file for good', () => {
    const files = [5, 50].map((density) =>
      generateArena({ pattern: 'random', seed: 1, cells: 101, crowding: { density, sight: 7 } }),
    );
    expect(files.map(fingerprint).join(' ')).toMatchInlineSnapshot(
      `"b95a25173ae22295 ce0f791d83cf610b"`,
    );
  });
});

describe('a recipe', () => {
  // People hold links to these worlds. If this fails, undo the change, or add a version.
  it('of version 1 gives the same file for good', () => {
    const fingerprints = PATTERN_NAMES.map((pattern) => {
      const files = [
        generateScene({ pattern, seed: 1, version: 1 }, 5),
        generateScene({ pattern, seed: 2, version: 1, cells: 101 }, 0),
      ];
      return [pattern, ...files.map(fingerprint)].join(' ');
    });
    expect(fingerprints).toMatchInlineSnapshot(`
      [
        "random 56778981dfb41e1b f8735c69b074427b",
        "loom 50d65a1874ed115b 59eeaa099eb94917",
        "whirlpools 145ce001c3dc1113 9ebcbd5aaa441de6",
        "stripes 09aa30ff24144576 e4bb987209fbe0e0",
        "frost c926f8c79bf4e625 9111ca4454288e0f",
        "word 0f0ea5b25c7547a4 1bd540cc96b0d897",
        "flocks 64c447b43625374a 38693ba33240cac1",
        "reef 1d14d6db4132c58d 06b4312b69b37cee",
        "bubbles e8a0fcd1bcffc69b 7a8079c44c937e2d",
        "galaxy 1df5228fd17be126 f87ba74a4e0d87b3",
      ]
    `);
  });

  it('in the gallery keeps its name for good', () => {
    const recipes = SAMPLES.map(({ name, recipe, rule }) =>
      [name, ...Object.values({ ...recipe, ...rule })].join(' '),
    );
    expect(recipes.sort()).toMatchInlineSnapshot(`
      [
        "boil bubbles 1 40000 6 55 9 85",
        "coral reef 1 40000 3 70 8 75",
        "crowd random 3 2500",
        "four random 2699 4",
        "frost frost 2 36000",
        "galaxy galaxy 2 1000000 17 65 7 80",
        "loom loom 1 20000",
        "million loom 2 1000000",
        "stripes stripes 3 16000",
        "swarms flocks 1 30000 17 65 7 80",
        "whirlpools whirlpools 1 100000",
        "word word 1 16000",
      ]
    `);
  });

  it('gives the same cells with queries, and with the count that it would have chosen', () => {
    const plain = generateArena({ pattern: 'random', seed: 9 });
    const cells = plain.cells.x.length;
    const { queries, ...asked } = generateScene({ pattern: 'random', seed: 9, cells }, 50);
    expect(fingerprint(asked)).toBe(fingerprint(plain));
    expect(queries.id.filter((id) => id < cells)).toHaveLength(50);
  });

  it.each([
    [{ pattern: 'toString' }, 'Choose from: random'],
    [{ version: 2 }, 'not version 2'],
    [{ seed: -1 }, 'The seed'],
    [{ seed: NaN }, 'The seed'],
    [{ cells: 1.5 }, 'The number of cells'],
    [{ cells: 1e9 }, 'from 0 to 4,000,000'],
    [{ crowding: { density: 61, sight: 1 } }, 'The density must be from 1 to 60, not 61.'],
    [{ crowding: { density: 9, sight: -1 } }, 'The sight must be from 0 to 1000, not -1.'],
    [{ pattern: 'loom', crowding: { density: 9, sight: 1 } }, 'loom does not'],
    [{ cells: 0 }, 'a scene with no cells'],
  ])('with %o is refused', (change, message) => {
    const generate = () => generateScene({ pattern: 'random', seed: 1, ...change }, 1);
    expect(generate).toThrow(InputError);
    expect(generate).toThrow(message);
  });
});
