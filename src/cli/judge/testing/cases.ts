/** `npm test` tries a few cases of each kind, and `npm run test:students` all of them. */
export const IS_LONG = process.env.MODE === 'long';

/** Mistakes outside the catalogue, each with its topic and the fewest cells that can show it. */
export const UNKNOWN_CASES = [
  ['reverse-order', 'movement', 2],
  ['blue-turns-red', 'rule', 4],
  ['over-75', 'rule', 5],
  ['green-is-slow', 'movement', 1],
  ['needs-four', 'rule', 4],
  ['bounces', 'movement', 1],
  ['collides-as-squares', 'movement', 2],
  ['ignores-unsorted', 'time', 2],
  ['rule-2-first', 'rule', 12],
].slice(0, IS_LONG ? undefined : 2);
