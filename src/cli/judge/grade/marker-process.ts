/**
 * Marks in a process of its own. The judge computes for seconds between runs, and could not watch
 * another student's program meanwhile.
 */
import { fork, type ChildProcess } from 'node:child_process';
import type { Rule } from '#shared/cells/scene.ts';
import type { Person } from '../download/layouts.ts';
import type { Work } from '../download/unpack.ts';
import type { Examination } from '../judge-program.ts';
import { unmarked, type Marking, type Result } from './mark-submission.ts';
import { Unmarkable } from '../unmarkable.ts';

/** The build puts every script in one folder. */
export const MARKER_SCRIPT = new URL('./marker.js', import.meta.url);

/** The first message. An exam is not plain data, so it is made again from its rule and seed. */
export interface Setup extends Omit<Marking, 'examination'> {
  rule: Rule;
  seed: number;
  examination: Omit<Examination, 'exam'>;
}

export interface Job {
  student: Person;
  work: Work;
}

export class MarkerProcess {
  readonly #marking: Marking;
  #child: ChildProcess | undefined;

  constructor(marking: Marking) {
    this.#marking = marking;
  }

  /** If the process dies, that costs this student alone. */
  mark(job: Job): Promise<Result> {
    const child = this.#child?.connected ? this.#child : this.#start();
    return new Promise((resolve) => {
      const died = (): void => {
        const cause = new Unmarkable('judge-failed', 'rgby itself failed on it, or was killed.');
        resolve(unmarked(job.student, cause, this.#marking.examination));
      };
      child.once('exit', died).once('message', (result: Result) => {
        child.off('exit', died);
        resolve(result);
      });
      child.send(job);
    });
  }

  stop(): void {
    if (this.#child?.connected) this.#child.disconnect();
  }

  #start(): ChildProcess {
    const { exam, ...examination } = this.#marking.examination;
    const setup: Setup = { ...this.#marking, examination, rule: exam.rule, seed: exam.seed };
    const child = fork(MARKER_SCRIPT, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    // A message to a process that has died fails, and its exit says so too.
    child.on('error', () => child.kill()).send(setup);
    return (this.#child = child);
  }
}
