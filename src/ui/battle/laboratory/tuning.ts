/** A roster's numbers: how they are shown, and whether they are a sample's or someone's own. */
import {
  ATTRIBUTES,
  GRAND_ROSTER,
  SIDES,
  STANDARD_ROSTER,
  unitCount,
  withFormation,
  type Attribute,
  type Roster,
  type UnitKind,
} from '#shared/battle/roster.ts';

/** An id is a value of `?sample=`. */
export const SAMPLES = [
  { id: 'standard', roster: STANDARD_ROSTER },
  { id: 'ten-thousand', roster: GRAND_ROSTER },
] as const;

const isAttribute = (key: string): key is Attribute => key in ATTRIBUTES;
export const SHOWN_ATTRIBUTES = Object.keys(ATTRIBUTES).filter(isAttribute);

/** All but the formations. Stored drafts are found by a hash of this text, so it must not change. */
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
      isAttribute(key) || key === 'formation' ? undefined : value,
    );
  return armiesAsText(a) === armiesAsText(b);
}

/** The sample that is nearest in its number of units. */
export function closestSample(roster: Roster): Roster {
  const gap = (sample: Roster): number => Math.abs(unitCount(sample) - unitCount(roster));
  return SAMPLES.map((sample) => sample.roster).sort((a, b) => gap(a) - gap(b))[0];
}

/** Whether the numbers are someone's own, and not a sample's. */
export function isTuned(roster: Roster): boolean {
  return !SAMPLES.some((sample) => haveSameNumbers(roster, sample.roster));
}

export function inFormationsOf(roster: Roster, model: Roster): Roster {
  return SIDES.reduce((result, side) => withFormation(result, side, model[side].formation), roster);
}

/** A roster holds a chance as a fraction, and the page shows it as a percentage. */
export function isChance(attribute: Attribute): boolean {
  return attribute === 'dodge' || attribute === 'absorb';
}

export function toShown(attribute: Attribute, value: number): number {
  return isChance(attribute) ? withoutRoundingError(100 * value) : value;
}

export function fromShown(attribute: Attribute, shown: number): number {
  return isChance(attribute) ? withoutRoundingError(shown / 100) : shown;
}

export function attributeText(kind: UnitKind, attribute: Attribute): string {
  return `${toShown(attribute, kind[attribute])}${isChance(attribute) ? '%' : ''}`;
}

/** 100 × 0.07 is 7.000000000000001. */
function withoutRoundingError(value: number): number {
  return Number(value.toPrecision(15));
}
