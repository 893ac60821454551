/** The benchmarks' named scenes. Each stresses one thing, and is made from a seed. */
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { USUAL_CROWDING } from '#shared/cells/patterns/recipe.ts';
import { NAMED_RULES } from '#shared/cells/rule.ts';
import {
  DEFAULT_RULE,
  createCellTable,
  setCell,
  type Arena,
  type Cell,
  type Rule,
} from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';

type Draw = (random: Random, worldSide: number) => number;

interface Recipe {
  /** The side of the square that each cell has to itself at the start. */
  pitch: number;
  radius: Draw;
  range: Draw;
  allRed?: boolean;
  giant?: boolean;
}

function between(low: number, high: number): Draw {
  return (random) => random.between(low, high);
}

const RECIPES = {
  /** A third of the plane is covered. All move at first; nearly all have jammed by tick 50. */
  crowd: { pitch: 1.6, radius: between(0.3, 0.7), range: between(1, 3) },
  /** Nearly every cell moves and changes colour on every tick, so nothing can sleep. */
  churn: { pitch: 1.6, radius: between(0.3, 0.7), range: between(2, 4), allRed: true },
  /** Large, short-sighted cells that seldom meet. */
  sparse: { pitch: 54, radius: between(8, 22), range: between(0.8, 1.2) },
  /** Touching discs that cannot move, where every test is a tie. Waves run in from the walls. */
  lattice: { pitch: 2, radius: () => 1, range: () => 3, allRed: true },
  /** Each cell sees up to the whole world. */
  wide: {
    pitch: 1.6,
    radius: between(0.3, 0.7),
    range: (random, side) => random.between(0, 0.6 * side),
  },
  /** A crowd of very different sizes, a few of them far-sighted, beside one giant. */
  mixed: {
    pitch: 1.6,
    radius: between(0.02, 0.7),
    range: (random, side) =>
      random.chance(0.01) ? random.between(0, side / 2) : random.between(1, 3),
    giant: true,
  },
} satisfies Record<string, Recipe>;

export type SceneName = keyof typeof RECIPES;

export function namedScene(name: SceneName, count: number, seed = 1): Arena {
  const recipe: Recipe = RECIPES[name];
  const { pitch } = recipe;
  const random = Random.fromSeed(seed);
  const columns = Math.ceil(Math.sqrt(count));
  const side = columns * pitch;
  const giantRadius = recipe.giant ? side / 8 : 0;

  // Ids carry no spatial order, as in real files.
  const squares = Int32Array.from({ length: count }, (_, square) => square);
  random.shuffle(squares);

  return arenaOf(side + 2 * giantRadius, side, count, (id) => {
    const square = squares[id];
    if (recipe.giant && square === count - 1) {
      return { x: side + giantRadius, y: side / 2, radius: giantRadius, range: 1, colour: 2 };
    }
    const radius = recipe.radius(random, side);
    return {
      x: (square % columns) * pitch + random.between(radius, pitch - radius),
      y: Math.floor(square / columns) * pitch + random.between(radius, pitch - radius),
      radius,
      range: recipe.range(random, side),
      colour: recipe.allRed ? 0 : random.below(4),
    };
  });
}

/** A named scene, a pattern, or by its name in lower case, a named rule on the page's random world. */
export function namedWorld(name: string, cells: number): Arena & { rule: Rule } {
  if (isSceneName(name)) return { ...namedScene(name, cells), rule: DEFAULT_RULE };
  const rule = NAMED_RULES.find((named) => named.id === name)?.rule;
  const recipe = rule ? { pattern: 'random', crowding: USUAL_CROWDING } : { pattern: name };
  return { ...generateArena({ ...recipe, seed: 1, cells }), rule: rule ?? DEFAULT_RULE };
}

/**
 * Each named world at each size, made when its turn comes. To look at others, set
 * `RGBY_WORLDS=loom,sparse,coral` or `RGBY_CELLS=20000,200000`.
 */
export function* chosenWorlds(
  names: string[],
  sizes: number[],
): Generator<{ title: string; world: Arena & { rule: Rule } }> {
  const { RGBY_WORLDS, RGBY_CELLS } = process.env;
  for (const cells of RGBY_CELLS?.split(',').map(Number) ?? sizes) {
    for (const name of RGBY_WORLDS?.split(',') ?? names) {
      yield {
        title: `${name}, ${cells.toLocaleString('en')} cells`,
        world: namedWorld(name, cells),
      };
    }
  }
}

function isSceneName(name: string): name is SceneName {
  return name in RECIPES;
}

export function arenaOf(
  width: number,
  height: number,
  count: number,
  cellOf: (id: number) => Cell,
): Arena {
  const cells = createCellTable(count);
  for (let id = 0; id < count; id++) setCell(cells, id, cellOf(id));
  return { width, height, cells };
}
