import type { Attribute, Formation, Side, UnitKind } from '#shared/battle/roster.ts';
import type { Outcome } from '#shared/battle/types.ts';

export const SIDE_NAMES: Record<Side, string> = { brothers: 'Brothers', demons: 'Demons' };

export const OUTCOME_TITLES: Record<Outcome, string> = {
  brothers: 'The brothers win!',
  demons: 'The demons win!',
  draw: 'A draw',
};

/** In the order in which they are shown. */
export const ATTRIBUTE_NAMES: readonly (readonly [Attribute, string])[] = [
  ['health', 'Health'],
  ['attack', 'Attack'],
  ['defence', 'Defence'],
  ['heal', 'Heal'],
  ['aura', 'Aura'],
  ['moveSpeed', 'Moves/s'],
  ['attackSpeed', 'Shots/s'],
  ['stride', 'Stride'],
  ['range', 'Range'],
  ['dodge', 'Dodge'],
  ['absorb', 'Absorb'],
];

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

export function formationName(formation: Formation): string {
  return formation[0].toUpperCase() + formation.slice(1).replace('-', ' ');
}
