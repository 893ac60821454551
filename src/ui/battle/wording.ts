import type { Attribute, Formation, Side } from '#shared/battle/roster.ts';

export const SIDE_NAMES: Record<Side, string> = { brothers: 'Brothers', demons: 'Demons' };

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

export function formationName(formation: Formation): string {
  return formation[0].toUpperCase() + formation.slice(1).replace('-', ' ');
}
