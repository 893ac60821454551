import type { Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { nodesVisited, type SearchComparison, type SearchCounts } from '#shared/cells/search.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Result } from '#shared/result.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { requestFrame } from '#ui/kit/drawing.ts';
import { Job } from '#ui/kit/job.ts';
import { momentOf, subjectOf, type ShownSearch } from './shown-search.ts';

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

/**
 * A table of what one search costs on each index. The worker counts that as often as the world's size
 * allows, so the table names the tick that its figures are of.
 */
export class IndexComparison {
  readonly #heads = INDEX_NAMES.map((name) =>
    element('th', { scope: 'col' }, say(`index.${name}`)),
  );
  readonly #cells = ROWS.map(() => INDEX_NAMES.map(() => element('td')));
  readonly #caption = element('caption', { class: 'muted' });
  readonly element = element(
    'table',
    { class: 'cells-table cells-search-counts', 'aria-label': say('counts.name') },
    this.#caption,
    element('thead', {}, element('tr', {}, element('td'), ...this.#heads)),
    element(
      'tbody',
      {},
      ...ROWS.map(({ name, isPart }, row) => {
        const head = element('th', { scope: 'row' }, say(name));
        return element('tr', { class: isPart && 'muted' }, head, ...this.#cells[row]);
      }),
    ),
  );

  readonly #simulation: Simulation<CellTypes>;
  readonly #job = new Job();
  /** The latest for the cell and the index on show. It may be of another tick. */
  #answer: Result<SearchComparison> | undefined;
  #answeredMs = 0;
  #subject: string | undefined;
  #moment = { key: '', sinceMs: 0, isAsked: false };
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(simulation: Simulation<CellTypes>) {
    this.#simulation = simulation;
  }

  /** Call on every frame that has a search. `isSettled` is false during a drag or a seek. */
  update(search: ShownSearch, isRunning: boolean, isSettled: boolean): void {
    if (subjectOf(search) !== this.#subject) this.forget();
    this.#subject = subjectOf(search);
    const nowMs = performance.now();
    const key = momentOf(search);
    if (key !== this.#moment.key) this.#moment = { key, sinceMs: nowMs, isAsked: false };
    this.#fill(search, isRunning);
    if (this.#job.isRunning || this.#moment.isAsked || !isSettled) return;

    const waitMs = this.#dueMs(search, isRunning) - nowMs;
    clearTimeout(this.#timer);
    if (waitMs <= 0) void this.#ask(search.id);
    else if (!isRunning) this.#timer = setTimeout(requestFrame, waitMs);
  }

  forget(): void {
    this.#job.cancel();
    clearTimeout(this.#timer);
    this.#answer = this.#subject = undefined;
    this.#moment.key = '';
  }

  #dueMs({ world }: ShownSearch, isRunning: boolean): number {
    const isSmall = world.count <= MOST_CELLS_TO_RECOUNT;
    if (!isRunning) return isSmall ? 0 : this.#moment.sinceMs + REST_MS;
    if (!this.#answer) return 0;
    return isSmall ? this.#answeredMs + RECOUNT_EVERY_MS : Infinity;
  }

  async #ask(id: number): Promise<void> {
    this.#moment.isAsked = true;
    const answer = await this.#job.run((job) =>
      this.#simulation.runJob('compareSearches', { id }, job),
    );
    if (!answer) return;
    this.#answer = answer;
    this.#answeredMs = performance.now();
    requestFrame();
  }

  #fill(search: ShownSearch, isRunning: boolean): void {
    const answer = this.#answer;
    INDEX_NAMES.forEach((index, column) => {
      const live = index === search.index ? search.counts : undefined;
      const counts = answer?.ok ? answer.value.counts[index] : live;
      const blank = answer ? '–' : '…';
      setAttribute(this.#heads[column], 'aria-current', live && 'true');
      ROWS.forEach(({ read }, row) => {
        setText(this.#cells[row][column], counts ? say('cellView.figure', read(counts)) : blank);
      });
    });
    setText(this.#caption, this.#describeMoment(search, isRunning));
  }

  #describeMoment(search: ShownSearch, isRunning: boolean): string {
    const answer = this.#answer;
    if (!answer) return say('counts.building', search.tick);
    if (!answer.ok) return say('counts.failed', answer.reason);
    const { tick, edits } = answer.value;
    if (isRunning) return say('counts.whileRunning', tick);
    if (tick !== search.tick) return say('counts.ofOtherTick', tick);
    return edits === search.edits ? say('counts.current', tick) : say('counts.beforeEdit');
  }
}
