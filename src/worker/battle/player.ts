import type { Direction } from '#shared/battle/types.ts';

/** One set of four keys. A tap counts even if it ends before the unit is due to act. */
export interface Stick {
  held: Direction | null;
  tapped: Direction | null;
}

/** Plain data, saved as it is. */
export interface Player {
  /** The id of one of the brothers' side. */
  unit: number;
  /** While this is on, the player's unit fights like any other. */
  autopilot: boolean;
  move: Stick;
  shoot: Stick;
}

export function idlePlayer(unit: number, autopilot: boolean): Player {
  return {
    unit,
    autopilot,
    move: { held: null, tapped: null },
    shoot: { held: null, tapped: null },
  };
}

export function push(stick: Stick, direction: Direction | null): void {
  if (direction !== null && direction !== stick.held) stick.tapped = direction;
  stick.held = direction;
}

/** The direction for this action. A tap is used up by it. */
export function take(stick: Stick): Direction | null {
  const direction = stick.tapped ?? stick.held;
  stick.tapped = null;
  return direction;
}
