import { compareAnswers } from '#shared/cells/compare-answers.ts';
import { formFault, readOutput, type ProgramOutput } from '#shared/cells/files/read-output.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { InputError } from '#shared/input-error.ts';
import type { Runner } from './run-program.ts';
import type { Test } from './test-case.ts';

/** These are printed in JSON, so they are kept for good. */
export type Verdict =
  | 'passed'
  | 'wrong-answer'
  | 'bad-output'
  | 'crash'
  | 'time-out'
  | 'endless-output'
  | 'too-slow'
  | 'not-run';

export interface TestResult {
  test: Test;
  verdict: Verdict;
  seconds: number;
  errorTail: string;
  /** Its output, if that has a readable answer for each query. */
  given?: ProgramOutput;
  /** Otherwise, a sentence on what went wrong. */
  fault?: string;
}

export interface AnsweredResult extends TestResult {
  given: ProgramOutput;
}

export type TestRunner = (test: Test) => Promise<TestResult>;

/** Room for a generous log beside the answers. */
const LOG_BYTES = 16_000_000;
const BYTES_PER_ANSWER = 200;

export function testRunnerOf(run: Runner, tolerance: Tolerance): TestRunner {
  return async (test) => {
    const maxOutputBytes = LOG_BYTES + BYTES_PER_ANSWER * test.expected.x.length;
    const { output, errorTail, seconds, failure } = await run(test.input, maxOutputBytes);
    const outcome = failure
      ? { verdict: failure.verdict, fault: `The program ${failure.what}.` }
      : checkOutput(output, test, tolerance);
    return { test, seconds, errorTail, ...outcome };
  };
}

export function isAnswered(result: TestResult): result is AnsweredResult {
  return result.given !== undefined;
}

export function notRun(test: Test): TestResult {
  return { test, verdict: 'not-run', seconds: 0, errorTail: '' };
}

function checkOutput(
  output: Uint8Array,
  { expected }: Test,
  tolerance: Tolerance,
): Pick<TestResult, 'verdict' | 'given' | 'fault'> {
  try {
    const given = readOutput(output, { name: 'The output' });
    const fault = formFault(given, expected.x.length);
    if (fault) return { verdict: 'bad-output', fault };
    const { wrong } = compareAnswers(given, expected, tolerance);
    return { verdict: wrong === 0 ? 'passed' : 'wrong-answer', given };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { verdict: 'bad-output', fault: `${error.message}.` };
  }
}
