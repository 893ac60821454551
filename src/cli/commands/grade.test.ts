import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { IS_WINDOWS } from '../testing/files.ts';
import { PAIR_TEST } from '../testing/pair.ts';
import { rgby, scratchFolder, startRgby } from '../testing/rgby.ts';

const STUDENT = pathToFileURL(join(import.meta.dirname, '../judge/testing/students/student.js'));
const GRADING = ['grade', 'class', '--out', 'marked', '--tests', 'tests'];
const COMMAND = ['--', process.execPath, 'main.mjs'];

/** A submission that notes each of its runs, and waits while its class has a file named `hold`. */
const submission = (ids = [], isHeld = false) => `
  import * as fs from 'node:fs';
  import { answer } from '${STUDENT}';
  fs.appendFileSync('runs', '.');
  if (${isHeld} && fs.existsSync('../hold')) setTimeout(() => {}, 50000);
  else console.log(answer(fs.readFileSync(0, 'utf8'), ${JSON.stringify(ids)}));`;

function classFolder(submissions) {
  const files = Object.entries(submissions).map(([name, code]) => [`class/${name}/main.mjs`, code]);
  const cwd = scratchFolder({ ...PAIR_TEST, ...Object.fromEntries(files) });
  const read = (path) => readFileSync(join(cwd, path), 'utf8');
  const marks = () => read('marked/marks.csv').replace(/,[\d.]+(?=,\d+$)/gm, '');
  return { cwd, read, marks };
}

test('each submission gets a row and a page, whatever the others do', () => {
  const { cwd, read, marks } = classFolder({
    'team 10': submission(),
    'team 9': submission(['query-order']),
    '=1+1': 'throw new Error("no such tree")',
    '组, 甲': submission(),
    '007': submission(),
    '.git': '',
  });
  expect(rgby([...GRADING, ...COMMAND], { cwd }).status).toBe(0);
  expect(marks()).toBe(`name,passed,total,mistakes,time,score
'=1+1,0,1,,0
"007",1,1,,100
team 9,0,1,query-order,0
team 10,1,1,,100
"组, 甲",1,1,,100
`);
  expect(readdirSync(join(cwd, 'marked/feedback'))).toHaveLength(5);
  expect(read('marked/feedback/=1+1.txt')).toContain('no such tree');
  expect(read('marked/feedback/team 9.txt')).toContain('query-order: Your answers are printed');
  expect(existsSync(join(cwd, 'marked/scenes/team 9/query-order.txt'))).toBe(true);
});

test('an interrupted run goes on where it stopped, and marks anew only what has changed', async () => {
  const { cwd, read, marks } = classFolder({
    a: submission([], true),
    b: submission(['query-order']),
  });
  const runs = () => ['a', 'b'].map((name) => read(`class/${name}/runs`).length);
  writeFileSync(join(cwd, 'class/hold'), '');
  const { child, ended, firstLine } = startRgby([...GRADING, ...COMMAND], { cwd });
  // The second is marked while the first still runs.
  expect(await firstLine('stdout')).toBe('1/2 b: passed 0 of 1 (query-order)');
  await expect.poll(() => existsSync(join(cwd, 'class/a/runs')), { timeout: 20_000 }).toBe(true);
  child.kill('SIGINT');
  await ended;
  rmSync(join(cwd, 'class/hold'));

  expect(rgby([...GRADING, ...COMMAND], { cwd }).stderr).toContain('1 of 2 marks are kept');
  expect(marks()).toContain('a,1,1,,100\nb,0,1,query-order,0\n');
  const [, examined] = runs();
  expect(runs()).toEqual([2, examined]);

  writeFileSync(join(cwd, 'class/b/main.mjs'), submission());
  rgby([...GRADING, ...COMMAND], { cwd });
  expect(runs()).toEqual([2, examined + 1]);
  expect(marks()).toContain('b,1,1,,100\n');
  expect(readdirSync(join(cwd, 'marked/scenes/b'))).toEqual([]);
  rgby([...GRADING, '--tolerance', '5%', ...COMMAND], { cwd });
  expect(runs()).toEqual([3, examined + 2]);
});

test('a command that starts nowhere is refused, and the earlier marks stay', () => {
  const { cwd, read, marks } = classFolder({ a: submission() });
  rgby([...GRADING, ...COMMAND], { cwd });
  const { status, stderr } = rgby([...GRADING, '--', 'no-such-program'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('in every folder, cannot start')]);
  expect(marks()).toContain('a,1,1,');
  expect(read('marked/feedback/a.txt')).toContain('Passed 1 of 1');
});

test.skipIf(IS_WINDOWS)('a submission without its program gets no marks, and is told why', () => {
  const { cwd, read, marks } = classFolder({ a: '', b: submission() });
  symlinkSync(process.execPath, join(cwd, 'class/b/run'));
  expect(rgby([...GRADING, '--', './run', 'main.mjs'], { cwd }).status).toBe(0);
  expect(marks()).toContain('a,0,1,,0\nb,1,1,,100\n');
  expect(read('marked/feedback/a.txt')).toContain('cannot start "./run"');
});

test.each([
  ['a folder without submissions', ['tests', '--out', 'marked'], 'tests has no sub-folders'],
  ['the same folder for the marks', ['class', '--out', './class'], 'must be another folder'],
])('%s is refused', (_, words, message) => {
  const { cwd } = classFolder({ a: submission() });
  const run = rgby(['grade', ...words, '--tests', 'tests', '--', 'no-such-program'], { cwd });
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});
