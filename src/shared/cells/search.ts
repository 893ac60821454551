/** One cell's sight query, as the worker traces it and the page shows it. See docs/search.md. */
import { SEARCH_MARK_NUMBERS, SEARCH_STEP_NUMBERS, type CellFrame } from './frame.ts';
import type { Disc, IndexName } from './scene.ts';
import type { Box } from './shapes.ts';

export interface SearchCounts {
  /** An entered node is opened, or if it is a leaf, has its cells tested. */
  nodes: { entered: number; pruned: number; whole: number };
  /** Every cell but the one that looks is in one of these. */
  cells: { tested: number; pruned: number; whole: number };
  found: number;
}

/** What a frame says of the search whose steps it holds. */
export interface SearchSummary {
  counts: SearchCounts;
  /** The last steps of a long search are counted, but not sent. */
  stepsLeftOut: number;
  /** Tells apart the states that a world has had at one tick. */
  edits: number;
}

/** The same search on every index, at one moment. */
export interface SearchComparison {
  tick: number;
  edits: number;
  counts: Record<IndexName, SearchCounts>;
}

/** A cell that was tested, or that lies in a box that was counted whole. */
interface SearchMark extends Disc {
  /** Its last move, as a frame's tags hold it. */
  move: number;
  isFound: boolean;
}

/** The visit to one node. */
export interface SearchStep<Mark = SearchMark> {
  /** Endless in brute force, and inside out if the node is empty. */
  box: Box;
  /** `ENTERED`, `TESTED`, `PRUNED` or `WHOLE`. */
  verdict: number;
  depth: number;
  /** The cells below the node, less the one that looks, and how many of them this step found. */
  others: number;
  found: number;
  marks: Mark[];
}

export function nodesVisited({ nodes }: SearchCounts): number {
  return nodes.entered + nodes.pruned + nodes.whole;
}

export function writeSearch(steps: SearchStep[], frame: CellFrame): void {
  let markCount = 0;
  steps.forEach(({ box, verdict, depth, others, found, marks }, at) => {
    const sides = [box.minX, box.minY, box.maxX, box.maxY];
    const numbers = [...sides, verdict, depth, others, found, marks.length];
    frame.searchSteps.set(numbers, at * SEARCH_STEP_NUMBERS);
    for (const { x, y, radius, move, isFound } of marks) {
      const offset = markCount++ * SEARCH_MARK_NUMBERS;
      frame.searchMarks.set([x, y, radius, move, Number(isFound)], offset);
    }
  });
}

export function readSearch({ searchSteps, searchMarks }: CellFrame): SearchStep[] {
  const allMarks = recordsOf(searchMarks, SEARCH_MARK_NUMBERS).map(
    ([x, y, radius, move, isFound]) => ({ x, y, radius, move, isFound: isFound === 1 }),
  );
  let taken = 0;
  return recordsOf(searchSteps, SEARCH_STEP_NUMBERS).map((numbers) => {
    const [minX, minY, maxX, maxY, verdict, depth, others, found, markCount] = numbers;
    const marks = allMarks.slice(taken, (taken += markCount));
    return { box: { minX, minY, maxX, maxY }, verdict, depth, others, found, marks };
  });
}

function recordsOf(numbers: Float64Array, size: number): Float64Array[] {
  const length = numbers.length / size;
  return Array.from({ length }, (_, at) => numbers.subarray(at * size, (at + 1) * size));
}
