/** A roster holds every number of a battle. */
import * as v from 'valibot';
import { MAX_BATTLE_UNITS, MAX_FIELD_SIDE, MAX_UNIT_KINDS } from '#shared/limits.ts';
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

/** The drawings that a unit may wear. They have no effect on the fight. */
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

export interface Bounds {
  min: number;
  max: number;
  whole: boolean;
}

/** Health, damage and healing are whole, so totals do not depend on the order of adding. */
export const ATTRIBUTES = {
  health: { min: 1, max: 1_000_000, whole: true },
  attack: { min: 0, max: 10_000, whole: true },
  defence: { min: 0, max: 10_000, whole: true },
  heal: { min: 0, max: 10_000, whole: true },
  moveSpeed: { min: 0, max: 10, whole: false },
  attackSpeed: { min: 0, max: 10, whole: false },
  stride: { min: 1, max: 4, whole: true },
  range: { min: 1, max: MAX_FIELD_SIDE, whole: true },
  dodge: { min: 0, max: 1, whole: false },
  absorb: { min: 0, max: 1, whole: false },
  aura: { min: 0, max: 10_000, whole: true },
} satisfies Record<string, Bounds>;
export type Attribute = keyof typeof ATTRIBUTES;

/** Each message completes the sentence "... must be". */
function within({ min, max, whole }: Bounds): v.GenericSchema<number> {
  const message = `${whole ? 'a whole number' : 'a number'} from ${min} to ${max}`;
  const fits = (value: number): boolean =>
    value >= min && value <= max && (!whole || Number.isInteger(value));
  return v.pipe(v.number(message), v.check(fits, message));
}

function oneOf<const Name extends string>(names: readonly Name[]): v.GenericSchema<Name> {
  return v.picklist(names, `one of ${names.join(', ')}`);
}

const AN_OBJECT = 'an object';
const A_NAME = 'one line of 1 to 40 characters';
const A_UNIT_LIST = `a list of 1 to ${MAX_UNIT_KINDS} units`;

export const unitNameSchema = v.pipe(v.string(A_NAME), v.regex(/^\P{Cc}{1,40}$/u, A_NAME));

const unitKindSchema = v.strictObject(
  {
    name: unitNameSchema,
    figure: oneOf(FIGURES),
    count: v.optional(within({ min: 1, max: MAX_BATTLE_UNITS, whole: true }), 1),
    health: within(ATTRIBUTES.health),
    attack: within(ATTRIBUTES.attack),
    defence: within(ATTRIBUTES.defence),
    heal: within(ATTRIBUTES.heal),
    moveSpeed: within(ATTRIBUTES.moveSpeed),
    attackSpeed: within(ATTRIBUTES.attackSpeed),
    stride: within(ATTRIBUTES.stride),
    range: within(ATTRIBUTES.range),
    dodge: within(ATTRIBUTES.dodge),
    absorb: within(ATTRIBUTES.absorb),
    aura: v.optional(within(ATTRIBUTES.aura), 0),
    homing: v.optional(v.boolean('true or false'), false),
  },
  AN_OBJECT,
);
export type UnitKind = v.InferOutput<typeof unitKindSchema>;

const armySchema = v.strictObject(
  {
    formation: oneOf(FORMATIONS),
    units: v.pipe(
      v.array(unitKindSchema, A_UNIT_LIST),
      v.minLength(1, A_UNIT_LIST),
      v.maxLength(MAX_UNIT_KINDS, A_UNIT_LIST),
    ),
  },
  AN_OBJECT,
);
export type Army = v.InferOutput<typeof armySchema>;

const fieldSide = within({ min: 2, max: MAX_FIELD_SIDE, whole: true });
const flightSpeed = within({ min: 1, max: 100, whole: false });

/** The shape alone. `checkRoster` also sees that the armies fit, and words the errors. */
export const rosterSchema = v.strictObject(
  {
    version: v.literal(1, '1, the only version that this release reads'),
    field: v.strictObject({ width: fieldSide, height: fieldSide }, AN_OBJECT),
    bulletSpeed: flightSpeed,
    homingSpeed: flightSpeed,
    ultimateChance: within({ min: 0, max: 1, whole: false }),
    brothers: armySchema,
    demons: armySchema,
  },
  AN_OBJECT,
);
export type Roster = v.InferOutput<typeof rosterSchema>;

export const STANDARD_ROSTER: Roster = v.parse(rosterSchema, STANDARD);

/** The brothers' kinds, then the demons'. Frames and reports refer to a kind by its place here. */
export function unitKinds(roster: Roster): UnitKind[] {
  return [...roster.brothers.units, ...roster.demons.units];
}

export function armySize(army: Army): number {
  return army.units.reduce((sum, kind) => sum + kind.count, 0);
}

export function withFormation(roster: Roster, side: Side, formation: Formation): Roster {
  return { ...roster, [side]: { ...roster[side], formation } };
}
