import type { SearchComparison } from '#shared/cells/search.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Result } from '#shared/result.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { requestFrame } from '#ui/kit/index.ts';
import { momentOf, subjectOf, type ShownSearch } from './shown-search.ts';

/** Up to this many cells, two more trees take too little time to hold up a running world. */
const MOST_CELLS_TO_RECOUNT = 50_000;
const RECOUNT_EVERY_MS = 1000;
/** A larger world is recounted once it has stood still this long, and so not at every step. */
const REST_MS = 400;

interface Activity {
  isRunning: boolean;
  /** False while a drag or a seek is under way. */
  isSettled: boolean;
}

/** Has the worker count the search on every index, as often as the world's size allows. */
export class IndexComparison {
  /** The latest for the cell and the index on show. It may be of another tick. */
  state: Result<SearchComparison> | undefined;
  readonly #simulation: Simulation<CellTypes>;
  #subject: string | undefined;
  #moment = { key: '', sinceMs: 0, isAsked: false };
  #job: AbortController | undefined;
  #answeredMs = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(simulation: Simulation<CellTypes>) {
    this.#simulation = simulation;
  }

  /** Call on every frame that has a search. */
  update(search: ShownSearch, { isRunning, isSettled }: Activity): void {
    if (subjectOf(search) !== this.#subject) this.forget();
    this.#subject = subjectOf(search);
    const nowMs = performance.now();
    const key = momentOf(search);
    if (key !== this.#moment.key) this.#moment = { key, sinceMs: nowMs, isAsked: false };
    if (this.#job || this.#moment.isAsked || !isSettled) return;

    const waitMs = this.#dueMs(search, isRunning) - nowMs;
    clearTimeout(this.#timer);
    if (waitMs <= 0) void this.#ask(search.id);
    else if (!isRunning) this.#timer = setTimeout(requestFrame, waitMs);
  }

  forget(): void {
    this.#job?.abort();
    clearTimeout(this.#timer);
    this.state = this.#job = this.#subject = undefined;
    this.#moment.key = '';
  }

  #dueMs({ world }: ShownSearch, isRunning: boolean): number {
    const isSmall = world.count <= MOST_CELLS_TO_RECOUNT;
    if (!isRunning) return isSmall ? 0 : this.#moment.sinceMs + REST_MS;
    if (!this.state) return 0;
    return isSmall ? this.#answeredMs + RECOUNT_EVERY_MS : Infinity;
  }

  async #ask(id: number): Promise<void> {
    const job = (this.#job = new AbortController());
    this.#moment.isAsked = true;
    const options = { signal: job.signal, onProgress: () => undefined };
    const answer = await this.#simulation.runJob('compareSearches', { id }, options);
    if (job.signal.aborted) return;
    this.state = answer;
    this.#job = undefined;
    this.#answeredMs = performance.now();
    requestFrame();
  }
}
