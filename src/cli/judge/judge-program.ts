/** Judges a program: by the exam or by a teacher's tests, and then for its speed. */
import { compareAnswers, earliestWrongRow, type Answers } from '#shared/cells/answers.ts';
import { tickAt, type Scene } from '#shared/cells/scene.ts';
import { isExplainedBy } from '#worker/cells/judge/diagnose.ts';
import {
  examine,
  type Findings,
  type NamedVerdict,
  type Terms,
} from '#worker/cells/judge/examine.ts';
import {
  Examinee,
  timeInTick,
  type Reply,
  type TestResult,
  type Trial,
} from '#worker/cells/judge/examinee.ts';
import { toLayout, toScene, type Layout } from '#worker/cells/judge/layout.ts';
import { causeOf, type Failure } from '#worker/cells/judge/marks.ts';
import { needsExamination } from '#worker/cells/judge/mistakes.ts';
import { rightAnswersTo } from '#worker/cells/judge/right-answers.ts';
import { NO_PROGRESS, runSteps, type Progress } from '../conventions/progress.ts';
import { Replies, type RunNotes } from './read-replies.ts';
import type { Runner } from './run/run-program.ts';
import { LARGE_PLANS, measureSpeed, type Speed } from './speed.ts';
import type { Test } from './test-case.ts';

export interface Examination extends Terms {
  /** A teacher's tests. They give the marks, and the exam only says why one of them fails. */
  tests?: Test[];
  measuresSpeed: boolean;
}

/** Its `seconds` leave out the runs for speed, which are made to last a set time. */
export interface Judgement extends Findings, RunNotes {
  speeds: Speed[];
}

/** For the progress bar: about how often a right program is run. */
const USUAL_RUNS = 34;
const ASKED_IN_SPEED = 50;

export async function judgeProgram(
  run: Runner,
  examination: Examination,
  progress: Progress = NO_PROGRESS,
): Promise<Judgement> {
  const { tests, disagreement, measuresSpeed } = examination;
  const replies = new Replies(run);
  const ask = (scene: Scene, input?: Uint8Array): Promise<Reply> => {
    progress.update(replies.runs, Math.max(tests?.length ?? USUAL_RUNS, replies.runs + 3));
    return replies.to(scene, input);
  };
  const examinee = new Examinee((scene) => ask(scene));

  const results: TestResult[] = [];
  for (const { name, scene, input, expected } of tests ?? []) {
    const queries = Array.from(scene.queries.seconds, (seconds, row) => {
      return { seconds, tick: tickAt(seconds), id: scene.queries.id[row] };
    });
    const trial = { name, layout: toLayout(scene), queries, reply: await ask(scene, input) };
    results.push(await checked(trial, expected, examination));
  }
  const isExamined =
    !tests || (results.some(({ verdict }) => verdict !== 'passed') && !disagreement);
  const found: Findings = isExamined
    ? await examine(examinee, examination)
    : { topics: [], failures: [], allowed: [] };
  const { seconds } = replies.notes;

  const isFlawed = found.failures.length > 0 || found.allowed.some(needsExamination);
  const speeds = measuresSpeed ? await timed(examinee, isFlawed, examination) : [];
  const speedResults = speeds.map(({ result }) => result);
  const inTests = await newFailures(results, found, examinee, examination);
  const inSpeed = await newFailures(speedResults, found, examinee, examination);
  progress.finish();

  const topics = tests ? [] : found.topics;
  if (measuresSpeed) topics.push({ id: 'speed', tests: speedResults.map(namedVerdict) });
  const failures = [
    ...inTests,
    ...found.failures.filter((failure) => !inTests.map(causeOf).includes(causeOf(failure))),
    ...inSpeed.map((failure): Failure => ({ ...failure, topic: 'speed' })),
  ];
  const teacherTests = tests && results.map(namedVerdict);
  return { ...found, topics, teacherTests, failures, speeds, ...replies.notes, seconds };
}

function namedVerdict({ trial, verdict }: TestResult): NamedVerdict {
  return { name: trial.name, verdict };
}

/** Wrong answers pass if the allowed mistakes alone would give them. */
async function checked(
  trial: Trial,
  expected: Answers,
  { exam: { rule }, tolerance, allowed }: Terms,
): Promise<TestResult> {
  const { given, trouble } = trial.reply;
  if (!given) return { trial, expected, verdict: trouble?.verdict ?? 'not-run' };
  const input = { scene: toScene(trial.layout, trial.queries), rule, given, expected, tolerance };
  const isRight =
    compareAnswers(given, expected, tolerance).wrong === 0 ||
    (await runSteps(isExplainedBy(input, allowed)));
  return { trial, expected, verdict: isRight ? 'passed' : 'wrong-answer' };
}

/** If the program `isFlawed`, its answers are not checked: its mistakes have already cost marks. */
async function timed(examinee: Examinee, isFlawed: boolean, terms: Terms): Promise<Speed[]> {
  const speeds: Speed[] = [];
  for (const plan of LARGE_PLANS) {
    const runTo = async (layout: Layout, tick: number): Promise<TestResult> => {
      const questions = Array.from({ length: ASKED_IN_SPEED }, (_, id) => ({ tick, id }));
      const queries =
        examinee.queriesFor(questions) ??
        questions.map((each) => ({ ...each, seconds: timeInTick(tick) }));
      const trial = await examinee.askAt(`speed-${plan.name}`, layout, queries);
      const expected = (isFlawed && trial.reply.given) || rightAnswersTo(trial, terms.exam.rule);
      return checked(trial, expected, terms);
    };
    const { times } = examinee;
    speeds.push(await measureSpeed(plan, runTo, times.size > 0 && !times.has(0) ? 1 : 0));
  }
  return speeds;
}

/** One failure for each verdict in the results, but no wrong answer if the exam found a cause. */
async function newFailures(
  results: TestResult[],
  found: Findings,
  examinee: Examinee,
  terms: Terms,
): Promise<Failure[]> {
  const failures: Failure[] = [];
  for (const result of results) {
    const { verdict, trial } = result;
    const isFirst = results.find((each) => each.verdict === verdict) === result;
    const isNew =
      trial.reply.trouble ?? (verdict === 'wrong-answer' && found.failures.length === 0);
    if (isFirst && isNew) failures.push(await smallestFailure(result, examinee, terms));
  }
  return failures;
}

/** A crash or a wrong answer is cut down to a few cells, if the rule says what is right for those. */
async function smallestFailure(
  { trial, expected, verdict }: TestResult,
  examinee: Examinee,
  { exam: { rule }, tolerance, disagreement }: Terms,
): Promise<Failure> {
  const wrongRow = ({ layout, queries, reply }: Trial, right: Answers): number | undefined => {
    if (!reply.given) return undefined;
    const { wrongRows } = compareAnswers(reply.given, right, tolerance);
    return earliestWrongRow(wrongRows, toScene(layout, queries).queries);
  };
  const culpritsIn = (less: Trial): number[] | undefined => {
    const row = less.reply.given && wrongRow(less, rightAnswersTo(less, rule));
    return row === undefined ? undefined : [less.queries[row].id];
  };
  let smallest = trial;
  if (verdict === 'crash') smallest = await examinee.shrinkTrouble(trial);
  if (verdict === 'wrong-answer' && !disagreement)
    smallest = await examinee.shrink(trial, culpritsIn);
  const right = smallest === trial ? expected : rightAnswersTo(smallest, rule);
  const row = wrongRow(smallest, right);
  const rows = row === undefined ? [] : [row];
  return { test: trial.name, exhibit: { trial: smallest, rows }, expected: right };
}
