/** A test as a pair of files: a scene, and the answers that it expects. */
import { randomInt } from 'node:crypto';
import { message, type Message } from '#messages/message.ts';
import {
  DEFAULT_TOLERANCE,
  compareAnswers,
  type Answers,
  type Tolerance,
} from '#shared/cells/answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { ruleText } from '#shared/cells/rule.ts';
import type { Rule, Scene } from '#shared/cells/scene.ts';
import { MAX_SEED } from '#shared/limits.ts';
import { disagreeingRows } from '#worker/cells/judge/diagnose.ts';
import { DEFAULT_SEED, examine, type Exam } from '#worker/cells/judge/examine.ts';
import { Examinee, type Program } from '#worker/cells/judge/examinee.ts';
import { WIDEST_MATCH } from '#worker/cells/judge/plain/program.ts';
import { rightAnswers } from '#worker/cells/judge/right-answers.ts';

export interface Test {
  name: string;
  /** The scene file, as the program gets it. */
  input: Uint8Array;
  scene: Scene;
  expected: Answers;
}

/** A random seed, but never the one that students use. */
export function secretSeed(): number {
  return randomInt(DEFAULT_SEED + 1, MAX_SEED + 1);
}

/** The scenes that an examination asks of a right program. */
export async function builtInTests(exam: Exam): Promise<Test[]> {
  const tests: Test[] = [];
  const record: Program = (scene, { name }) => {
    const expected = rightAnswers(scene, exam.rule);
    tests.push({ name, input: Buffer.from(writeScene(scene)), scene, expected });
    return Promise.resolve({ given: expected, errorText: '', seconds: 0 });
  };
  await examine(new Examinee(record), { exam, tolerance: DEFAULT_TOLERANCE, allowed: [] });
  return tests;
}

/** A warning, if the expected answers differ from the rule's by more than rounding and tolerance. */
export function disagreementWithRule(
  source: Message,
  { scene, expected }: Pick<Test, 'scene' | 'expected'>,
  { rule, tolerance }: { rule: Rule; tolerance: Tolerance },
): Message | undefined {
  const right = rightAnswers(scene, rule);
  const widest = { absolute: WIDEST_MATCH };
  const far = new Set(disagreeingRows({ given: expected, expected: right, tolerance: widest }));
  const rows = compareAnswers(expected, right, tolerance).wrongRows.filter((row) => far.has(row));
  if (rows.length === 0) return undefined;
  const [wrong, total, first] = [rows.length, right.x.length, rows[0] + 1];
  return message('report.otherRule', ruleText(rule), wrong, total, source, first);
}
