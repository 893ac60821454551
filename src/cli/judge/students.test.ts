/** The built command on programs in Python and Java, which make each mistake in their own way. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { PYTHON } from '../testing/languages.ts';
import { skipWithout } from '../testing/programs.ts';
import { rgby } from '../testing/rgby.ts';
import { IS_LONG } from './testing/cases.ts';

const classes = IS_LONG && mkdtempSync(join(tmpdir(), 'rgby-'));
afterAll(() => classes && rmSync(classes, { recursive: true }));

/** Throws, with the compiler's words, if the program does not compile. */
function javaCommand(path) {
  if (!existsSync(join(classes, 'Student.class'))) execFileSync('javac', ['-d', classes, path]);
  return ['java', '-cp', classes, 'Student'];
}

describe.runIf(IS_LONG).each([
  ['student.py', 'python3', (path) => [PYTHON, path]],
  ['Student.java', 'javac', javaCommand],
])('%s', (file, tool, commandFor) => {
  const path = join(import.meta.dirname, 'testing/students', file);
  const code = readFileSync(path, 'utf8');
  const singles = MISTAKES.filter(({ id }) => code.includes(id)).map(({ id }) => [id]);
  const cases = [[], ...singles, ['query-order', 'stops-short', 'float32']];
  test.for(cases.map((ids) => [ids]))(
    'with the mistakes [%s], just those are named',
    ([ids], { skip }) => {
      skipWithout(skip, tool);
      const { status, stdout } = rgby(['judge', '--json', '--', ...commandFor(path), ...ids]);
      expect([status, JSON.parse(stdout).mistakes]).toEqual([Math.sign(ids.length), ids]);
    },
  );
});
