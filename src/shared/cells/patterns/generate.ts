import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_QUERIES } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { Random } from '#shared/random.ts';
import type { Arena, Scene } from '../scene.ts';
import { loom, whirlpools, word } from './circuit-patterns.ts';
import { frost, stripes } from './lattices.ts';
import { bubbles, flocks, galaxy, reef } from './lively.ts';
import {
  CROWDING_BOUNDS,
  PATTERNS_VERSION,
  PATTERN_NAMES,
  type Crowding,
  type PatternName,
  type Recipe,
} from './recipe.ts';
import { scatter, scatterToDensity } from './scatter.ts';

interface Pattern {
  /** Exactly `count` cells, inside the walls and clear of each other, for any count from 0. */
  arrange(count: number, random: Random): Arena;
  usualCount(random: Random): number;
}

const PATTERNS: Record<PatternName, Pattern> = {
  random: { arrange: scatter, usualCount: (random) => 500 + random.below(4500) },
  loom: { arrange: loom, usualCount: () => 20_000 },
  whirlpools: { arrange: whirlpools, usualCount: () => 20_000 },
  stripes: { arrange: stripes, usualCount: () => 16_000 },
  frost: { arrange: frost, usualCount: () => 36_000 },
  word: { arrange: word, usualCount: () => 16_000 },
  flocks: { arrange: flocks, usualCount: () => 30_000 },
  reef: { arrange: reef, usualCount: () => 40_000 },
  bubbles: { arrange: bubbles, usualCount: () => 40_000 },
  galaxy: { arrange: galaxy, usualCount: () => 100_000 },
};

/** Each choice has its own stream, so naming the count or asking for queries moves no cell. */
const STREAMS = { cells: 0, count: 1, queries: 2 };

const LATEST_QUERY_SECONDS = 20;

export function generateArena(recipe: Recipe): Arena {
  const { pattern: name, seed, cells, version = 1, crowding } = recipe;
  const known = PATTERN_NAMES.find((candidate) => candidate === name);
  if (!known) throw new InputError(message('recipe.unknownPattern', quote(name), PATTERN_NAMES));
  const pattern = PATTERNS[known];
  if (version !== PATTERNS_VERSION) {
    throw new InputError(message('recipe.unknownVersion', version, PATTERNS_VERSION));
  }
  checkWhole('seed', seed, Number.MAX_SAFE_INTEGER);
  const count = cells ?? pattern.usualCount(Random.fromSeed(seed, STREAMS.count));
  checkWhole('cells', count, MAX_CELLS);
  const random = Random.fromSeed(seed, STREAMS.cells);
  if (!crowding) return pattern.arrange(count, random);
  checkCrowding(name, crowding);
  return scatterToDensity(count, random, crowding);
}

/** The recipe's world, with queries about random cells at random times, earliest first. */
export function generateScene(recipe: Recipe, queryCount: number): Scene {
  checkWhole('queries', queryCount, MAX_QUERIES);
  const arena = generateArena(recipe);
  const cellCount = arena.cells.x.length;
  if (queryCount > 0 && cellCount === 0) {
    throw new InputError(message('recipe.queriesWithoutCells'));
  }

  const random = Random.fromSeed(recipe.seed, STREAMS.queries);
  const drawSeconds = (): number => random.below(100 * LATEST_QUERY_SECONDS + 1) / 100;
  const seconds = new Float64Array(queryCount).map(drawSeconds).sort();
  const id = new Uint32Array(queryCount).map(() => random.below(cellCount));
  return { ...arena, queries: { seconds, id } };
}

function checkCrowding(pattern: string, crowding: Crowding): void {
  if (pattern !== 'random') throw new InputError(message('recipe.takesNoCrowding', pattern));
  for (const name of ['density', 'sight'] as const) {
    const [value, { min, max }] = [crowding[name], CROWDING_BOUNDS[name]];
    if (value >= min && value <= max) continue;
    throw new InputError(message('recipe.badCrowding', name, value, min, max));
  }
}

function checkWhole(what: 'seed' | 'cells' | 'queries', value: number, most: number): void {
  if (Number.isInteger(value) && value >= 0 && value <= most) return;
  throw new InputError(message('recipe.badCount', what, value, most));
}
