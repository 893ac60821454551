/** Looks for a rule under which a world stays alive, by trying rules on a small copy of it. */
import { message } from '#messages/message.ts';
import type { Surprise } from '#shared/cells/named-rules.ts';
import { isSameRule } from '#shared/cells/rule-numbers.ts';
import { InputError } from '#shared/input-error.ts';
import { Random } from '#shared/random.ts';
import type { Steps } from '#shared/steps.ts';
import type { CellEngine } from '../engine/engine.ts';
import { crop } from '../smaller-worlds.ts';
import { drawRule } from './draw-rule.ts';
import { countSeen, isAlive, measureVitality, type Vitality } from './vitality.ts';

const COPIED_CELLS = 400;
const MAX_RULES_TRIED = 300;

/** The world is copied before the first pause, so it may run on meanwhile. */
export function* findLivelyRule(world: CellEngine, seed: number): Steps<Surprise> {
  const cells = Math.min(world.count, COPIED_CELLS);
  if (cells === 0) throw new InputError(message('cells.noneToTryRules'));
  const [copy, presentRule] = [crop(world.snapshot(), cells), world.rule];
  const seen = countSeen(copy);
  const random = Random.fromSeed(seed);

  for (let tried = 1; tried <= MAX_RULES_TRIED; tried++) {
    const rule = drawRule(random, seen);
    if (isSameRule(rule, presentRule)) continue;
    const vitality = yield* measureVitality(copy, rule, (tried - 1) / MAX_RULES_TRIED);
    if (isWatchable(vitality)) return { rule, tried, cells, seen };
  }
  return { rule: null, tried: MAX_RULES_TRIED, cells, seen };
}

/** Nobody should be surprised by a world that strobes. */
function isWatchable(vitality: Vitality): boolean {
  return isAlive(vitality) && vitality.recolouring < 0.6;
}
