import * as v from 'valibot';
import { directionSchema, type Direction } from '#shared/battle/types.ts';

/** One set of four keys. A tap counts even if it ends before the unit is due to act. */
const stickSchema = v.object({ held: directionSchema, tapped: directionSchema });
type Stick = v.InferOutput<typeof stickSchema>;

/** Plain data, which is saved and compared as JSON. */
export const playerSchema = v.object({
  /** The id of one of the brothers' side. */
  unit: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  /** While this is on, the player's unit fights like any other. */
  autopilot: v.boolean(),
  move: stickSchema,
  shoot: stickSchema,
});
export type Player = v.InferOutput<typeof playerSchema>;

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
