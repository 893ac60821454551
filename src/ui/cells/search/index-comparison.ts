import type { Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { nodesVisited, type SearchComparison, type SearchCounts } from '#shared/cells/search.ts';
import type { Result } from '#shared/result.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { requestFrame } from '#ui/kit/drawing.ts';
import { Job } from '#ui/kit/job.ts';
import type { CellShell } from '../viewport/viewport.ts';
import type { ShownSearch } from './shown-search.ts';

/** Up to this many cells, two more trees take too little time to hold up a running world. */
const MOST_CELLS_TO_RECOUNT = 50_000;
const RECOUNT_EVERY_MS = 1000;
/** A larger world is recounted once it has stood still this long, and so not at every step. */
const REST_MS = 400;

const ROWS: { name: Label; isPart?: true; read: (counts: SearchCounts) => number }[] = [
  { name: 'counts.tested', read: ({ cells }) => cells.tested },
  { name: 'counts.found', read: ({ found }) => found },
  { name: 'counts.visited', read: nodesVisited },
  { name: 'counts.entered', isPart: true, read: ({ nodes }) => nodes.entered },
  { name: 'counts.pruned', isPart: true, read: ({ nodes }) => nodes.pruned },
  { name: 'counts.whole', isPart: true, read: ({ nodes }) => nodes.whole },
];

interface IndexComparison {
  element: HTMLElement;
  /** Call on each animation frame. `isSettled` is false during a drag or a seek. */
  show(search: ShownSearch | undefined, isRunning: boolean, isSettled: boolean): void;
}

/**
 * A table of what one search costs on each index. The worker counts that as often as the world's size
 * allows, so the table names the tick that its figures are of.
 */
export function indexComparison({ simulation, signal }: CellShell): IndexComparison {
  const heads = INDEX_NAMES.map((name) => element('th', { scope: 'col' }, say(`index.${name}`)));
  const cells = ROWS.map(() => INDEX_NAMES.map(() => element('td')));
  const rows = ROWS.map(({ name, isPart }, row) => {
    const head = element('th', { scope: 'row' }, say(name));
    return element('tr', { class: isPart && 'muted' }, head, ...cells[row]);
  });
  const caption = element('caption', { class: 'muted' });
  const table = element(
    'table',
    { class: 'cells-table cells-search-counts', 'aria-label': say('counts.name') },
    caption,
    element('thead', {}, element('tr', {}, element('td'), ...heads)),
    element('tbody', {}, ...rows),
  );
  const job = new Job({ signal });
  /** The latest for the cell and the index on show. It may be of another tick. */
  let answer: Result<SearchComparison> | undefined;
  let answeredMs = 0;
  let latest: ShownSearch | undefined;
  let moment = { sinceMs: 0, isAsked: false };
  let timer: number | undefined;

  function show(search: ShownSearch | undefined, isRunning: boolean, isSettled: boolean): void {
    const nowMs = performance.now();
    if (search?.subject !== latest?.subject) {
      job.cancel();
      answer = undefined;
    }
    if (search?.moment !== latest?.moment) moment = { sinceMs: nowMs, isAsked: false };
    latest = search;
    clearTimeout(timer);
    if (!search) return;
    fill(search);
    setText(caption, describeMoment(search, isRunning));
    if (job.isRunning || moment.isAsked || !isSettled) return;

    const waitMs = dueMs(search, isRunning) - nowMs;
    if (waitMs <= 0) void ask(search.id);
    else if (!isRunning) timer = setTimeout(requestFrame, waitMs);
  }

  function dueMs({ world }: ShownSearch, isRunning: boolean): number {
    const isSmall = world.count <= MOST_CELLS_TO_RECOUNT;
    if (!isRunning) return isSmall ? 0 : moment.sinceMs + REST_MS;
    if (!answer) return 0;
    return isSmall ? answeredMs + RECOUNT_EVERY_MS : Infinity;
  }

  async function ask(id: number): Promise<void> {
    moment.isAsked = true;
    const result = await job.run((context) =>
      simulation.runJob('compareSearches', { id }, context),
    );
    if (!result) return;
    answer = result;
    answeredMs = performance.now();
    requestFrame();
  }

  function fill(search: ShownSearch): void {
    INDEX_NAMES.forEach((index, column) => {
      const live = index === search.index ? search.counts : undefined;
      const counts = answer?.ok ? answer.value.counts[index] : live;
      const blank = answer ? '–' : '…';
      setAttribute(heads[column], 'aria-current', live && 'true');
      ROWS.forEach(({ read }, row) => {
        setText(cells[row][column], counts ? say('cellView.figure', read(counts)) : blank);
      });
    });
  }

  function describeMoment(search: ShownSearch, isRunning: boolean): string {
    if (!answer) return say('counts.building', search.tick);
    if (!answer.ok) return say('counts.failed', answer.reason);
    const { tick, edits } = answer.value;
    if (isRunning) return say('counts.whileRunning', tick);
    if (tick !== search.tick) return say('counts.ofOtherTick', tick);
    return edits === search.edits ? say('counts.current', tick) : say('counts.beforeEdit');
  }

  return { element: table, show };
}
