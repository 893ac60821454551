/** Whether a world is still worth watching once it has had time to settle. */
import { DEFAULT_RULE, STEP, type Arena, type CellTable, type Rule } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import type { Steps } from '#shared/steps.ts';
import { CellEngine } from '../engine/engine.ts';

/** Shares of all the cells, from 0 to 1. */
export interface Vitality {
  /** Those that end the watch well away from where they began it. */
  travelling: number;
  /** Those that end it in another colour. */
  renewed: number;
  /** Those that move, and those that change colour, in one tick of it on average. */
  moving: number;
  recolouring: number;
  /** Those in a cell's sight that have its colour: a quarter by chance, and more in patches. */
  alike: number;
}

/** A world in which fewer cells than this are renewed is not waited for. */
const DYING = 0.05;

/** A multiple of every short period, so that cells which only circle or blink end as they began. */
const WATCHED_TICKS = 120;
const TRAVELLED = (WATCHED_TICKS * STEP) / 8;

/** A world settles until a cell that never turns has met a wall, within these bounds. */
const SETTLING_TICKS = { least: 1500, most: 6000 };

/**
 * Runs a copy of the cells, none of them deleted, under a rule. It pauses after every tick, and then gives
 * `progress`, that of the search which it is part of.
 */
export function* measureVitality(arena: Arena, rule: Rule, progress = 0): Steps<Vitality> {
  const engine = new CellEngine({ ...arena, rule });
  try {
    let vitality = yield* watch(engine, progress);
    for (let left = settlingTicks(arena); left > 0; left -= WATCHED_TICKS) {
      vitality = yield* watch(engine, progress);
      if (vitality.renewed < DYING) break;
    }
    return { ...vitality, alike: sightsOf(engine).alike };
  } finally {
    engine.dispose();
  }
}

/** Cells go on travelling and turning or, where none has room to move, go on changing colour. */
export function isAlive({ travelling, renewed, moving }: Vitality): boolean {
  return renewed >= 0.1 && (travelling >= 0.15 || moving < 0.01);
}

/** How many others a cell sees, on average. */
export function countSeen(arena: Arena): number {
  const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE });
  const { seen } = sightsOf(engine);
  engine.dispose();
  return seen;
}

function settlingTicks({ width, height }: Arena): number {
  const crossing = Math.ceil(Math.max(width, height) / STEP);
  return clamp(crossing, SETTLING_TICKS.least, SETTLING_TICKS.most);
}

function* watch(engine: CellEngine, progress: number): Steps<Omit<Vitality, 'alike'>> {
  const before = engine.snapshot().cells;
  let [moves, recolourings] = [0, 0];
  for (let tick = 0; tick < WATCHED_TICKS; tick++) {
    engine.step();
    const { moved, recoloured } = engine.changes();
    moves += moved;
    recolourings += recoloured;
    yield progress;
  }
  const chances = WATCHED_TICKS * engine.count;
  return {
    ...compare(before, engine.view().cells),
    moving: moves / chances,
    recolouring: recolourings / chances,
  };
}

function compare(before: CellTable, after: CellTable): Pick<Vitality, 'travelling' | 'renewed'> {
  const count = before.x.length;
  let [travelled, renewed] = [0, 0];
  for (let id = 0; id < count; id++) {
    const way = Math.abs(after.x[id] - before.x[id]) + Math.abs(after.y[id] - before.y[id]);
    if (way >= TRAVELLED) travelled++;
    if (after.colour[id] !== before.colour[id]) renewed++;
  }
  return { travelling: travelled / count, renewed: renewed / count };
}

function sightsOf(engine: CellEngine): { seen: number; alike: number } {
  const colours = engine.snapshot().cells.colour;
  let [seen, alike] = [0, 0];
  colours.forEach((colour, id) => {
    const others = engine.seenBy(id);
    seen += others.length;
    alike += others.filter((other) => colours[other] === colour).length;
  });
  return { seen: seen / colours.length, alike: alike / Math.max(seen, 1) };
}
