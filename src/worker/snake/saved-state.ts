/** A game as bytes: a JSON description, then the body, head first, then the free squares in order. */
import * as v from 'valibot';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { MAX_SNAKE_SIDE, MIN_SNAKE_SIDE } from '#shared/limits.ts';
import { isRandomState } from '#shared/random.ts';
import { DIRECTIONS, OUTCOMES } from '#shared/snake/types.ts';
import { START_LENGTH, type Game } from './game.ts';
import { stateFrom, type SnakeSnapshot } from './snapshot.ts';
import { turnFault } from './steering.ts';

const FORMAT_VERSION = 1;

const Side = v.pipe(
  v.number(),
  v.integer(),
  v.minValue(MIN_SNAKE_SIDE),
  v.maxValue(MAX_SNAKE_SIDE),
);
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
  const reader = new ByteReader(bytes, 'The saved game');
  const description = reader.json(Description);
  const { width, height, random, heading, turns } = description;
  const area = width * height;
  const body = reader.column(Uint16Array, area);
  const free = reader.column(Uint16Array, area);
  reader.finish();

  const squares = Uint16Array.from([...body, ...free]).sort();
  reader.check(
    squares.length === area && squares.every((square, place) => square === place),
    'its squares do not make up the board',
  );
  if (!isRandomState(random)) throw reader.damaged('its random numbers are wrong');

  const snapshot = { ...description, random, body, free };
  checkGame(stateFrom(snapshot).game, reader);
  reader.check(
    turns.every((turn, place) => !turnFault(heading, turns.slice(0, place), turn)),
    'it holds a turn that the snake cannot take',
  );
  return snapshot;
}

function checkGame({ board, heading, outcome, food, vacated }: Game, reader: ByteReader): void {
  reader.check(board.length >= START_LENGTH, 'the snake is too short');
  for (let back = 1; back < board.length; back++) {
    const joint = board.directionBetween(board.segment(back), board.segment(back - 1));
    reader.check(joint !== undefined, 'the snake is in pieces');
  }
  reader.check(
    outcome !== 'playing' || board.beside(board.segment(1), heading) === board.head,
    'the snake does not face the way it came',
  );
  reader.check(
    vacated === null || board.directionBetween(board.tail, vacated) !== undefined,
    'the tail has jumped',
  );
  reader.check((outcome === 'won') === (board.freeCount === 0), 'only a full board is a win');
  reader.check(
    food === null ? outcome === 'won' : food < board.area && board.isFree(food),
    'the food is not on a free square',
  );
}
