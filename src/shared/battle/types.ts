/** What Calabash Battle's world and its view share. */
import * as v from 'valibot';
import type { WorldTypes } from '#shared/protocol.ts';
import { FORMATIONS, SIDES, type Roster, type Side } from './roster.ts';

export const TICKS_PER_SECOND = 20;
/** A match that lasts this long is a draw. */
export const MAX_MATCH_TICKS = 5 * 60 * TICKS_PER_SECOND;
/** Raised whenever the same roster, seed and commands would give another match. */
export const RULES_VERSION = 1;

export const DIRECTIONS = ['right', 'down', 'left', 'up'] as const;
export type Direction = (typeof DIRECTIONS)[number];
export const directionSchema = v.nullable(v.picklist(DIRECTIONS));

export type Outcome = Side | 'draw';

export const commandSchema = v.variant('type', [
  // Only before the first tick.
  v.object({
    type: v.literal('formation'),
    side: v.picklist(SIDES),
    formation: v.picklist(FORMATIONS),
  }),
  // Makes another of the brothers' side the player's unit.
  v.object({ type: v.literal('choose'), unit: v.number() }),
  v.object({ type: v.literal('autopilot'), on: v.boolean() }),
  // The player steers from here on, with no key held. Always logged, so it ends a replay.
  v.object({ type: v.literal('takeOver') }),
  // What the player is holding down now. A direction switches the autopilot off.
  v.object({ type: v.literal('steer'), move: directionSchema, shoot: directionSchema }),
]);

export interface BattleReadouts {
  roster: Roster;
  unitCount: number;
  bulletCount: number;
  living: Record<Side, number>;
  /** The share of its full health that each side has left. */
  strength: Record<Side, number>;
  player: { unit: number; autopilot: boolean };
  outcome: Outcome | null;
}

export interface BattleTypes extends WorldTypes {
  setup: { roster: Roster; seed: number };
  command: v.InferOutput<typeof commandSchema>;
  lens: undefined;
  questions: Record<string, never>;
  readouts: BattleReadouts;
}
