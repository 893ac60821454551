/** A roster's numbers, apart from its formations, which any match may change. */
import { GRAND_ROSTER } from '#shared/battle/grand-roster.ts';
import {
  ATTRIBUTES,
  SIDES,
  STANDARD_ROSTER,
  armySize,
  withFormation,
  type Roster,
} from '#shared/battle/roster.ts';

/** The values of `?sample=`. */
export const SAMPLES = new Map([
  ['standard', STANDARD_ROSTER],
  ['ten-thousand', GRAND_ROSTER],
]);

/** Stored drafts are found by a hash of this text, so its form must stay as it is. */
export function numbersAsText(roster: Roster): string {
  return JSON.stringify({
    ...roster,
    brothers: roster.brothers.units,
    demons: roster.demons.units,
  });
}

export function haveSameNumbers(a: Roster, b: Roster): boolean {
  return numbersAsText(a) === numbersAsText(b);
}

/** Whether they differ at most in what the laboratory's table can change. */
export function haveSameArmies(a: Roster, b: Roster): boolean {
  const armiesAsText = (roster: Roster): string =>
    JSON.stringify(roster, (key, value: unknown) =>
      key in ATTRIBUTES || key === 'formation' ? undefined : value,
    );
  return armiesAsText(a) === armiesAsText(b);
}

export function unitCount({ brothers, demons }: Roster): number {
  return armySize(brothers) + armySize(demons);
}

/** The sample that is nearest in its number of units. */
export function closestSample(roster: Roster): Roster {
  const gap = (sample: Roster): number => Math.abs(unitCount(sample) - unitCount(roster));
  return [...SAMPLES.values()].sort((a, b) => gap(a) - gap(b))[0];
}

/** Whether the numbers are someone's own, and not a sample's. */
export function isTuned(roster: Roster): boolean {
  return ![...SAMPLES.values()].some((sample) => haveSameNumbers(roster, sample));
}

export function inFormationsOf(roster: Roster, model: Roster): Roster {
  return SIDES.reduce((lined, side) => withFormation(lined, side, model[side].formation), roster);
}
