/** Reads the kernel's walk of one cell's sight query. Like a survey, it changes nothing. */
import { ENTERED, PRUNED, TESTED, WHOLE } from '#shared/cells/frame-constants.ts';
import type { SearchCounts, SearchStep } from '#shared/cells/search.ts';
import { viewResults } from './columns.ts';
import type { KernelExports } from './kernel.ts';
import type { CellStore } from './store.ts';

export interface TraceLimits {
  steps: number;
  /** The trace ends before the leaf that would take it past this many tested cells. */
  tested: number;
  /** The cells in whole boxes are listed only if the search finds no more than this. */
  found: number;
}

interface TracedCell {
  id: number;
  isFound: boolean;
}

export interface SearchTrace {
  /** Of the whole search, whatever the limits. */
  counts: SearchCounts;
  steps: SearchStep<TracedCell>[];
  stepsLeftOut: number;
}

export function countSearch(store: CellStore, id: number): SearchCounts {
  return countVisits(store, store.kernel.walkSight(store.placeOf(id)));
}

export function traceSearch(store: CellStore, id: number, limits: TraceLimits): SearchTrace {
  const { kernel } = store;
  const place = store.placeOf(id);
  const visits = kernel.walkSight(place);
  const counts = countVisits(store, visits);

  const steps: SearchTrace['steps'] = [];
  let [tested, stepsLeftOut] = [0, 0];
  for (let visit = 0; visit < visits; visit++) {
    const verdict = kernel.visitVerdict(visit);
    // Above its leaves brute force decides nothing, so there is nothing to show.
    if (verdict === ENTERED && store.tree.index === 'brute') continue;
    if (verdict === TESTED) tested += kernel.visitOthers(visit);
    if (steps.length === limits.steps || tested > limits.tested) {
      stepsLeftOut++;
      continue;
    }
    const hasMarks = verdict === TESTED || (verdict === WHOLE && counts.found <= limits.found);
    steps.push(stepOf(kernel, visit, hasMarks ? cellsOf(store, visit, place) : []));
  }
  return { counts, steps, stepsLeftOut };
}

function countVisits({ kernel, tree }: CellStore, visits: number): SearchCounts {
  const nodes = { entered: 0, pruned: 0, whole: 0 };
  const cells = { tested: 0, pruned: 0, whole: 0 };
  let found = 0;
  for (let visit = 0; visit < visits; visit++) {
    const verdict = kernel.visitVerdict(visit);
    if (verdict === PRUNED || verdict === WHOLE) {
      const kind = verdict === PRUNED ? 'pruned' : 'whole';
      nodes[kind]++;
      cells[kind] += kernel.visitOthers(visit);
    } else {
      // Brute force has no tree: its nodes are only how the kernel strings the cells together.
      if (tree.index !== 'brute') nodes.entered++;
      if (verdict === TESTED) cells.tested += kernel.visitOthers(visit);
    }
    found += kernel.visitFound(visit);
  }
  return { nodes, cells, found };
}

function stepOf(kernel: KernelExports, visit: number, marks: TracedCell[]): SearchStep<TracedCell> {
  const [minX, minY, maxX, maxY] = [0, 1, 2, 3].map((side) => kernel.visitSide(visit, side));
  return {
    box: { minX, minY, maxX, maxY },
    verdict: kernel.visitVerdict(visit),
    depth: kernel.visitDepth(visit),
    others: kernel.visitOthers(visit),
    found: kernel.visitFound(visit),
    marks,
  };
}

function cellsOf(store: CellStore, visit: number, place: number): TracedCell[] {
  const { kernel, passes } = store;
  const others = viewResults(passes.kernel, kernel.listPlacesInVisit(visit, place));
  return Array.from(others, (other) => ({
    id: store.idAt(other),
    isFound: kernel.isFoundInVisit(visit, other) === 1,
  }));
}
