/** Judging, top to bottom: run the tests, name the mistakes, and find a small scene for each failure. */
import type { Diagnosis, NamedMistake } from '#shared/cells/diagnosis.ts';
import { roundingOf } from '#shared/cells/rounding.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { MISTAKES } from '#worker/cells/mistakes/catalogue.ts';
import { diagnose } from '#worker/cells/mistakes/diagnose.ts';
import { nearness, type IsNear } from '#worker/cells/mistakes/reproduce.ts';
import { NO_PROGRESS, type Progress } from '../conventions/progress.ts';
import { runSteps } from '../conventions/run-steps.ts';
import { firstWrongAnswer } from './first-wrong-answer.ts';
import type { Runner } from './run-program.ts';
import {
  isAnswered,
  notRun,
  testRunnerOf,
  type TestResult,
  type TestRunner,
  type Verdict,
} from './run-test.ts';
import { toScene } from './scenes/draft.ts';
import { isolatingScene } from './scenes/isolating.ts';
import { LARGE_PLANS } from './scenes/large.ts';
import { MOST_RUNS, shrink } from './shrink.ts';
import { measureSpeed, type Speed } from './speed.ts';
import { createTest, type Test } from './test-case.ts';

export interface Examination {
  tests: Test[];
  tolerance: Tolerance;
  measuresSpeed: boolean;
}

/** A small scene on which the program fails, with what it did there. */
export interface Exhibit {
  /** A mistake's id, `unexplained`, or a verdict. */
  name: string;
  result: TestResult;
  /** The answer to explain, if the program answered. */
  row?: number;
}

export interface Judgement {
  /** One for each test, and then for each of `speeds`. */
  results: TestResult[];
  speeds: Speed[];
  diagnosis: Diagnosis;
  exhibits: Exhibit[];
}

/** Begins a stage of the work, such as "Testing". */
type StartStage = (label: string, options?: { atOnce: boolean }) => Progress;

export const UNEXPLAINED = 'unexplained';

/** The verdicts on a program that gave no answers to judge. */
export const TROUBLES = ['crash', 'time-out', 'endless-output', 'bad-output'] as const;

/** A program is not tried on the rest once it has been stopped in all its first tests, or in many. */
const FIRST_TESTS = 3;
const MOST_STOPS = 10;
const STOPPED: readonly Verdict[] = ['time-out', 'endless-output'];

export async function judgeProgram(
  run: Runner,
  { tests, tolerance, measuresSpeed }: Examination,
  startStage: StartStage = () => NO_PROGRESS,
): Promise<Judgement> {
  const runTest = testRunnerOf(run, tolerance);
  const tested = await runTests(tests, runTest, startStage('Testing', { atOnce: true }));
  const speeds: Speed[] = [];
  for (const plan of measuresSpeed ? LARGE_PLANS : []) {
    startStage('Timing').update(speeds.length, LARGE_PLANS.length);
    speeds.push(await measureSpeed(plan, runUnlessGivenUp(tested, runTest)));
  }
  const results = [...tested, ...speeds.map(({ result }) => result)];

  // Large scenes magnify the differences between two ways of making one mistake, so they come last.
  const evidence = (tested.some(isWrong) ? tested : results).filter(isAnswered);
  const attempts = evidence.some(isWrong) ? evidence : [];
  const search = startStage('Looking for the mistake');
  const diagnosis = await runSteps(
    diagnose(
      attempts.map(({ test, given }) => ({ ...test, given })),
      tolerance,
    ),
    (share) => search.update(share, 1),
  );

  const last = startStage('Finding a small scene');
  let reruns = 0;
  const rerun: TestRunner = (test) => {
    last.update(reruns++, MOST_RUNS);
    return runTest(test);
  };
  const isNear = nearness(tolerance, roundingOf(evidence.map(({ given }) => given)));
  const exhibits = [
    ...(await troubleExhibits(results, rerun, isNear)),
    ...(await mistakeExhibits(diagnosis, evidence, rerun, isNear)),
  ];
  last.finish();
  return { results, speeds, diagnosis, exhibits };
}

export function countPassed({ results }: Judgement): number {
  return results.filter(({ verdict }) => verdict === 'passed').length;
}

function isWrong({ verdict }: TestResult): boolean {
  return verdict === 'wrong-answer';
}

async function runTests(
  tests: Test[],
  runTest: TestRunner,
  progress: Progress,
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for (const test of tests) {
    progress.update(results.length, tests.length);
    results.push(await runUnlessGivenUp(results, runTest)(test));
  }
  return results;
}

function runUnlessGivenUp(earlier: TestResult[], runTest: TestRunner): TestRunner {
  const stops = earlier.map(({ verdict }) => STOPPED.includes(verdict));
  const neverEnds = stops.length >= FIRST_TESTS && !stops.slice(0, FIRST_TESTS).includes(false);
  const isGivenUp = neverEnds || stops.filter(Boolean).length >= MOST_STOPS;
  return isGivenUp ? (test) => Promise.resolve(notRun(test)) : runTest;
}

async function troubleExhibits(
  results: TestResult[],
  runTest: TestRunner,
  isNear: IsNear,
): Promise<Exhibit[]> {
  const exhibits: Exhibit[] = [];
  for (const name of TROUBLES) {
    const failures = results
      .filter(({ verdict }) => verdict === name)
      .sort((a, b) => a.test.scene.cells.x.length - b.test.scene.cells.x.length);
    if (failures.length === 0) continue;
    const isWorthShrinking = name === 'crash' && failures.length < results.length;
    const result = isWorthShrinking ? await shrink(failures, runTest, isNear) : failures[0];
    exhibits.push({ name, result });
  }
  return exhibits;
}

async function mistakeExhibits(
  { outcome, mistakes }: Diagnosis,
  evidence: TestResult[],
  runTest: TestRunner,
  isNear: IsNear,
): Promise<Exhibit[]> {
  if (outcome === 'right') return [];
  const exhibit = (name: string, result: TestResult): Exhibit => ({
    name,
    result,
    row: firstWrongAnswer(result, isNear)?.row,
  });
  const isolated: Exhibit[] = [];
  for (const mistake of mistakes) {
    const test = isolatingTest(mistake);
    const known = evidence.find((each) => Buffer.compare(each.test.input, test.input) === 0);
    isolated.push(exhibit(mistake.id, known ?? (await runTest(test))));
  }
  const shown = isolated.filter(({ row }) => row !== undefined);
  if (shown.length > 0) return shown;

  const failures = evidence.filter((result) => firstWrongAnswer(result, isNear));
  const name = mistakes.length > 0 ? mistakes[0].id : UNEXPLAINED;
  return [exhibit(name, await shrink(failures, runTest, isNear))];
}

function isolatingTest({ id }: NamedMistake): Test {
  const [mistake] = MISTAKES.filter((each) => each.id === id);
  return createTest(mistake.sceneName, toScene(isolatingScene(mistake)));
}
