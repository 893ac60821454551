import { say } from '#messages/say.ts';
import { COURSE_TOLERANCE, toleranceText, type Tolerance } from '#shared/cells/answers.ts';
import { Job } from '#ui/kit/job.ts';
import type { Attachment } from '#ui/shell/view.ts';
import type { CellShell } from '../viewport/viewport.ts';
import { readResults, writeResults, type Results } from './stored-results.ts';

/** A file of answers, and what is known of it so far. */
export interface Check extends Results {
  file: { name: string; bytes: Uint8Array };
}

type OnChange = (check: Check | undefined, before: Check | undefined) => void;

/**
 * Takes one file of answers at a time through the worker's two jobs, the grading and then the search
 * for mistakes, and stores each stage with the open work.
 */
export class AnswersChecker {
  tolerance = COURSE_TOLERANCE;
  /** Grades the accepted file. A new file has its own job, which replaces this once it is accepted. */
  grading: Job;
  readonly search: Job;
  readonly #shell: CellShell;
  readonly #onChange: OnChange;
  #check: Check | undefined;

  /** `onLongSearch` is called when the search for mistakes takes long enough to report progress. */
  constructor(shell: CellShell, onChange: OnChange, onLongSearch: () => void) {
    this.#shell = shell;
    this.#onChange = onChange;
    const { signal } = shell;
    this.grading = new Job({ label: say('answers.grading'), signal });
    this.search = new Job({ label: say('answers.searchBar'), signal, onProgress: onLongSearch });
  }

  /** Call as a world opens. Checking goes on from where the answers stored with it, if any, left off. */
  open(attachment: Attachment | undefined): void {
    this.#cancelJobs();
    const check = attachment && { ...readResults(attachment.results), file: attachment };
    this.tolerance = check?.tolerance ?? COURSE_TOLERANCE;
    this.#show(check);
    if (check) this.#carryOn(check);
  }

  /** Resolves to whether the file was accepted. Until it is, the one before it stays. */
  submit(file: Check['file']): Promise<boolean> {
    const { signal } = this.#shell;
    return new Promise((resolve) => {
      const check = { file, tolerance: this.tolerance };
      const accept = (): void => {
        if (this.grading === job) return;
        this.#cancelJobs();
        this.grading = job;
        this.#set(check);
        resolve(true);
      };
      // Progress is the first sign that the worker has taken the file.
      const job = new Job({ label: say('answers.grading'), signal, onProgress: accept });
      void this.#grade(check, job, accept).finally(() => resolve(false));
    });
  }

  setTolerance(tolerance: Tolerance): void {
    if (toleranceText(tolerance) === toleranceText(this.tolerance)) return;
    this.tolerance = tolerance;
    if (!this.#check) return;
    const { file, grade } = this.#check;
    // A grading under way is left to end, since a new one would start the scene over.
    if (grade) this.#advance({ file, tolerance });
    else this.#set({ file, tolerance });
  }

  /** Stops the search for mistakes, which `retry` starts again. */
  stop(): void {
    this.search.cancel();
    if (this.#check) this.#set({ ...this.#check, diagnosis: 'stopped' });
  }

  retry(): void {
    if (this.#check) this.#advance({ ...this.#check, diagnosis: undefined });
  }

  forget(): void {
    this.#cancelJobs();
    this.#set(undefined);
  }

  #advance(check: Check): void {
    this.#set(check);
    this.#carryOn(check);
  }

  /** Starts the job for whatever is not yet known. */
  #carryOn(check: Check): void {
    this.#cancelJobs();
    if (!check.grade) void this.#grade(check, this.grading);
    else if (check.grade.kind === 'compared' && !check.diagnosis) void this.#search(check);
  }

  async #grade(check: Check, job: Job, accept?: () => void): Promise<void> {
    const result = await job.run((context) =>
      this.#shell.simulation.runJob('grade', requestFor(check), context),
    );
    if (!result) return;
    if (!result.ok) {
      // The worker had taken this file, so the fault is not the file's, and it stays in the store.
      if (this.grading === job) this.#show(undefined);
      this.#shell.alert(result.reason);
      return;
    }
    accept?.();
    const grade = check.tolerance === this.tolerance ? result.value : undefined;
    this.#advance({ file: check.file, tolerance: this.tolerance, grade });
  }

  async #search(check: Check): Promise<void> {
    const result = await this.search.run((context) =>
      this.#shell.simulation.runJob('diagnose', requestFor(check), context),
    );
    if (!result) return;
    if (!result.ok) this.#shell.alert(result.reason);
    this.#set({ ...check, diagnosis: result.ok ? result.value : 'stopped' });
  }

  #cancelJobs(): void {
    this.grading.cancel();
    this.search.cancel();
  }

  #set(check: Check | undefined): void {
    this.#shell.keepAttachment(check && attachmentOf(check));
    this.#show(check);
  }

  #show(check: Check | undefined): void {
    const before = this.#check;
    this.#check = check;
    this.#onChange(check, before);
  }
}

function requestFor({ file, tolerance }: Check): Check['file'] & { tolerance: Tolerance } {
  return { name: file.name, bytes: file.bytes, tolerance };
}

function attachmentOf({ file: { name, bytes }, ...results }: Check): Attachment {
  return { name, bytes, results: writeResults(results) };
}
