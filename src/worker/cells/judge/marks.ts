/** What an examination has found so far: a verdict on each test, and what to show of the failures. */
import { mistakeOf, type Mistake } from './catalogue.ts';
import { endedBadly, type Examinee, type Trial, type Verdict } from './examinee.ts';
import { topicOf, type TestName, type Topic } from './topics.ts';

/** A small scene on which the program fails, with what it did there. */
export interface Exhibit {
  trial: Trial;
  /** The answers to show. None if the program gave none. */
  rows: number[];
  /** The cells that matter, if not all do. */
  ids?: number[];
}

export interface Finding {
  test: TestName;
  /** Undefined for a failure that has no name. */
  mistake?: Mistake;
  /** What is particular to this program, in a sentence or two. */
  detail?: string;
  exhibit: Exhibit;
}

export class Marks {
  /** A test that is not here was not run. */
  readonly verdicts = new Map<TestName, Verdict>();
  /** One for each mistake, and in each topic one for each other verdict. */
  readonly findings: Finding[] = [];
  readonly #allowed: readonly string[];

  /** A test that fails only by `allowed` mistakes passes. */
  constructor(allowed: readonly string[]) {
    this.#allowed = allowed;
  }

  /** A test that is entered several times keeps its first failure. */
  enter(test: TestName, verdict: Verdict, cause?: Mistake): void {
    if ((this.verdicts.get(test) ?? 'passed') !== 'passed') return;
    this.verdicts.set(test, this.isAllowed(cause) ? 'passed' : verdict);
  }

  /** Fails the finding's test, and keeps the finding if it is the first of its kind. */
  add(finding: Finding): void {
    const { test, mistake, exhibit } = finding;
    this.enter(test, verdictOnFailure(exhibit.trial), mistake);
    if (!this.#has(test, exhibit.trial, mistake)) this.findings.push(finding);
  }

  /** For a run without answers. One that ended by itself is cut down to the cells that it needs. */
  async addTrouble(test: TestName, trial: Trial, examinee: Examinee): Promise<void> {
    const verdict = trial.reply.trouble?.verdict;
    const culpritsIn = ({ reply }: Trial): [] | undefined =>
      reply.trouble?.verdict === verdict ? [] : undefined;
    const isWorthShrinking = endedBadly(trial) && !this.#has(test, trial) && test !== 'answers';
    const shown = isWorthShrinking ? await examinee.shrink(trial, culpritsIn) : trial;
    if (verdict) this.add({ test, exhibit: { trial: shown, rows: [] } });
    else this.enter(test, 'not-run');
  }

  /** The mistake to which any other lost cell is put down, if one was named. */
  indexFault(): Mistake | undefined {
    return [mistakeOf('index-misses-cells'), mistakeOf('stale-index')].find((mistake) =>
      this.findings.some((finding) => finding.mistake === mistake),
    );
  }

  isAllowed(mistake: Mistake | undefined): boolean {
    return mistake !== undefined && this.#allowed.includes(mistake.id);
  }

  /** The findings that cost marks in these topics. */
  faultsIn(...topics: Topic[]): Finding[] {
    return this.findings.filter(
      ({ test, mistake }) => topics.includes(topicOf(test)) && !this.isAllowed(mistake),
    );
  }

  #has(test: TestName, trial: Trial, mistake?: Mistake): boolean {
    return this.findings.some((known) => {
      if (mistake ?? known.mistake) return known.mistake === mistake;
      const isAlike = verdictOnFailure(known.exhibit.trial) === verdictOnFailure(trial);
      return isAlike && topicOf(known.test) === topicOf(test);
    });
  }
}

function verdictOnFailure({ reply }: Trial): Verdict {
  return reply.trouble?.verdict ?? 'wrong-answer';
}
