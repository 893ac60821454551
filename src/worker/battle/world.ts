import * as v from 'valibot';
import { checkRoster } from '#shared/battle/roster-file.ts';
import {
  FORMATIONS,
  SIDES,
  withFormation,
  type Formation,
  type Roster,
  type Side,
} from '#shared/battle/roster.ts';
import {
  RULES_VERSION,
  TICKS_PER_SECOND,
  type BattleCommand,
  type BattleReadouts,
  type BattleTypes,
} from '#shared/battle/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SEED } from '#shared/limits.ts';
import { Random } from '#shared/random.ts';
import { OK } from '#shared/result.ts';
import {
  UNCHANGED,
  type Applied,
  type World,
  type WorldKind,
  type WorldStatus,
} from '#worker/runtime/world.ts';
import { drawMatch } from './draw.ts';
import { idlePlayer, isSamePlayer, steered, type Player } from './player.ts';
import { directionSchema, readState, writeState } from './saved-match.ts';
import { matchFrom, takeSnapshot, type MatchSnapshot, type SeededMatch } from './snapshot.ts';
import { startMatch } from './start-match.ts';
import { BROTHERS } from './unit.ts';

const declined = (reason: string): Applied => ({ ok: false, reason });

class BattleWorld implements World<BattleTypes, MatchSnapshot> {
  #state: SeededMatch;

  constructor(state: SeededMatch) {
    this.#state = state;
  }

  apply(command: BattleCommand): Applied {
    const { match } = this.#state;
    const { player } = match;
    if (match.outcome()) return declined('The match is over.');
    switch (command.type) {
      case 'formation':
        return this.#redeploy(command.side, command.formation);
      case 'choose': {
        const unit = match.living.find(({ id }) => id === command.unit);
        if (unit?.side !== BROTHERS)
          return declined('Only a living brother, or their grandfather, can be played.');
        return this.#setPlayer({ ...player, unit: unit.id });
      }
      case 'autopilot':
        return this.#setPlayer(idlePlayer(player.unit, command.on));
      case 'takeOver':
        match.player = idlePlayer(player.unit, false);
        return OK;
      case 'steer':
        return this.#setPlayer(steered(player, command.move, command.shoot));
    }
  }

  step(): void {
    const { match } = this.#state;
    if (!match.outcome()) match.step();
  }

  status(): WorldStatus {
    const { match } = this.#state;
    const activity = match.outcome() ? 'over' : 'live';
    return { ticksPerSecond: TICKS_PER_SECOND, activity, isPlayedByHand: !match.player.autopilot };
  }

  snapshot(): MatchSnapshot {
    return takeSnapshot(this.#state);
  }

  restore(snapshot: MatchSnapshot): void {
    this.#state = matchFrom(snapshot);
  }

  draw(reserve: (byteLength: number) => Uint8Array): BattleReadouts {
    return drawMatch(this.#state, reserve);
  }

  #setPlayer(player: Player): Applied {
    const { match } = this.#state;
    if (isSamePlayer(player, match.player)) return UNCHANGED;
    match.player = player;
    return OK;
  }

  #redeploy(side: Side, formation: Formation): Applied {
    const { match, seed } = this.#state;
    if (match.tick > 0) return declined('A formation can change only before the start.');
    if (formation === match.roster[side].formation) return UNCHANGED;
    this.#state = begin(withFormation(match.roster, side, formation), seed);
    this.#state.match.player = match.player;
    return OK;
  }
}

/** Left to itself, this is match 0 of the balance experiment with the same seed. */
function begin(roster: Roster, seed: number): SeededMatch {
  return { match: startMatch(roster, Random.fromSeed(seed)), seed };
}

export const battle: WorldKind<BattleTypes, MatchSnapshot> = {
  name: 'battle',
  rulesVersion: RULES_VERSION,
  commandSchema: v.variant('type', [
    v.object({
      type: v.literal('formation'),
      side: v.picklist(SIDES),
      formation: v.picklist(FORMATIONS),
    }),
    v.object({ type: v.literal('choose'), unit: v.number() }),
    v.object({ type: v.literal('autopilot'), on: v.boolean() }),
    v.object({ type: v.literal('takeOver') }),
    v.object({ type: v.literal('steer'), move: directionSchema, shoot: directionSchema }),
  ]),
  create({ roster, seed }) {
    if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED) {
      throw new InputError(`The seed must be a whole number from 0 to ${MAX_SEED}.`);
    }
    return new BattleWorld(begin(checkRoster(roster, 'The roster'), seed));
  },
  open: (snapshot) => new BattleWorld(matchFrom(snapshot)),
  writeState,
  readState,
  arraysOf: ({ unitRows, bulletRows }) => [unitRows, bulletRows],
};
