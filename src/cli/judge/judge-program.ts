/** Judging a program: by the examination or by a teacher's own tests, and then for its speed. */
import type { Answers } from '#shared/cells/answers.ts';
import { compareAnswers, earliestWrongRow } from '#shared/cells/compare-answers.ts';
import { tickAt } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { needsExamination } from '#worker/cells/judge/catalogue.ts';
import { isExplainedBy } from '#worker/cells/judge/diagnose.ts';
import { examine, rightAnswersTo, type Exam } from '#worker/cells/judge/examine.ts';
import {
  Examinee,
  timeInTick,
  type Program,
  type Trial,
  type Verdict,
} from '#worker/cells/judge/examinee.ts';
import { toLayout, toScene, type Layout } from '#worker/cells/judge/layout.ts';
import type { Finding } from '#worker/cells/judge/marks.ts';
import { topicOf, type Topic } from '#worker/cells/judge/topics.ts';
import { NO_PROGRESS, type Progress } from '../conventions/progress.ts';
import { runSteps } from '../conventions/run-steps.ts';
import { LARGE_PLANS } from './large-scenes.ts';
import { Replies } from './read-replies.ts';
import type { Runner } from './run/run-program.ts';
import { measureSpeed, type Speed } from './speed.ts';
import type { Test, TestResult } from './test-case.ts';

export interface Examination {
  exam: Exam;
  /** The teacher's own. They give the marks, and the exam only says why one of them fails. */
  tests?: Test[];
  /** A sentence, if their answers are not those of the exam's rule. */
  disagreement?: string;
  tolerance: Tolerance;
  allowed: string[];
  measuresSpeed: boolean;
}

export interface Failure extends Omit<Finding, 'test'> {
  test: string;
  /** Undefined in one of the teacher's tests. */
  topic?: Topic | 'speed';
  /** Where a file gives them, and not the rules. */
  expected?: Answers;
}

export interface NamedVerdict {
  name: string;
  verdict: Verdict;
}

export interface Judgement {
  topics: { id: Topic | 'speed'; tests: NamedVerdict[]; obstacle?: string }[];
  /** The teacher's own, if the marks come from those. */
  own?: NamedVerdict[];
  /** Every test that counts. */
  tests: NamedVerdict[];
  failures: Failure[];
  /** The allowed mistakes that were found. */
  allowed: string[];
  speeds: Speed[];
  /** Sentences on habits that cost nothing. */
  passedOver?: string;
  lingering?: string;
  hasAnswered: boolean;
  /** The program's own, without the runs for speed, which are made to last a set time. */
  seconds: number;
}

/** For the progress bar: a right program is run about so often. */
const USUAL_RUNS = 34;
const ASKED_IN_SPEED = 50;

export async function judgeProgram(
  run: Runner,
  examination: Examination,
  progress: Progress = NO_PROGRESS,
): Promise<Judgement> {
  const { exam, tests, disagreement, measuresSpeed } = examination;
  const replies = new Replies(run);
  const ask = (scene: Test['scene'], input?: Uint8Array): ReturnType<Program> => {
    progress.update(replies.runs, Math.max(tests?.length ?? USUAL_RUNS, replies.runs + 3));
    return replies.to(scene, input);
  };
  const program: Program = (scene) => ask(scene);

  const own: TestResult[] = [];
  for (const { name, scene, input, expected } of tests ?? []) {
    const queries = Array.from(scene.queries.seconds, (seconds, row) => {
      return { seconds, tick: tickAt(seconds), id: scene.queries.id[row] };
    });
    const trial = { name, layout: toLayout(scene), queries, reply: await ask(scene, input) };
    own.push(await checked(trial, expected, examination));
  }
  const isExamined = !tests || (own.some(hasFailed) && !disagreement);
  const examined = isExamined ? await examine(program, exam, examination) : undefined;
  const examinee = examined?.examinee ?? new Examinee(program);
  const found =
    examined?.findings.map((each): Failure => ({ ...each, topic: topicOf(each.test) })) ?? [];

  // Wrong answers whose cause has already cost marks cost none for speed.
  const isFlawed = found.length > 0 || (examined?.allowed ?? []).some(needsExamination);
  const { seconds } = replies;
  const speeds = measuresSpeed ? await timed(examinee, isFlawed, examination) : [];
  const speed = speeds.map(({ result }) => result);
  const unexplained = async (results: TestResult[], topic?: 'speed'): Promise<Failure[]> => {
    const shown: Failure[] = [];
    for (const verdict of new Set(results.filter(hasFailed).map((each) => each.verdict))) {
      const [first] = results.filter((each) => each.verdict === verdict);
      const { given, trouble } = first.trial.reply;
      if (trouble ?? (given && found.length === 0 && verdict !== 'too-slow')) {
        shown.push({ topic, ...(await smallestFailure(first, examinee, examination)) });
      }
    }
    return shown;
  };
  const inOwn = await unexplained(own);
  const repeats = (failure: Failure): boolean =>
    inOwn.some((each) => causeOf(each) === causeOf(failure));
  const failures = [
    ...inOwn,
    ...found.filter((each) => !repeats(each)),
    ...(await unexplained(speed, 'speed')),
  ];
  progress.finish();

  const topics: Judgement['topics'] = tests ? [] : [...(examined?.topics ?? [])];
  if (measuresSpeed) topics.push({ id: 'speed', tests: speed.map(namedVerdict) });
  return {
    topics,
    own: tests && own.map(namedVerdict),
    tests: [...own.map(namedVerdict), ...topics.flatMap((topic) => topic.tests)],
    failures,
    allowed: examined?.allowed ?? [],
    speeds,
    passedOver: replies.passedOver,
    lingering: replies.lingering,
    hasAnswered: replies.hasAnswered,
    seconds,
  };
}

