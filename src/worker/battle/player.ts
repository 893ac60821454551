import type { Direction } from '#shared/battle/types.ts';

/** One set of four keys. A tap counts even if it ends before the unit is due to act. */
interface Stick {
  held: Direction | null;
  tapped: Direction | null;
}

/** Plain data, which is saved and compared as JSON. */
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

/** The player once these are the directions held. Any direction switches the autopilot off. */
export function steered(player: Player, move: Direction | null, shoot: Direction | null): Player {
  return {
    unit: player.unit,
    autopilot: player.autopilot && move === null && shoot === null,
    move: pushed(player.move, move),
    shoot: pushed(player.shoot, shoot),
  };
}

function pushed({ held, tapped }: Stick, direction: Direction | null): Stick {
  const isNewPress = direction !== null && direction !== held;
  return { held: direction, tapped: isNewPress ? direction : tapped };
}

/** The direction for this action. A tap is used up by it. */
export function take(stick: Stick): Direction | null {
  const direction = stick.tapped ?? stick.held;
  stick.tapped = null;
  return direction;
}
