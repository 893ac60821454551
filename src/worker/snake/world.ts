/** Snake as a world that the runtime can run, save and draw. */
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { Random } from '#shared/random.ts';
import { OK } from '#shared/result.ts';
import { commandSchema, type GameSummary, type SnakeTypes } from '#shared/snake/types.ts';
import { UNCHANGED, type Applied, type World, type WorldKind } from '#worker/runtime/world.ts';
import { autopilotFor } from './autopilot.ts';
import { move, newGame, score, stepsPerSecond, turnFault, type Game } from './game.ts';
import {
  readState,
  restoreGame,
  takeSnapshot,
  writeState,
  type SnakeSnapshot,
} from './saved-state.ts';

export const snake: WorldKind<SnakeTypes, SnakeSnapshot> = {
  name: 'snake',
  rulesVersion: 1,
  commandSchema,
  create({ seed, autopilot, ...size }) {
    if (!Number.isSafeInteger(seed) || seed < 0) throw new InputError(message('snake.wrongSeed'));
    return worldOf({ ...newGame(size, Random.fromSeed(seed)), autopilot: autopilot === true });
  },
  open: (snapshot) => worldOf(restoreGame(snapshot)),
  writeState,
  readState,
  arraysOf: ({ body, free }) => [body, free],
};

function worldOf(game: Game): World<SnakeTypes, SnakeSnapshot> {
  /** Made when it is first asked for a move, and dropped when anything else moves the snake. */
  let pilot: ReturnType<typeof autopilotFor> | undefined;
  return {
    questions: { summarise: (savedState) => summaryOf(restoreGame(readState(savedState))) },
    apply: (command) => apply(game, command),
    step() {
      if (game.outcome !== 'playing') return;
      pilot = game.autopilot ? (pilot ?? autopilotFor(game)) : undefined;
      game.assisted ||= game.autopilot;
      move(game, pilot?.() ?? game.turns.shift() ?? game.heading);
    },
    status: () => ({
      ticksPerSecond: stepsPerSecond(game),
      activity: game.outcome === 'playing' ? 'live' : 'over',
      isPlayedByHand: !game.autopilot,
    }),
    snapshot: () => takeSnapshot(game),
    restore(snapshot) {
      game = restoreGame(snapshot);
      pilot = undefined;
    },
    draw(reserve) {
      const { board, heading, food, vacated, autopilot, assisted } = game;
      const body = board.body();
      reserve(body.byteLength).set(new Uint8Array(body.buffer));
      const figures = { length: board.length, stepsPerSecond: stepsPerSecond(game) };
      return { ...summaryOf(game), ...figures, heading, food, vacated, autopilot, assisted };
    },
  };
}

function summaryOf(game: Game): GameSummary {
  const { width, height } = game.board;
  return { width, height, score: score(game), outcome: game.outcome };
}

function apply(game: Game, command: SnakeTypes['command']): Applied {
  if (game.outcome !== 'playing') return { ok: false, reason: message('snake.isOver') };
  const autopilot = command.type === 'autopilot' && command.on;
  if (command.type === 'turn') {
    const reason = turnFault(game.heading, game.turns, command.direction);
    if (reason) return { ok: false, reason };
    game.turns.push(command.direction);
  } else {
    const isUnchanged = game.autopilot === autopilot && game.turns.length === 0;
    if (isUnchanged && command.type === 'autopilot') return UNCHANGED;
    game.turns = [];
  }
  game.autopilot = autopilot;
  return OK;
}
