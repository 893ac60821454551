/** A search in words. Its counts of cells leave out the one that looks. */
import { ENTERED, PRUNED, WHOLE } from '#shared/cells/frame.ts';
import { nodesVisited, type SearchStep } from '#shared/cells/search.ts';
import { countedInFigures, figure } from '#shared/counted.ts';
import type { ShownSearch } from './shown-search.ts';

export function describeSearch({ counts, world, steps, stepsLeftOut, index }: ShownSearch): string {
  if (world.count === 1) return 'There is no other cell to look for.';
  const { cells, found } = counts;
  const others = countedInFigures(world.count - 1, 'other cell');
  const sentences =
    index === 'brute'
      ? [
          `Brute force tested every other cell, ${figure(cells.tested)} in all, to find ${figure(found)}.`,
        ]
      : [
          `It visited ${countedInFigures(nodesVisited(counts), 'node')}, and found ${countedInFigures(found, 'cell')}.`,
          `Of ${others}, it pruned ${figure(cells.pruned)}, counted ${figure(cells.whole)} in whole`,
          `boxes and tested ${figure(cells.tested)}.`,
        ];
  if (found === 0) sentences.push('Raise the cell’s Range to give it more to find.');
  if (stepsLeftOut > 0) {
    const all = figure(steps.length + stepsLeftOut);
    sentences.push(`Only the first ${figure(steps.length)} of its ${all} steps are drawn.`);
  }
  return sentences.join(' ');
}

export function describeStep({ steps, stepsLeftOut, index }: ShownSearch, place: number): string {
  const step = steps[place];
  const what = index === 'brute' ? `With no box to go by, ${testsOf(step)}` : describeNode(step);
  return `${figure(place + 1)} of ${figure(steps.length + stepsLeftOut)}. ${what}`;
}

function describeNode(step: SearchStep): string {
  const cells = countedInFigures(step.others, 'other cell');
  switch (step.verdict) {
    case ENTERED:
      return step.depth === 0
        ? `The root’s box holds this cell and ${cells}. The search enters it, to look at its two children.`
        : `This box, with ${cells}, meets the view, so the search enters it, to look at its two children.`;
    case PRUNED:
      return `This box misses the view, so it is pruned: one test rules out ${countedInFigures(step.others, 'cell')}.`;
    case WHOLE:
      return `This box lies inside the view, so it is counted whole: ${cells} found, and none tested.`;
    default:
      return `${step.depth === 0 ? 'The root is a leaf' : 'This leaf meets the view'}, so ${testsOf(step)}`;
  }
}

function testsOf({ others, found }: SearchStep): string {
  if (others === 0) return 'the search looks in it, and finds no other cell to test.';
  return `the search tests ${countedInFigures(others, 'cell')}, and finds ${figure(found)} in view.`;
}

/** The few words that stand on the world, by the step's box. */
export function labelOf({ verdict, others, found }: SearchStep): string {
  const cells = countedInFigures(others, 'cell');
  if (verdict === ENTERED) return `Entered: ${cells}`;
  if (verdict === PRUNED) return `Pruned: ${cells}`;
  if (verdict === WHOLE) return `Counted whole: ${cells}`;
  return `Tested: ${cells}, ${figure(found)} seen`;
}
