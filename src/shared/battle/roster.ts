/** A roster holds every number of a battle. These are its shape, its limits and the two samples. */
import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { MAX_BATTLE_UNITS, MAX_FIELD_SIDE, MAX_UNIT_KINDS } from '#shared/limits.ts';
import { between, wholeBetween } from '#shared/schemas.ts';
import STANDARD from './standard-roster.json';

export const SIDES = ['brothers', 'demons'] as const;
export type Side = (typeof SIDES)[number];

export const FORMATIONS = [
  'long-snake',
  'crane-wing',
  'wild-goose',
  'yoke',
  'fish-scale',
  'square',
  'crescent',
  'arrowhead',
] as const;
export type Formation = (typeof FORMATIONS)[number];

/** What a unit may look like. It has no effect on the fight. */
export const FIGURES = [
  'grandfather',
  'red',
  'orange',
  'yellow',
  'green',
  'cyan',
  'blue',
  'purple',
  'snake',
  'scorpion',
  'toad',
  'bat',
] as const;
export type Figure = (typeof FIGURES)[number];

interface Bounds {
  min: number;
  max: number;
  whole: boolean;
}

/** In the order shown. Health, damage and healing are whole, so totals add up alike in any order. */
export const ATTRIBUTES = {
  health: { min: 1, max: 1_000_000, whole: true },
  attack: { min: 0, max: 10_000, whole: true },
  defence: { min: 0, max: 10_000, whole: true },
  heal: { min: 0, max: 10_000, whole: true },
  aura: { min: 0, max: 10_000, whole: true },
  moveSpeed: { min: 0, max: 10, whole: false },
  attackSpeed: { min: 0, max: 10, whole: false },
  stride: { min: 1, max: 4, whole: true },
  range: { min: 1, max: MAX_FIELD_SIDE, whole: true },
  dodge: { min: 0, max: 1, whole: false },
  absorb: { min: 0, max: 1, whole: false },
} satisfies Record<string, Bounds>;
export type Attribute = keyof typeof ATTRIBUTES;

/** The limits of every number in a roster, by the name of its field. */
export const BOUNDS = {
  ...ATTRIBUTES,
  count: { min: 1, max: MAX_BATTLE_UNITS, whole: true },
  width: { min: 2, max: MAX_FIELD_SIDE, whole: true },
  height: { min: 2, max: MAX_FIELD_SIDE, whole: true },
  bulletSpeed: { min: 1, max: 100, whole: false },
  homingSpeed: { min: 1, max: 100, whole: false },
  ultimateChance: { min: 0, max: 1, whole: false },
} satisfies Record<string, Bounds>;

function within({ min, max, whole }: Bounds): v.GenericSchema<number> {
  return whole ? wholeBetween(min, max) : between(min, max);
}

export const unitNameSchema = v.pipe(v.string(), v.regex(/^\P{Cc}{1,40}$/u));

const unitKindSchema = v.strictObject({
  name: unitNameSchema,
  figure: v.picklist(FIGURES),
  count: v.optional(within(BOUNDS.count), 1),
  health: within(BOUNDS.health),
  attack: within(BOUNDS.attack),
  defence: within(BOUNDS.defence),
  heal: within(BOUNDS.heal),
  moveSpeed: within(BOUNDS.moveSpeed),
  attackSpeed: within(BOUNDS.attackSpeed),
  stride: within(BOUNDS.stride),
  range: within(BOUNDS.range),
  dodge: within(BOUNDS.dodge),
  absorb: within(BOUNDS.absorb),
  aura: v.optional(within(BOUNDS.aura), 0),
  homing: v.optional(v.boolean(), false),
});
export type UnitKind = v.InferOutput<typeof unitKindSchema>;

const armySchema = v.strictObject({
  formation: v.picklist(FORMATIONS),
  units: v.pipe(v.array(unitKindSchema), v.minLength(1), v.maxLength(MAX_UNIT_KINDS)),
});

/** The shape alone. `checkRoster` also sees that the armies fit, and explains what is wrong. */
export const rosterSchema = v.strictObject({
  version: v.literal(1),
  field: v.strictObject({ width: within(BOUNDS.width), height: within(BOUNDS.height) }),
  bulletSpeed: within(BOUNDS.bulletSpeed),
  homingSpeed: within(BOUNDS.homingSpeed),
  ultimateChance: within(BOUNDS.ultimateChance),
  brothers: armySchema,
  demons: armySchema,
});
export type Roster = v.InferOutput<typeof rosterSchema>;

/** The brothers' kinds, then the demons'. Frames and reports refer to a kind by its place here. */
export function unitKinds(roster: Roster): UnitKind[] {
  return [...roster.brothers.units, ...roster.demons.units];
}

export function armySize({ units }: Roster[Side]): number {
  return units.reduce((sum, kind) => sum + kind.count, 0);
}

export function unitCount({ brothers, demons }: Roster): number {
  return armySize(brothers) + armySize(demons);
}

export function withFormation(roster: Roster, side: Side, formation: Formation): Roster {
  return { ...roster, [side]: { ...roster[side], formation } };
}

/** A standard unit's name is translated for showing. Any other name is the user's own text. */
export function unitName(name: string): Message {
  const standard = unitKinds(STANDARD_ROSTER).find((kind) => kind.name === name);
  return standard ? message(`figure.${standard.figure}`) : message('common.verbatim', name);
}

export const STANDARD_ROSTER: Roster = v.parse(rosterSchema, STANDARD);

const GRAND_COPIES = 500;
const GRAND_FIELD = { width: 224, height: 140 };

/**
 * The standard armies 500 times over: 10,000 units. With the standard numbers, their tombstones
 * would soon be a wall too thick to cross or shoot over, so these stride and see much further.
 */
export const GRAND_ROSTER: Roster = {
  ...STANDARD_ROSTER,
  field: GRAND_FIELD,
  bulletSpeed: 30,
  homingSpeed: 20,
  brothers: {
    formation: 'arrowhead',
    units: STANDARD_ROSTER.brothers.units.map((kind) => grandKind(kind, 0.15)),
  },
  demons: {
    formation: 'crane-wing',
    units: STANDARD_ROSTER.demons.units.map((kind) => grandKind(kind, 0.11)),
  },
};

/** Those with the longest range stay back and shoot across the field, and the rest charge. */
function grandKind(kind: UnitKind, healthShare: number): UnitKind {
  return {
    ...kind,
    count: GRAND_COPIES * kind.count,
    health: Math.round(healthShare * kind.health),
    heal: Math.ceil(healthShare * kind.heal),
    aura: Math.ceil(healthShare * kind.aura),
    attackSpeed: kind.attackSpeed / 2,
    stride: ATTRIBUTES.stride.max,
    range: kind.range > 5 ? GRAND_FIELD.width : 10 * kind.range,
  };
}
