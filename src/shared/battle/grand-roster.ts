import { ATTRIBUTES, STANDARD_ROSTER, type Roster, type UnitKind } from './roster.ts';

const COPIES = 500;
const FIELD = { width: 224, height: 140 };

/**
 * The standard armies 500 times over: 10,000 units. With the standard numbers, their tombstones
 * would soon be a wall too thick to cross or shoot over, so these stride and see much further.
 */
export const GRAND_ROSTER: Roster = {
  ...STANDARD_ROSTER,
  field: FIELD,
  bulletSpeed: 30,
  homingSpeed: 20,
  brothers: {
    formation: 'arrowhead',
    units: STANDARD_ROSTER.brothers.units.map((kind) => enMasse(kind, 0.15)),
  },
  demons: {
    formation: 'crane-wing',
    units: STANDARD_ROSTER.demons.units.map((kind) => enMasse(kind, 0.11)),
  },
};

/** Those with the longest range stay back and shoot across the field, and the rest charge. */
function enMasse(kind: UnitKind, healthShare: number): UnitKind {
  return {
    ...kind,
    count: COPIES * kind.count,
    health: Math.round(healthShare * kind.health),
    heal: Math.ceil(healthShare * kind.heal),
    aura: Math.ceil(healthShare * kind.aura),
    attackSpeed: kind.attackSpeed / 2,
    stride: ATTRIBUTES.stride.max,
    range: kind.range > 5 ? FIELD.width : 10 * kind.range,
  };
}
