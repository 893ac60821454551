/** From a roster to a match at tick 0. */
import { SIDES, unitKinds, type Roster } from '#shared/battle/roster.ts';
import type { Random } from '#shared/random.ts';
import { formationSquares } from './formations.ts';
import { Match } from './match.ts';
import { ticksBetweenActions } from './plan.ts';
import { BROTHERS, DEMONS, Unit, type SideIndex } from './unit.ts';

export function startMatch(roster: Roster, random: Random): Match {
  const match = new Match(roster, enlist(roster), random);
  deploy(match, BROTHERS);
  deploy(match, DEMONS);
  for (const unit of match.units) {
    unit.moveDue = firstActionTick(unit.kind.moveSpeed, random);
    unit.shotDue = firstActionTick(unit.kind.attackSpeed, random);
  }
  return match;
}

/** Ids follow the roster's order. */
export function enlist(roster: Roster): Unit[] {
  const units: Unit[] = [];
  unitKinds(roster).forEach((kind, kindIndex) => {
    const side = kindIndex < roster.brothers.units.length ? BROTHERS : DEMONS;
    for (let nth = 0; nth < kind.count; nth++)
      units.push(new Unit(units.length, side, kind, kindIndex));
  });
  return units;
}

/** A side's first unit leads from the middle, and the rest draw lots for their places. */
function deploy({ roster, field, units, random }: Match, side: SideIndex): void {
  const army = units.filter((unit) => unit.side === side);
  const [middle, ...ranks] = formationSquares(roster[SIDES[side]].formation, army.length, field);
  random.shuffle(ranks);
  [middle, ...ranks].forEach(({ x, y }, at) => {
    field.place(army[at], field.squareAt(side === BROTHERS ? x : field.width - 1 - x, y));
    army[at].previousSquare = army[at].square;
  });
}

/** Somewhere within its first interval, so that equal units do not act in unison. */
function firstActionTick(actionsPerSecond: number, random: Random): number {
  return ticksBetweenActions(actionsPerSecond) * (actionsPerSecond === 0 ? 1 : random.fraction());
}
