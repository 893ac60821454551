import type { Phrase } from '../phrase.ts';

/** The mistakes that a program can make, and their topics. */
export const mistakes = {
  'topic.output': 'Reading and printing',
  'topic.time': 'Time and order',
  'topic.movement': 'Movement',
  'topic.sight': 'Sight',
  'topic.rule': 'The colour rule',
  'topic.index': 'The index',
  'topic.speed': 'Speed',

  // Each mistake has two entries, named after its id: what the program does, and how to fix it.
  'mistake.whole-ticks-only.does':
    'Your program answers a query only if its time is that of a tick.',
  'mistake.whole-ticks-only.fix':
    'Answer every query, at 0 too, from the state after floor(15 * time + 1e-9) ticks.',
  'mistake.times-without-ids.does':
    'Your program sorts the times of the queries, and leaves their cells where they were.',
  'mistake.times-without-ids.fix':
    "Keep each query's time, cell and place in the input together in one object, and sort those.",
  'mistake.query-order.does':
    'Your answers are printed in order of time, and not in the order of the queries.',
  'mistake.query-order.fix':
    'Sort the queries to run them, but store each answer under its place in the input, and print at the end.',
  'mistake.wrong-tick.does': 'Your answers come from a neighbouring tick, always or at some times.',
  'mistake.wrong-tick.fix':
    'Count whole ticks, not a sum of 1/15, and answer after floor(15 * time + 1e-9) of them.',

  'mistake.leaves-the-world.does': 'Your cells can go through a wall.',
  'mistake.leaves-the-world.fix':
    'Limit every move by the wall ahead, even when no other cell is near.',
  'mistake.wall-ignores-radius.does': 'Your cells go on until their centre reaches the wall.',
  'mistake.wall-ignores-radius.fix': 'Stop a cell when its centre is one radius from the wall.',
  'mistake.stops-short.does':
    'Your cells do not move at all when a full step would touch something.',
  'mistake.stops-short.fix':
    'Move a blocked cell as far as it can go, until it touches the other cell or the wall.',
  'mistake.moves-at-once.does': 'Your cells all move from where the others were.',
  'mistake.moves-at-once.fix':
    'Move them one at a time, in increasing id, so that each meets the lower ids where they have just moved to.',
  'mistake.graze-blocks.does': 'Your cells stop at a cell that they only graze.',
  'mistake.graze-blocks.fix': 'Count another cell as in the way only if side < reach - 1e-9.',
  'mistake.end-of-step-only.does':
    'Your cells test for overlap only at the end of a step, and so can jump through another.',
  'mistake.end-of-step-only.fix':
    'For each cell in the way, limit the move to ahead - sqrt(reach * reach - side * side).',
  'mistake.float32.does':
    'Your positions are kept in single precision, which has only seven digits.',
  'mistake.float32.fix': 'Use 64-bit floats (double) for every position, radius and range.',

  'mistake.counts-itself.does': 'Your cells count themselves among the cells that they see.',
  'mistake.counts-itself.fix': 'Leave the cell itself out of every count, and out of the total.',
  'mistake.sees-centres-only.does': 'Your cells see only those whose centres are in their square.',
  'mistake.sees-centres-only.fix':
    'Count every cell whose disc meets the square, even if its centre is outside.',
  'mistake.sees-in-circle.does': 'Your cells look in a circle.',
  'mistake.sees-in-circle.fix':
    'Look in the square of half-side p around the centre, corners included.',
  'mistake.square-corners.does':
    'Your cells treat the other disc as a square, and so see some that are just beyond a corner.',
  'mistake.square-corners.fix':
    'With dx and dy the distances from the square to the other centre, test dx * dx + dy * dy against its radius squared.',
  'mistake.sees-old-positions.does':
    'Your cells are recoloured from where cells were before the move.',
  'mistake.sees-old-positions.fix':
    'Move every cell first, bring your index up to date, and only then count what each one sees.',
  'mistake.touch-not-seen.does': 'Your cells miss a disc that exactly touches their square.',
  'mistake.touch-not-seen.fix':
    'Compare with <=, and add 1e-9 to the other radius, so that rounding cannot hide a touch.',

  'mistake.wrong-colour-counted.does': 'Your rule counts the wrong colour.',
  'mistake.wrong-colour-counted.fix':
    "Rule 1 counts the cell's own colour, and rule 2 the one before it in red, green, blue, yellow, red.",
  'mistake.recolours-in-place.does':
    'Your cells see colours that have already changed in this tick.',
  'mistake.recolours-in-place.fix':
    'Work out all the new colours from the old ones, and assign them afterwards.',
  'mistake.recolours-twice.does':
    'Your cells apply the rule again to their new colour, in the same tick.',
  'mistake.recolours-twice.fix':
    'Decide once, from the colour that the cell had: use else if, or return as soon as a rule fires.',
  'mistake.inclusive-threshold.does':
    'Your rule fires at exactly a share that it must be over, or under.',
  'mistake.inclusive-threshold.fix':
    'Compare strictly, in whole numbers: 100 * own > percent * seen, and 100 * prev < percent * seen.',

  'mistake.search-too-narrow.does':
    "Your cells do not allow for the other cell's radius, and so miss a larger neighbour.",
  'mistake.search-too-narrow.fix':
    "Widen every search by the largest radius in the scene, and then test each cell found with that cell's radius.",
  'mistake.stale-index.does':
    'Your index holds cells where they once were, and so misses some that have moved.',
  'mistake.stale-index.fix':
    'Rebuild or update the index in every tick, and widen each search by as far as a cell can have moved since.',
  'mistake.index-misses-cells.does':
    'Your search misses cells, depending on where they are or on which others are there.',
  'mistake.index-misses-cells.fix':
    "Check each search against a loop over all cells. Look at the axis of each split, at cells on a split line, at the root's box and at the size of bins.",

  // What is particular to one program's mistake.
  'mistake.countsAs': (seen: Phrase, countedAs: Phrase) =>
    `It counts ${seen} cells as ${countedAs}.`,
  'mistake.countsInRule': (watcher: Phrase, rule: number, counted: Phrase, meant: Phrase) =>
    `For a ${watcher} cell, rule ${rule} counts ${counted} in place of ${meant}.`,

  // What one file of answers shows.
  'diagnosis.named': (count: number, hasMore: boolean) => {
    const these = count === 1 ? 'this mistake' : `these ${count} mistakes`;
    return `A program with ${these}${hasMore ? ', and more,' : ''} gives the same answers.`;
  },
  'diagnosis.ambiguous': 'This file alone cannot tell which mistake gives these answers.',
  'diagnosis.reordered': 'These are the right answers, but not in the order of the queries.',
  'diagnosis.unexplained':
    'This file alone shows no known mistake. rgby judge can find several, even beside unknown ones.',
  'diagnosis.unfinished':
    'The search for a known mistake reached its limit. A smaller or shorter scene goes further, and so does rgby judge.',
  'diagnosis.lookalikes': (ids: string[]) =>
    `The answers fit ${ids.join(', ')}, or a mistake like that. To be sure, give your program to rgby judge.`,
};
