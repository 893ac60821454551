import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { Random } from '#shared/random.ts';
import { OK } from '#shared/result.ts';
import {
  DIRECTIONS,
  type Direction,
  type GameSummary,
  type SnakeCommand,
  type SnakeReadouts,
  type SnakeTypes,
} from '#shared/snake/types.ts';
import {
  UNCHANGED,
  type Applied,
  type World,
  type WorldKind,
  type WorldStatus,
} from '#worker/runtime/world.ts';
import { Autopilot } from './autopilot.ts';
import { move, newGame, score, stepsPerSecond, turnFault } from './game.ts';
import {
  readState,
  stateFrom,
  takeSnapshot,
  writeState,
  type SnakeSnapshot,
  type SnakeState,
} from './saved-state.ts';

export const snake: WorldKind<SnakeTypes, SnakeSnapshot> = {
  name: 'snake',
  rulesVersion: 1,
  commandSchema: v.variant('type', [
    v.object({ type: v.literal('turn'), direction: v.picklist(DIRECTIONS) }),
    v.object({ type: v.literal('autopilot'), on: v.boolean() }),
    v.object({ type: v.literal('takeOver') }),
  ]),
  create(setup) {
    if (!Number.isSafeInteger(setup.seed) || setup.seed < 0) {
      throw new InputError(message('snake.wrongSeed'));
    }
    return new SnakeWorld({
      game: newGame(setup, Random.fromSeed(setup.seed)),
      steering: { turns: [], autopilot: setup.autopilot === true, assisted: false },
    });
  },
  open: (snapshot) => new SnakeWorld(stateFrom(snapshot)),
  writeState,
  readState,
  arraysOf: ({ body, free }) => [body, free],
};

function summarise(savedState: Uint8Array): GameSummary {
  const { game } = stateFrom(readState(savedState));
  const { width, height } = game.board;
  return { width, height, score: score(game), outcome: game.outcome };
}

class SnakeWorld implements World<SnakeTypes, SnakeSnapshot> {
  readonly questions = { summarise };
  #state: SnakeState;
  /** Made when it is first asked for a move, and dropped when anything else moves the snake. */
  #autopilot: Autopilot | undefined;

  constructor(state: SnakeState) {
    this.#state = state;
  }

  apply(command: SnakeCommand): Applied {
    const { game, steering } = this.#state;
    if (game.outcome !== 'playing') return { ok: false, reason: message('snake.isOver') };
    switch (command.type) {
      case 'turn': {
        const reason = turnFault(game.heading, steering.turns, command.direction);
        if (reason) return { ok: false, reason };
        steering.turns.push(command.direction);
        steering.autopilot = false;
        break;
      }
      case 'autopilot':
        if (steering.autopilot === command.on && steering.turns.length === 0) return UNCHANGED;
        steering.turns = [];
        steering.autopilot = command.on;
        break;
      case 'takeOver':
        steering.turns = [];
        steering.autopilot = false;
        break;
    }
    return OK;
  }

  step(): void {
    const { game } = this.#state;
    if (game.outcome === 'playing') move(game, this.#steer());
  }

  status(): WorldStatus {
    const { game, steering } = this.#state;
    const activity = game.outcome === 'playing' ? 'live' : 'over';
    return { ticksPerSecond: stepsPerSecond(game), activity, isPlayedByHand: !steering.autopilot };
  }

  snapshot(): SnakeSnapshot {
    return takeSnapshot(this.#state);
  }

  restore(snapshot: SnakeSnapshot): void {
    this.#state = stateFrom(snapshot);
    this.#autopilot = undefined;
  }

  draw(reserve: (byteLength: number) => Uint8Array): SnakeReadouts {
    const { game, steering } = this.#state;
    const { board, heading, outcome, food, vacated } = game;
    const body = board.body();
    reserve(body.byteLength).set(new Uint8Array(body.buffer));
    return {
      width: board.width,
      height: board.height,
      length: board.length,
      score: score(game),
      stepsPerSecond: stepsPerSecond(game),
      heading,
      outcome,
      food,
      vacated,
      autopilot: steering.autopilot,
      assisted: steering.assisted,
    };
  }

  #steer(): Direction {
    const { game, steering } = this.#state;
    if (!steering.autopilot) {
      this.#autopilot = undefined;
      return steering.turns.shift() ?? game.heading;
    }
    steering.assisted = true;
    this.#autopilot ??= new Autopilot(game);
    return this.#autopilot.choose();
  }
}