/** A mistake's id, a verdict, or `unexplained`. */
export function causeOf({ mistake, exhibit }: Failure): string {
  return mistake?.id ?? exhibit.trial.reply.trouble?.verdict ?? 'unexplained';
}

function hasFailed({ verdict }: TestResult): boolean {
  return verdict !== 'passed';
}

function namedVerdict({ trial, verdict }: TestResult): NamedVerdict {
  return { name: trial.name, verdict };
}

async function checked(
  trial: Trial,
  expected: Answers,
  { exam: { rule }, tolerance, allowed }: Examination,
): Promise<TestResult> {
  const { given, trouble } = trial.reply;
  if (!given) return { trial, expected, verdict: trouble?.verdict ?? 'not-run' };
  const attempt = { scene: toScene(trial.layout, trial.queries), rule, given, expected, tolerance };
  const isRight =
    compareAnswers(given, expected, tolerance).wrong === 0 ||
    (await runSteps(isExplainedBy(attempt, allowed), () => undefined));
  return { trial, expected, verdict: isRight ? 'passed' : 'wrong-answer' };
}

async function timed(
  examinee: Examinee,
  isFlawed: boolean,
  examination: Examination,
): Promise<Speed[]> {
  const speeds: Speed[] = [];
  for (const plan of LARGE_PLANS) {
    const runTo = async (layout: Layout, tick: number): Promise<TestResult> => {
      const questions = Array.from({ length: ASKED_IN_SPEED }, (_, id) => ({ tick, id }));
      const queries =
        examinee.queriesFor(questions) ??
        questions.map((each) => ({ ...each, seconds: timeInTick(tick) }));
      const trial = await examinee.askAt(`speed-${plan.name}`, layout, queries);
      const { given } = trial.reply;
      return checked(
        trial,
        (isFlawed && given) || rightAnswersTo(trial, examination.exam.rule),
        examination,
      );
    };
    const { times } = examinee;
    speeds.push(await measureSpeed(plan, runTo, times.size > 0 && !times.has(0) ? 1 : 0));
  }
  return speeds;
}

/** A crash or a wrong answer is cut down to a few cells, if the rules say what is right for those. */
async function smallestFailure(
  { trial, expected, verdict }: TestResult,
  examinee: Examinee,
  { exam: { rule }, tolerance, disagreement }: Examination,
): Promise<Failure> {
  const wrongRow = (
    { layout, queries, reply: { given } }: Trial,
    right: Answers,
  ): number | undefined =>
    given &&
    earliestWrongRow(
      compareAnswers(given, right, tolerance).wrongRows,
      toScene(layout, queries).queries,
    );
  const culpritsIn = (less: Trial): number[] | undefined => {
    if (verdict !== 'wrong-answer') return less.reply.trouble?.verdict === verdict ? [] : undefined;
    const row = less.reply.given && wrongRow(less, rightAnswersTo(less, rule));
    return row === undefined ? undefined : [less.queries[row].id];
  };
  const canShrink = verdict === 'crash' || (verdict === 'wrong-answer' && !disagreement);
  const smallest = canShrink ? await examinee.shrink(trial, culpritsIn) : trial;
  const right = smallest === trial ? expected : rightAnswersTo(smallest, rule);
  const row = wrongRow(smallest, right);
  const rows = row === undefined ? [] : [row];
  return { test: trial.name, exhibit: { trial: smallest, rows }, expected: right };
}
