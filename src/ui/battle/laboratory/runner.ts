import type { MatchThread } from '#shared/battle/balance/batch.ts';
import { spawnMatchThreads } from './threads.ts';

export type Job = (threads: readonly MatchThread[], signal: AbortSignal) => Promise<void>;

/** Runs one job at a time on the match threads: a new one ends the last. */
export class Runner {
  readonly #onChange: (isRunning: boolean) => void;
  #threads: MatchThread[] = [];
  #running: AbortController | undefined;

  constructor(onChange: (isRunning: boolean) => void) {
    this.#onChange = onChange;
  }

  async run(job: Job): Promise<void> {
    this.stop();
    if (this.#threads.length === 0) this.#threads = spawnMatchThreads();
    const running = new AbortController();
    this.#setRunning(running);
    try {
      await job(this.#threads, running.signal);
      if (!running.signal.aborted) this.#setRunning(undefined);
    } catch (error) {
      this.endThreads();
      throw error;
    }
  }

  stop(): void {
    if (this.#running) this.endThreads();
  }

  /** A thread in the middle of a batch cannot be interrupted, only ended. */
  endThreads(): void {
    this.#running?.abort();
    this.#setRunning(undefined);
    for (const thread of this.#threads.splice(0)) thread.terminate();
  }

  #setRunning(running: AbortController | undefined): void {
    this.#running = running;
    this.#onChange(running !== undefined);
  }
}
