/** A test as a pair of files: a scene, and the answers that it expects. */
import { randomInt } from 'node:crypto';
import type { Answers } from '#shared/cells/answers.ts';
import { compareAnswers } from '#shared/cells/compare-answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { roundingOf } from '#shared/cells/rounding.ts';
import { ruleText } from '#shared/cells/rule-numbers.ts';
import type { Rule, Scene } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { MAX_SEED } from '#shared/limits.ts';
import { printable } from '#shared/quote.ts';
import { DEFAULT_SEED, examine, rightAnswers, type Exam } from '#worker/cells/judge/examine.ts';
import type { Program, Trial, Verdict } from '#worker/cells/judge/examinee.ts';
import { WIDEST_MATCH, disagreeingRows, nearness } from '#worker/cells/judge/plain/reproduce.ts';

/** Three decimals pass. */
export const DEFAULT_TOLERANCE = { absolute: 0.001 } satisfies Tolerance;

export interface Test {
  name: string;
  /** The scene file, as the program gets it. */
  input: Uint8Array;
  scene: Scene;
  expected: Answers;
}

export interface TestResult {
  verdict: Verdict;
  trial: Trial;
  expected: Answers;
}

/** Any but the one whose scenes students have. */
export function secretSeed(): number {
  return randomInt(DEFAULT_SEED + 1, MAX_SEED + 1);
}

/** The scenes that an examination asks of a right program. */
export async function builtInTests(exam: Exam): Promise<Test[]> {
  const tests: Test[] = [];
  const record: Program = (scene, name) => {
    const expected = rightAnswers(scene, exam.rule);
    tests.push({ name, input: Buffer.from(writeScene(scene)), scene, expected });
    return Promise.resolve({ given: expected, errorText: '', seconds: 0 });
  };
  await examine(record, exam, { tolerance: DEFAULT_TOLERANCE, allowed: [] });
  return tests;
}

/** Says so if the expected answers are not those of the rule, beyond rounding and the tolerance. */
export function disagreementWithRule(
  source: string,
  { scene, expected }: Pick<Test, 'scene' | 'expected'>,
  { rule, tolerance }: { rule: Rule; tolerance: Tolerance },
): string | undefined {
  const right = rightAnswers(scene, rule);
  const isNear = nearness({ absolute: WIDEST_MATCH }, roundingOf([expected]));
  const far = new Set(disagreeingRows(expected, right, isNear));
  const rows = compareAnswers(expected, right, tolerance).wrongRows.filter((row) => far.has(row));
  if (rows.length === 0) return undefined;
  const which = `${rows.length} of the ${right.x.length} answers in ${printable(source)}`;
  return `Under the rule ${ruleText(rule)}, ${which} would be wrong, first number ${rows[0] + 1}, so no mistake is named. If they were made under another rule, give it with --rule.`;
}
