import { COURSE_TOLERANCE, toleranceText, type Tolerance } from '#shared/cells/tolerance.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Attachment } from '#ui/autosave/attachment.ts';
import type { Shell } from '#ui/shell/view.ts';
import { readResults, writeResults, type Results } from './stored-results.ts';

interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

/** A file of answers, and what is known of it so far. */
export interface Check extends Results {
  file: GivenFile;
}

export interface CheckerEvents {
  onChange(check: Check | undefined): void;
  onGradingProgress(fraction: number): void;
  onSearchProgress(fraction: number): void;
}

/**
 * Takes one file of answers at a time through the worker's two jobs, the grading and then the search
 * for mistakes, and stores each stage with the open work.
 */
export class AnswersChecker {
  readonly #shell: Shell<CellTypes>;
  readonly #events: CheckerEvents;
  #tolerance = COURSE_TOLERANCE;
  #check: Check | undefined;
  /** Cancels the job that is working on `#check`. */
  #job: AbortController | undefined;

  constructor(shell: Shell<CellTypes>, events: CheckerEvents) {
    this.#shell = shell;
    this.#events = events;
  }

  get tolerance(): Tolerance {
    return this.#tolerance;
  }

  /** Turns to a world that has just opened, and carries on with the answers stored with it, if any. */
  open(attachment: Attachment | undefined): void {
    this.#job?.abort();
    const check = attachment && { ...readResults(attachment.results), file: attachment };
    this.#tolerance = check?.tolerance ?? COURSE_TOLERANCE;
    this.#show(check);
    if (check) this.#carryOn(check);
  }

  /** Resolves to whether the file was accepted. Until it is, the one before it stays. */
  submit(file: GivenFile): Promise<boolean> {
    return new Promise((resolve) => {
      const job = new AbortController();
      const check = { file, tolerance: this.#tolerance };
      const accept = (): void => {
        if (this.#job === job) return;
        this.#replaceJob(job);
        this.#set(check);
        resolve(true);
      };
      void this.#grade(check, job, accept).finally(() => resolve(false));
    });
  }

  setTolerance(tolerance: Tolerance): void {
    if (toleranceText(tolerance) === toleranceText(this.#tolerance)) return;
    this.#tolerance = tolerance;
    if (!this.#check) return;
    const { file, grade } = this.#check;
    // A grading under way is left to end, since a new one would start the scene over.
    if (grade) this.#advance({ file, tolerance });
    else this.#set({ file, tolerance });
  }

  stopSearch(): void {
    this.#job?.abort();
    if (this.#check) this.#set({ ...this.#check, diagnosis: 'stopped' });
  }

  searchAgain(): void {
    if (this.#check) this.#advance({ ...this.#check, diagnosis: undefined });
  }

  forget(): void {
    this.#job?.abort();
    this.#set(undefined);
  }

  #advance(check: Check): void {
    this.#set(check);
    this.#carryOn(check);
  }

  /** Starts the job for whatever is not yet known. */
  #carryOn(check: Check): void {
    const job = new AbortController();
    this.#replaceJob(job);
    if (!check.grade) void this.#grade(check, job);
    else if (check.grade.kind === 'compared' && !check.diagnosis) void this.#search(check, job);
  }

  /** `accept` is called at each sign that the worker has taken the file. */
  async #grade(
    { file, tolerance }: Check,
    job: AbortController,
    accept?: () => void,
  ): Promise<void> {
    const onProgress = (fraction: number): void => {
      if (this.#isCancelled(job)) return;
      accept?.();
      this.#events.onGradingProgress(fraction);
    };
    const submission = { name: file.name, bytes: file.bytes, tolerance };
    const options = { signal: job.signal, onProgress };
    const result = await this.#shell.simulation.runJob('grade', submission, options);
    if (this.#isCancelled(job)) return;
    if (!result.ok) {
      // The worker had taken this file, so the fault is not the file's, and it stays in the store.
      if (this.#job === job) this.#show(undefined);
      this.#shell.alert(result.reason);
      return;
    }
    accept?.();
    const isCurrent = tolerance === this.#tolerance;
    this.#advance({
      file,
      tolerance: this.#tolerance,
      grade: isCurrent ? result.value : undefined,
    });
  }

  async #search(check: Check, job: AbortController): Promise<void> {
    const { file, tolerance } = check;
    const onProgress = (fraction: number): void => {
      if (!this.#isCancelled(job)) this.#events.onSearchProgress(fraction);
    };
    const submission = { name: file.name, bytes: file.bytes, tolerance };
    const options = { signal: job.signal, onProgress };
    const result = await this.#shell.simulation.runJob('diagnose', submission, options);
    if (this.#isCancelled(job)) return;
    if (!result.ok) this.#shell.alert(result.reason);
    this.#set({ ...check, diagnosis: result.ok ? result.value : 'stopped' });
  }

  #isCancelled(job: AbortController): boolean {
    return job.signal.aborted || this.#shell.signal.aborted;
  }

  #replaceJob(job: AbortController): void {
    this.#job?.abort();
    this.#job = job;
  }

  #set(check: Check | undefined): void {
    this.#shell.keepAttachment(check && attachmentOf(check));
    this.#show(check);
  }

  #show(check: Check | undefined): void {
    this.#check = check;
    this.#events.onChange(check);
  }
}

function attachmentOf({ file: { name, bytes }, ...results }: Check): Attachment {
  return { name, bytes, results: writeResults(results) };
}
