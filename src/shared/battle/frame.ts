/**
 * A frame's body: a row of 32-bit integers for each unit, in order of id, then a row of 32-bit
 * floats for each bullet. A unit's row says when things last happened to it, so a view can draw
 * every effect from one frame alone, however many it skipped and wherever it was scrubbed to.
 */
import type { BattleReadouts } from './types.ts';

export const EVENT = {
  moved: 0,
  shot: 1,
  ultimate: 2,
  hurt: 3,
  healed: 4,
  dodged: 5,
  absorbed: 6,
} as const;
export const EVENT_COUNT = Object.keys(EVENT).length;

/** The tick of an event that has not happened: long enough ago for its effect to have faded. */
export const NEVER = -1000;

export const UNIT = {
  kind: 0,
  column: 1,
  row: 2,
  fromColumn: 3,
  fromRow: 4,
  /** 1 for right, -1 for left. */
  facing: 5,
  health: 6,
  lastHurt: 7,
  lastHealed: 8,
  damageDone: 9,
  healingDone: 10,
  /** The first of `EVENT_COUNT` ticks. */
  events: 11,
} as const;
export const UNIT_LENGTH = UNIT.events + EVENT_COUNT;

/** `stepX` and `stepY` are a tick's flight, and `ultimate` is 0 or 1. */
export const BULLET = { kind: 0, x: 1, y: 2, stepX: 3, stepY: 4, ultimate: 5 } as const;
export const BULLET_LENGTH = Object.keys(BULLET).length;

interface FrameRows {
  units: Int32Array;
  bullets: Float32Array;
}

type Counts = Pick<BattleReadouts, 'unitCount' | 'bulletCount'>;

export function bodyByteLength({ unitCount, bulletCount }: Counts): number {
  return 4 * (unitCount * UNIT_LENGTH + bulletCount * BULLET_LENGTH);
}

export function frameRows(body: Uint8Array, { unitCount, bulletCount }: Counts): FrameRows {
  const units = new Int32Array(body.buffer, body.byteOffset, unitCount * UNIT_LENGTH);
  const bulletsOffset = body.byteOffset + units.byteLength;
  return {
    units,
    bullets: new Float32Array(body.buffer, bulletsOffset, bulletCount * BULLET_LENGTH),
  };
}
