import { Random } from '#shared/random.ts';
import { Board } from '../board.ts';

/**
 * A game from a picture: `A` is the head, `B`, `C`... the body in order, and `*` the food.
 */
export function gameFrom(rows, seed = 1) {
  const picture = rows.join('');
  const squares = [...picture].map((_, square) => square);
  const isBody = (square) => /[A-Z]/.test(picture[square]);
  const body = squares.filter(isBody).sort((a, b) => picture.charCodeAt(a) - picture.charCodeAt(b));
  const free = squares.filter((square) => !isBody(square));
  const board = new Board({ width: rows[0].length, height: rows.length }, body, free);
  return {
    board,
    random: Random.fromSeed(seed),
    heading: board.directionBetween(body[1], body[0]),
    outcome: 'playing',
    food: picture.indexOf('*'),
    vacated: null,
  };
}

/** The picture of a game whose snake is no longer than the alphabet. */
export function pictureOf({ board, food }) {
  const marks = Array.from({ length: board.area }, (_, square) => (square === food ? '*' : '.'));
  board.body().forEach((square, back) => (marks[square] = String.fromCharCode(65 + back)));
  return marks.join('').match(new RegExp(`.{${board.width}}`, 'g'));
}
