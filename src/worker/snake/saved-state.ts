/**
 * A game as plain data, for the history, and as bytes, for a file: a JSON description, then the
 * body, head first, then the free squares in order.
 */
import * as v from 'valibot';
import { message, type Label } from '#messages/message.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { Random, isRandomState, type RandomState } from '#shared/random.ts';
import { wholeBetween } from '#shared/schemas.ts';
import { DIRECTIONS, OUTCOMES, SIDE_LIMITS, type BoardSize } from '#shared/snake/types.ts';
import { Board } from './board.ts';
import { START_LENGTH, turnFault, type Game } from './game.ts';

export interface SnakeSnapshot extends BoardSize, Omit<Game, 'board' | 'random'> {
  random: RandomState;
  /** Head first. */
  body: Uint16Array;
  free: Uint16Array;
}

export function takeSnapshot({ board, random, turns, ...rest }: Game): SnakeSnapshot {
  const { width, height } = board;
  const [body, free] = [board.body(), board.freeSquares()];
  return { ...rest, width, height, body, free, random: random.state(), turns: [...turns] };
}

export function restoreGame(snapshot: SnakeSnapshot): Game {
  const { width, height, body, free, random, turns, ...rest } = snapshot;
  const board = new Board({ width, height }, body, free);
  return { ...rest, board, random: new Random(random), turns: [...turns] };
}

const FORMAT_VERSION = 1;

const Side = wholeBetween(SIDE_LIMITS.min, SIDE_LIMITS.max);
const Square = v.nullable(v.pipe(v.number(), v.integer(), v.minValue(0)));

const Description = v.object({
  version: v.literal(FORMAT_VERSION),
  width: Side,
  height: Side,
  random: v.array(v.number()),
  heading: v.picklist(DIRECTIONS),
  outcome: v.picklist(OUTCOMES),
  food: Square,
  vacated: Square,
  turns: v.array(v.picklist(DIRECTIONS)),
  autopilot: v.boolean(),
  assisted: v.boolean(),
});

export function writeState({ body, free, ...rest }: SnakeSnapshot): ByteWriter {
  // Parsing puts the keys in the schema's order, so that equal states give equal bytes.
  const description = v.parse(Description, { ...rest, version: FORMAT_VERSION });
  return new ByteWriter().json(description).column(body).column(free);
}

/** Throws `InputError` for any state that the rules could not go on from. */
export function readState(bytes: Uint8Array): SnakeSnapshot {
  const reader = new ByteReader(bytes, message('snake.savedGame'));
  const description = reader.json(Description);
  const { width, height, random, heading, turns } = description;
  const area = width * height;
  const body = reader.column(Uint16Array, area);
  const free = reader.column(Uint16Array, area);
  reader.finish();

  const check = (isSound: boolean, fault: Label): void => reader.check(isSound, message(fault));
  const squares = Uint16Array.from([...body, ...free]).sort();
  const isWhole = squares.length === area && squares.every((square, place) => square === place);
  check(isWhole, 'snake.damaged.squares');
  if (!isRandomState(random)) throw reader.damaged(message('snake.damaged.random'));

  const snapshot = { ...description, random, body, free };
  const fault = faultIn(restoreGame(snapshot));
  if (fault) throw reader.damaged(message(fault));
  const canTurn = turns.every((turn, place) => !turnFault(heading, turns.slice(0, place), turn));
  check(canTurn, 'snake.damaged.turn');
  return snapshot;
}

function faultIn({ board, heading, outcome, food, vacated }: Game): Label | undefined {
  if (board.length < START_LENGTH) return 'snake.damaged.short';
  for (let back = 1; back < board.length; back++) {
    const joint = board.directionBetween(board.segment(back), board.segment(back - 1));
    if (!joint) return 'snake.damaged.pieces';
  }
  const facesOnward = board.beside(board.segment(1), heading) === board.head;
  if (outcome === 'playing' && !facesOnward) return 'snake.damaged.heading';
  if (vacated !== null && !board.directionBetween(board.tail, vacated)) return 'snake.damaged.tail';
  if ((outcome === 'won') !== (board.freeCount === 0)) return 'snake.damaged.win';
  const isFoodRight = food === null ? outcome === 'won' : food < board.area && board.isFree(food);
  return isFoodRight ? undefined : 'snake.damaged.food';
}
