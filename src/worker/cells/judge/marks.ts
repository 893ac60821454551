/** What an examination has found so far: a verdict on each test, and what to show of the failures. */
import type { Message } from '#messages/message.ts';
import type { Answers, Tolerance } from '#shared/cells/answers.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { endedBadly, type Examinee, type Trial, type Trouble, type Verdict } from './examinee.ts';
import { topicOf, type TestName, type Topic } from './topics.ts';

/** What the stages of one examination share. */
export interface ExamState {
  examinee: Examinee;
  marks: Marks;
  seed: number;
  /** For the exam's own questions. Follow-ups leave it alone, so that they change no later scene. */
  random: Random;
  rule: Rule;
  tolerance: Tolerance;
}

/** A small scene on which the program fails, with what it did there. */
export interface Exhibit {
  trial: Trial;
  /** The answers to show. None if the program gave none. */
  rows: number[];
  /** The cells that matter, if not all do. */
  ids?: number[];
  /** Whether it is the cell's move that goes wrong, if the answer alone cannot tell. */
  isMove?: boolean;
}

export interface Failure {
  test: string;
  /** Undefined in one of a teacher's tests. */
  topic?: Topic | 'speed';
  /** Undefined for a failure that has no name. */
  mistake?: MistakeId;
  /** Sentences on what is particular to this program. */
  details?: Message[];
  exhibit: Exhibit;
  /** The right answers, where the test gives them. Otherwise they follow from the rule. */
  expected?: Answers;
}

export function causeOf({ mistake, exhibit }: Failure): MistakeId | Trouble | 'unexplained' {
  return mistake ?? exhibit.trial.reply.trouble?.verdict ?? 'unexplained';
}

export class Marks {
  /** A test that is not here was not run. */
  readonly verdicts = new Map<TestName, Verdict>();
  /** The first failure of each kind. */
  readonly failures = new Map<string, Failure & { topic: Topic }>();
  readonly #examinee: Examinee;
  readonly #allowed: ReadonlySet<MistakeId | undefined>;

  /** A test that fails only by `allowed` mistakes passes. */
  constructor(examinee: Examinee, allowed: readonly MistakeId[]) {
    [this.#examinee, this.#allowed] = [examinee, new Set(allowed)];
  }

  /** A test that is entered several times keeps its first failure. */
  enter(test: TestName, verdict: Verdict, cause?: MistakeId): void {
    if ((this.verdicts.get(test) ?? 'passed') !== 'passed') return;
    this.verdicts.set(test, this.#allowed.has(cause) ? 'passed' : verdict);
  }

  /** Fails the test, and keeps the failure if it is the first of its kind. */
  add(failure: Failure & { test: TestName }): void {
    const { test, mistake, exhibit } = failure;
    const verdict = exhibit.trial.reply.trouble?.verdict ?? 'wrong-answer';
    this.enter(test, verdict, mistake);
    const kind = mistake ?? unnamedKind(test, verdict);
    if (!this.failures.has(kind)) this.failures.set(kind, { ...failure, topic: topicOf(test) });
  }

  /** For a run without answers. One that ended by itself is cut down to the cells that it needs. */
  async addTrouble(test: TestName, trial: Trial): Promise<void> {
    const { trouble } = trial.reply;
    const isNew = trouble && !this.failures.has(unnamedKind(test, trouble.verdict));
    const isWorthShrinking = isNew && endedBadly(trial) && test !== 'answers';
    const shown = isWorthShrinking ? await this.#examinee.shrinkTrouble(trial) : trial;
    if (trouble) this.add({ test, exhibit: { trial: shown, rows: [] } });
    else this.enter(test, 'not-run');
  }

  /** If the program's index is known to lose cells, the mistake that makes it do so. */
  indexFault(): MistakeId | undefined {
    return (['index-misses-cells', 'stale-index'] as const).find((id) => this.failures.has(id));
  }

  /** The failures that cost marks in these topics. */
  faultsIn(...topics: Topic[]): Failure[] {
    return [...this.failures.values()].filter(
      ({ topic, mistake }) => topics.includes(topic) && !this.#allowed.has(mistake),
    );
  }
}

/** A mistake's kind is its id. Other failures are of one kind if they share a topic and a verdict. */
function unnamedKind(test: TestName, verdict: Verdict): string {
  return `${topicOf(test)}/${verdict}`;
}
