import type { Batch, MatchResult } from '#shared/battle/balance/batch.ts';
import { unitKinds } from '#shared/battle/roster.ts';
import { Random } from '#shared/random.ts';
import type { Match } from './match.ts';
import { startMatch } from './start-match.ts';

export function playBatch({ roster, seed, first, count }: Batch): MatchResult[] {
  return Array.from({ length: count }, (_, at) =>
    playOut(startMatch(roster, Random.fromSeed(seed, first + at))),
  );
}

function playOut(match: Match): MatchResult {
  let outcome = match.outcome();
  while (!outcome) {
    match.step();
    outcome = match.outcome();
  }
  const kinds = unitKinds(match.roster).map(() => ({ damage: 0, healing: 0, survivors: 0 }));
  for (const unit of match.units) {
    const totals = kinds[unit.kindIndex];
    totals.damage += unit.damageDone;
    totals.healing += unit.healingDone;
    if (unit.isAlive) totals.survivors++;
  }
  return { outcome, ticks: match.tick, kinds };
}
