/**
 * The search that the named rules come from: many drawn rules, and the least alike of those that
 * live.
 */
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { USUAL_CROWDING } from '#shared/cells/patterns/recipe.ts';
import { NAMED_RULES, isSameRule, ruleText } from '#shared/cells/rule.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { complete } from '#shared/steps.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { drawRule, measureVitality, type Vitality } from '#worker/cells/rule-search.ts';
import { startTable } from './table.ts';

const CELLS = 900;
const RULES = 1500;
const SHORTLIST = 12;

type Trial = Vitality & { rule: Rule };

export function run(): void {
  const arena = generateArena({
    pattern: 'random',
    seed: 1,
    cells: CELLS,
    crowding: USUAL_CROWDING,
  });
  const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE });
  const seen = arena.cells.x.reduce((sum, _, id) => sum + engine.seenBy(id).length, 0) / CELLS;
  const random = Random.fromSeed(1);
  const living = Array.from({ length: RULES }, () => drawRule(random, seen))
    .map((rule) => ({ rule, ...complete(measureVitality(arena, rule)) }))
    .filter(({ moving, renewed }) => moving > 0.1 && renewed > 0.1);
  console.log(`${living.length} of ${RULES} rules keep ${CELLS} cells moving and changing.\n`);

  const row = startTable('Rule', 'Name', 'Travel, %', 'Move, %', 'Recolour, %', 'Alike, %');
  for (const { rule, travelling, moving, recolouring, alike } of leastAlike(living)) {
    const name = NAMED_RULES.find((named) => isSameRule(named.rule, rule))?.id ?? '';
    const shares = [travelling, moving, recolouring, alike];
    row(ruleText(rule), name, ...shares.map((share) => Math.round(100 * share)));
  }
}

/** Starts from the rule with the largest patches, and each time adds the one furthest from all so far. */
function leastAlike(trials: Trial[]): Trial[] {
  const best = (score: (trial: Trial) => number): Trial =>
    trials.reduce((one, other) => (score(other) > score(one) ? other : one));
  const chosen = [best(({ alike }) => alike)];
  while (chosen.length < SHORTLIST) {
    chosen.push(best((trial) => Math.min(...chosen.map((other) => difference(trial, other)))));
  }
  return chosen;
}

/** Travel and patches count most, since they strike the eye. */
function difference(a: Trial, b: Trial): number {
  const [travel, patches] = [2 * (a.travelling - b.travelling), 2 * (a.alike - b.alike)];
  return Math.hypot(travel, patches, a.recolouring - b.recolouring, (a.moving - b.moving) / 2);
}
