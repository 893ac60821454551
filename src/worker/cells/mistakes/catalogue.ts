/**
 * The mistakes that can be named. To add one, give `Quirks` a field for it, obey that in the plain
 * program, and list it here. Its id is then public, and is kept for good.
 */
import type { NamedMistake } from '#shared/cells/diagnosis.ts';
import { STEP, TICKS_PER_SECOND, tickAt } from '#shared/cells/scene.ts';
import type { Variant } from './quirks.ts';

export interface Mistake extends NamedMistake {
  variants: Variant[];
  /** The name of its test. It is not the id, since other mistakes can fail that test too. */
  sceneName: string;
  /**
   * A scene file on which every variant fails even at 5%, and which other mistakes disturb as little
   * as they can. An error shows as a colour, or close to y = 0, where a step is a large share of y.
   * The judge may slide the scene sideways, so nothing in it depends on the side walls.
   */
  scene: string;
}

/** With such a mistake every cell may do as it should, so no cell's tick explains the answers. */
export function isAboutQueries({ id }: { id: string }): boolean {
  return id === 'wrong-tick' || id === 'query-order';
}

const oneTickLate = (seconds: number, tick: number): boolean => tick > tickAt(seconds);

export const MISTAKES: readonly Mistake[] = [
  {
    id: 'wrong-tick',
    does: 'Your answers come from a neighbouring tick, always or at some times.',
    mend: 'Count whole ticks, and answer after floor(15 * time + 1e-9) of them: 15 * 8.2 is just under 123.',
    variants: [
      { isDue: (seconds, tick) => tick >= Math.floor(TICKS_PER_SECOND * seconds) },
      { isDue: (seconds, tick) => tick >= Math.round(TICKS_PER_SECOND * seconds) },
      { isDue: (seconds, _, clock) => clock + STEP > seconds },
      { isDue: (seconds, _, clock) => clock >= seconds },
      { isDue: (seconds, tick) => tick >= tickAt(seconds) - 1 },
      { isDue: oneTickLate },
      // Any other way of being one tick out, at any times.
      { isDue: oneTickLate, ticksOfDoubt: 2 },
    ],
    sceneName: 'times',
    // A summed clock is past 3 after 45 ticks.
    scene: `3 10
      2
      1 3.3 0.1 0.1 g
      2 8.5 0.1 0.1 g
      4
      2.95 0
      2.99 0
      3 0
      8.2 1`,
  },
  {
    id: 'query-order',
    does: 'Your answers are printed in order of time, and not in the order of the queries.',
    mend: 'Sort the queries to run them, but store each answer under its place in the input, and print at the end.',
    variants: [{ printsBy: 'time' }, { printsBy: 'time and id' }, { printsBy: 'tick' }],
    sceneName: 'late-query-first',
    scene: `2 3
      2
      1 1 0.5 0.1 r
      1 2 0.5 0.1 g
      2
      1.02 0
      0.42 1`,
  },
  {
    id: 'float32',
    does: 'Your positions are kept in single precision, which has only seven digits.',
    mend: 'Use 64-bit floats (double) for every position, radius and range.',
    variants: [
      { singlePrecision: 'positions' },
      { singlePrecision: 'all lengths' },
      { singlePrecision: 'each move' },
      { singlePrecision: 'each tick' },
    ],
    sceneName: 'close-pass',
    // Two pairs clear each other by less than single precision can tell at x = 3000.
    scene: `4000 5
      4
      3000 0.6 0.5 0.1 r
      3001.0001 2.21 0.50005 0.1 g
      3005.26672 0.212 0.1 0.1 b
      3005 0.2 0.1 0.1 r
      2
      0.08 3
      1.62 0`,
  },
  {
    id: 'moves-at-once',
    does: 'Your cells all move from where the others were.',
    mend: 'Move them one at a time, in increasing id, so that each meets the lower ids where they have just moved to.',
    variants: [{ movesAtOnce: true }],
    sceneName: 'follower',
    scene: `2 2
      2
      1 0.355 0.1 0.1 r
      1 0.15 0.1 0.1 r
      2
      0.08 0
      0.08 1`,
  },
  {
    id: 'stops-short',
    does: 'Your cells do not move at all when a full step would touch something.',
    mend: 'Move a blocked cell as far as it can go, until it touches the other cell or the wall.',
    variants: [
      { stopsShortOf: 'anything' },
      { stopsShortOf: 'a cell' },
      { stopsShortOf: 'a cell first' },
      { stopsShortOf: 'a wall' },
      { stopsShortOf: 'a wall first' },
    ],
    sceneName: 'last-step',
    scene: `3 2
      3
      1 0.15 0.1 0.1 r
      1 0.41 0.1 0.1 g
      2 0.16 0.1 0.1 g
      4
      0.08 0
      0.08 2
      0.15 0
      0.15 2`,
  },
  {
    id: 'graze-blocks',
    does: 'Your cells stop at a cell that they only graze.',
    mend: 'Count another cell as in the way only if side < reach - 1e-9.',
    variants: [
      { inPath: '<= reach' },
      { inPath: '< reach + EPS' },
      { inPath: '< reach + EPS', abreastBlocks: true },
      { inPath: '< reach' },
    ],
    sceneName: 'graze',
    // The first pair graze exactly. Rounding puts the second 1e-15 too close.
    scene: `37 2
      4
      34 0.3 0.125 0.1 r
      34.25 0.304 0.125 0.1 g
      35.1 0.3 0.1 0.1 r
      35.3 0.304 0.1 0.1 g
      4
      0.08 0
      0.08 2
      0.15 0
      0.15 2`,
  },
  {
    id: 'end-of-step-only',
    does: 'Your cells test for overlap only at the end of a step, and so can jump through another.',
    mend: 'For each cell in the way, limit the move to ahead - sqrt(reach * reach - side * side).',
    variants: [{ testsOnlyEndOf: 'the full step' }, { testsOnlyEndOf: 'the step to the wall' }],
    sceneName: 'tiny-cells',
    scene: `2 2
      2
      1 0.5 0.01 0.01 r
      1 0.52 0.01 0.01 g
      1
      0.35 0`,
  },
  {
    id: 'wall-ignores-radius',
    does: 'Your cells go on until their centre reaches the wall.',
    mend: 'Stop a cell when its centre is one radius from the wall.',
    variants: [{ wallIgnoresRadius: true }],
    sceneName: 'floor',
    scene: `2 2
      1
      1 0.5 0.5 0.1 g
      1
      0.35 0`,
  },
  {
    id: 'sees-centres-only',
    does: 'Your cells see only those whose centres are in their square.',
    mend: 'Count every cell whose disc meets the square, even if its centre is outside.',
    variants: [{ seesCentresOnly: true }],
    sceneName: 'rim-in-view',
    scene: `6 6
      4
      3 3 0.25 2 r
      2 3 0.25 0.1 r
      4 3 0.25 0.1 r
      5.125 3 0.25 0.1 r
      1
      0.08 0`,
  },
  {
    id: 'sees-in-circle',
    does: 'Your cells look in a circle.',
    mend: 'Look in the square of half-side p around the centre, corners included.',
    variants: [{ seesInCircle: true }],
    sceneName: 'corner-in-view',
    scene: `6 6
      4
      3 3 0.25 2 r
      2 3 0.25 0.1 r
      4 3 0.25 0.1 r
      4.75 4.75 0.25 0.1 r
      1
      0.08 0`,
  },
  {
    id: 'square-corners',
    does: 'Your cells treat the other disc as a square, and so see some that are just beyond a corner.',
    mend: 'With dx and dy the distances from the square to the other centre, test dx * dx + dy * dy against its radius squared.',
    variants: [{ seesDiscsAsSquares: true }],
    sceneName: 'corner-out-of-view',
    scene: `6 6
      4
      3 3 0.25 2 r
      2 3 0.25 0.1 r
      4 3 0.25 0.1 r
      5.2 5.2 0.25 0.1 r
      1
      0.08 0`,
  },
  {
    id: 'touch-not-seen',
    does: 'Your cells miss a disc that exactly touches their square.',
    mend: 'Compare with <=, and add 1e-9 to the other radius, so that rounding cannot hide a touch.',
    variants: [{ inView: '< radius' }, { inView: '< radius - EPS' }, { inView: '<= radius' }],
    sceneName: 'touch',
    // One green cell touches exactly. Rounding puts the other 1e-15 too far away.
    scene: `39 6
      6
      35 3 0.375 2 r
      34 3 0.25 0.1 r
      36 3 0.25 0.1 r
      35 4 0.25 0.1 r
      32.75 3 0.25 0.1 g
      37.1 3 0.1 0.1 g
      2
      0.08 0
      0.15 0`,
  },
  {
    id: 'search-too-narrow',
    does: "Your cells search or test with their own radius in place of the other's, and so miss a larger neighbour.",
    mend: "Widen every search by the largest radius in the scene, and then test each cell found with that cell's radius.",
    variants: [
      { sightSearch: 'square' },
      { sightSearch: 'square', obstacleSearch: 'square' },
      { sightSearch: 'square', obstacleSearch: 'lane' },
      { sightSearch: 'own radius' },
      { obstacleSearch: 'square' },
      { obstacleSearch: 'lane' },
    ],
    sceneName: 'large-neighbour',
    scene: `22 11
      6
      3 5 0.125 2 r
      2 5 0.125 0.1 r
      4 5 0.125 0.1 r
      8.5 5 4 0.1 r
      16 0.6 0.125 0.1 r
      17.275 2.3 2 0.1 g
      2
      0.08 0
      0.35 4`,
  },
  {
    id: 'counts-itself',
    does: 'Your cells count themselves among the cells that they see.',
    mend: 'Leave the cell itself out of every count.',
    variants: [{ countsItself: true }],
    sceneName: 'two-in-view',
    scene: `6 6
      3
      3 3 0.25 2 r
      2 3 0.25 0.1 r
      4 3 0.25 0.1 r
      1
      0.08 0`,
  },
  {
    id: 'sees-old-positions',
    does: 'Your cells are recoloured from where cells were before the move.',
    mend: 'Move every cell first, bring your index up to date, and only then count what each one sees.',
    variants: [
      { stalePositions: 'everyone' },
      { recoloursFirst: true },
      { stalePositions: 'the others' },
      { stalePositions: 'higher ids' },
    ],
    sceneName: 'leaving-view',
    // The last cell leaves the view in the first tick.
    scene: `6 6
      6
      3 3 0.25 2 r
      2 3 0.25 0.1 r
      4 3 0.25 0.1 r
      3 4 0.25 0.1 r
      4 2 0.25 0.1 g
      3 0.85 0.25 0.1 g
      1
      0.08 0`,
  },
  {
    id: 'recolours-in-place',
    does: 'Your cells see colours that have already changed in this tick.',
    mend: 'Work out all the new colours from the old ones, and assign them afterwards.',
    variants: [{ recoloursInPlace: true }],
    sceneName: 'four-in-view',
    scene: `5 5
      4
      2 2 0.25 2 r
      3 2 0.25 2 r
      2 3 0.25 2 r
      3 3 0.25 2 r
      1
      0.08 3`,
  },
  {
    id: 'recolours-twice',
    does: 'Your cells apply the rule again to their new colour, in the same tick.',
    mend: 'Decide once, from the colour that the cell had: use else if, or return as soon as a rule fires.',
    variants: [
      { recoloursAgain: 'same counts' },
      { recoloursAgain: 'later colours' },
      { recoloursAgain: 'second pass' },
    ],
    sceneName: 'two-rare-colours',
    // Yellow is rare, and so is the colour before it.
    scene: `6 6
      12
      3 3 0.25 3 r
      2 3 0.25 0.1 y
      4 3 0.25 0.1 b
      1 2 0.25 0.1 g
      2 2 0.25 0.1 g
      3 2 0.25 0.1 g
      4 2 0.25 0.1 g
      5 2 0.25 0.1 g
      1 4 0.25 0.1 g
      2 4 0.25 0.1 g
      3 4 0.25 0.1 g
      4 4 0.25 0.1 g
      3
      0.08 0
      0.15 0
      0.15 3`,
  },
  {
    id: 'inclusive-threshold',
    does: 'Your rule fires at exactly 70%, or at exactly 10%.',
    mend: 'Compare strictly, in whole numbers: 100 * own > 70 * seen, and 100 * prev < 10 * seen.',
    variants: [{ firesAt70: true, firesAt10: true }, { firesAt70: true }, { firesAt10: true }],
    sceneName: 'exact-shares',
    scene: `6 6
      11
      3 3 0.25 3 r
      2 3 0.25 0.1 y
      4 3 0.25 0.1 b
      5 3 0.25 0.1 b
      1 2 0.25 0.1 r
      2 2 0.25 0.1 r
      3 2 0.25 0.1 r
      4 2 0.25 0.1 r
      2 4 0.25 0.1 r
      3 4 0.25 0.1 r
      4 4 0.25 0.1 r
      1
      0.08 0`,
  },
];
