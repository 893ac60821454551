import { MISTAKES } from '#worker/cells/judge/catalogue.ts';

/** What the students' programs are asked to do wrong. Ids are in the catalogue's order. */
export const NAMED_CASES = [
  ...MISTAKES.map(({ id }) => [id]),
  ['moves-at-once', 'counts-itself'],
  ['wrong-tick', 'sees-centres-only'],
  ['query-order', 'inclusive-threshold'],
  ['float32', 'stops-short'],
  ['graze-blocks', 'touch-not-seen'],
  ['recolours-in-place', 'recolours-twice'],
  ['wall-ignores-radius', 'square-corners', 'sees-old-positions'],
];

/** Mistakes outside the catalogue, each with the fewest cells that can show it. */
export const UNKNOWN_CASES = [
  ['reverse-order', 2],
  ['green-is-slow', 1],
  ['needs-four', 4],
  ['over-75', 5],
  ['blue-turns-red', 4],
  ['swapped-walls', 1],
  ['bounces', 1],
  ['collides-as-squares', 2],
  ['uses-others-range', 4],
  ['ignores-unsorted', 1],
  ['rule-2-first', 12],
];
