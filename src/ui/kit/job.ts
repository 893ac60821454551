import { element } from './dom.ts';

/** What a task is given. Progress that is reported after it was cancelled is ignored. */
export interface JobContext {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

interface JobSettings {
  /** The accessible name of the bar, if that is shown. */
  label?: string;
  /** Cancels the job for good, as when its view is disposed. */
  signal?: AbortSignal;
  /** Called as a task starts, and as it ends, fails or is cancelled. */
  onChange?: (isRunning: boolean) => void;
  onProgress?: () => void;
}

/** Runs one long task at a time, shows its progress, and lets it be cancelled. */
export class Job {
  /** Hidden unless a task is running. */
  readonly bar: HTMLProgressElement;
  readonly #settings: JobSettings;
  #running: AbortController | undefined;

  constructor(settings: JobSettings = {}) {
    this.#settings = settings;
    this.bar = element('progress', { 'aria-label': settings.label, hidden: true });
    settings.signal?.addEventListener('abort', () => this.cancel());
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /**
   * Cancels any earlier task, and runs this one. A task that is cancelled resolves to undefined,
   * whatever it goes on to return or throw.
   */
  async run<Value>(task: (context: JobContext) => Promise<Value>): Promise<Value | undefined> {
    this.cancel();
    if (this.#settings.signal?.aborted) return undefined;
    const running = new AbortController();
    const isCurrent = (): boolean => this.#running === running;
    const onProgress = (fraction: number): void => {
      if (!isCurrent()) return;
      this.bar.value = fraction;
      this.#settings.onProgress?.();
    };
    this.#setRunning(running);
    try {
      const value = await task({ signal: running.signal, onProgress });
      return isCurrent() ? value : undefined;
    } catch (error) {
      if (isCurrent()) throw error;
      return undefined;
    } finally {
      if (isCurrent()) this.#setRunning(undefined);
    }
  }

  cancel(): void {
    if (!this.#running) return;
    this.#running.abort();
    this.#setRunning(undefined);
  }

  #setRunning(running: AbortController | undefined): void {
    this.#running = running;
    this.bar.value = 0;
    this.bar.hidden = !running;
    this.#settings.onChange?.(this.isRunning);
  }
}

/**
 * Keeps something up to date without redoing it for every change. `request` runs the task at once, or,
 * if it ran less than `restMs` ago, once more when that time is up.
 */
export function throttled(
  signal: AbortSignal,
  task: (signal: AbortSignal) => Promise<void>,
  restMs: () => number,
): { request(): void; cancel(): void } {
  const job = new Job({ signal });
  let isRequested = false;
  async function runWhileRequested(context: JobContext): Promise<void> {
    while (isRequested && !context.signal.aborted) {
      isRequested = false;
      await task(context.signal);
      await new Promise((resolve) => setTimeout(resolve, restMs()));
    }
  }
  return {
    request() {
      isRequested = true;
      if (!job.isRunning) void job.run(runWhileRequested);
    },
    cancel: () => job.cancel(),
  };
}
