/** The built command on programs in Python and Java, which make each mistake in their own way. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { MISTAKES } from '#worker/cells/judge/catalogue.ts';
import { NO_PYTHON, PYTHON } from '../testing/languages.ts';
import { rgby } from '../testing/rgby.ts';
import { IS_LONG } from './testing/cases.ts';

const source = (name) => join(import.meta.dirname, 'testing/students', name);

const classes = mkdtempSync(join(tmpdir(), 'rgby-'));
afterAll(() => rmSync(classes, { recursive: true }));
const hasJava = IS_LONG && spawnSync('javac', ['-d', classes, source('Student.java')]).status === 0;

describe.runIf(IS_LONG).each([
  ['student.py', [PYTHON, source('student.py')], PYTHON ? undefined : NO_PYTHON],
  ['Student.java', ['java', '-cp', classes, 'Student'], hasJava ? undefined : 'there is no javac'],
])('%s', (file, command, missing) => {
  const code = readFileSync(source(file), 'utf8');
  const singles = MISTAKES.filter(({ id }) => code.includes(id)).map(({ id }) => [id]);
  const cases = [[], ...singles, ['query-order', 'stops-short', 'float32']];
  test.for(cases.map((ids) => [ids]))(
    'with the mistakes [%s], just those are named',
    ([ids], { skip }) => {
      skip(missing !== undefined, missing);
      const { status, stdout } = rgby(['judge', '--json', '--', ...command, ...ids]);
      expect([status, JSON.parse(stdout).mistakes]).toEqual([Math.sign(ids.length), ids]);
    },
  );
});
