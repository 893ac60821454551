/** Looks for a rule under which a world stays alive, by trying rules on a small copy of it. */
import { message } from '#messages/message.ts';
import { STEP } from '#shared/cells/constants.ts';
import { isSameRule, type Surprise } from '#shared/cells/rule.ts';
import type { Arena, Rule } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import { InputError } from '#shared/input-error.ts';
import { Random } from '#shared/random.ts';
import type { Steps } from '#shared/steps.ts';
import { CellEngine } from './engine/engine.ts';
import { crop } from './smaller-worlds.ts';

const COPIED_CELLS = 400;
const MAX_RULES_TRIED = 300;
/** A world strobes if this share of its cells changes colour in a tick, and is not offered. */
const STROBING = 0.6;

/** The world is copied before the first pause, so it may run on meanwhile. */
export function* findLivelyRule(world: CellEngine, seed: number): Steps<Surprise> {
  const cells = Math.min(world.count, COPIED_CELLS);
  if (cells === 0) throw new InputError(message('cells.noneToTryRules'));
  const [copy, presentRule] = [crop(world.snapshot(), cells), world.rule];
  const engine = new CellEngine(copy);
  const { seen } = sightsOf(engine);
  engine.dispose();
  const random = Random.fromSeed(seed);

  for (let tried = 1; tried <= MAX_RULES_TRIED; tried++) {
    const rule = drawRule(random, seen);
    if (isSameRule(rule, presentRule)) continue;
    const vitality = yield* measureVitality(copy, rule, (tried - 1) / MAX_RULES_TRIED);
    if (isAlive(vitality) && vitality.recolouring < STROBING) return { rule, tried, cells, seen };
  }
  return { rule: null, tried: MAX_RULES_TRIED, cells, seen };
}

/** A rule in round percentages, with counts that suit cells which see about `seen` others. */
export function drawRule(random: Random, seen: number): Rule {
  // Low counts are likelier, since a high one seldom lets its half of the rule fire.
  const count = (most: number): number => Math.floor(most * random.fraction() * random.fraction());
  return {
    ownAtLeast: 1 + count(seen + 1),
    ownOverPercent: 5 * random.below(21),
    previousAtLeast: count(0.75 * seen + 2),
    previousUnderPercent: 5 * random.below(21),
  };
}

/** How lively a world is once it has had time to settle, in shares of all the cells, from 0 to 1. */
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
 * Runs a copy of the cells, none of them deleted, under a rule. After every tick it yields
 * `progress`, which is that of the caller's whole search.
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

  const after = engine.view().cells;
  const { count } = engine;
  let [travelled, renewed] = [0, 0];
  for (let id = 0; id < count; id++) {
    const way = Math.abs(after.x[id] - before.x[id]) + Math.abs(after.y[id] - before.y[id]);
    if (way >= TRAVELLED) travelled++;
    if (after.colour[id] !== before.colour[id]) renewed++;
  }
  return {
    travelling: travelled / count,
    renewed: renewed / count,
    moving: moves / (WATCHED_TICKS * count),
    recolouring: recolourings / (WATCHED_TICKS * count),
  };
}

/** How many others a cell sees on average, and the share of those that have its colour. */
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
