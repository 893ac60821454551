/**
 * A scene whose answers can be worked out by hand. Cell 0 moves right from x = 1 until it touches
 * cell 1, which rests against the top wall, at x = 4 in tick 45. They see nothing but each other.
 */
export const PAIR = `10 2
2
1 1.5 0.5 5 y
5 1.5 0.5 0 r
3
100 0
0 0
2 1
`;

export const PAIR_ANSWERS = '4.0 1.5 y\n1.0 1.5 y\n5.0 1.5 r\n';

/** A folder for `--tests`. */
export const PAIR_TEST = { 'tests/pair.in': PAIR, 'tests/pair.ans': PAIR_ANSWERS };

/** The same cells, with other queries. */
export function pairAsking(queries) {
  return [...PAIR.split('\n').slice(0, 4), queries.length, ...queries, ''].join('\n');
}
