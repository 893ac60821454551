/**
 * The built command on real programs in three languages. `npm test` tries one pair of mistakes in
 * each, and `npm run test:students` every case.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { NO_PYTHON, PYTHON } from '../testing/languages.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';
import { NAMED_CASES, UNKNOWN_CASES } from './testing/cases.ts';

const IS_LONG = process.env.MODE === 'long';
const source = (name) => join(import.meta.dirname, 'testing/students', name);

const classes = mkdtempSync(join(tmpdir(), 'rgby-'));
afterAll(() => rmSync(classes, { recursive: true }));
const hasJava = spawnSync('javac', ['-d', classes, source('Student.java')]).status === 0;

describe.each([
  ['JavaScript', [process.execPath, source('student.js')], undefined],
  ['Python', [PYTHON, source('student.py')], PYTHON ? undefined : NO_PYTHON],
  ['Java', ['java', '-cp', classes, 'Student'], hasJava ? undefined : 'this system has no javac'],
])('in %s', (_, command, missing) => {
  function judge(ids, skip) {
    skip(missing !== undefined, missing);
    const out = scratchFolder();
    const { status, stdout } = rgby(['judge', '--json', '--out', out, '--', ...command, ...ids]);
    return { status, out, ...JSON.parse(stdout) };
  }

  const cases = IS_LONG ? [[], ...NAMED_CASES] : [['float32', 'stops-short']];
  test.for(cases.map((ids) => [ids]))(
    'with the mistakes [%s], just those are named',
    ([ids], { skip }) => {
      const { status, passed, total, mistakes } = judge(ids, skip);
      const isRight = ids.length === 0;
      expect([status, passed === total, mistakes]).toEqual([isRight ? 0 : 1, isRight, ids]);
    },
  );

  test.for(IS_LONG ? UNKNOWN_CASES : [])('%s is shrunk to %i cells', ([id, cells], { skip }) => {
    const { status, mistakes, out } = judge([id], skip);
    const [, count] = readFileSync(join(out, 'unexplained.txt'), 'utf8').split('\n');
    expect([status, mistakes, Number(count)]).toEqual([1, [], cells]);
  });
});
