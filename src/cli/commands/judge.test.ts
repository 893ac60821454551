import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { IS_WINDOWS } from '../testing/files.ts';
import { PAIR, PAIR_ANSWERS, PAIR_TEST } from '../testing/pair.ts';
import { skipWithoutSandbox } from '../testing/programs.ts';
import { rgby, scratchFolder, startRgby } from '../testing/rgby.ts';

const STUDENT = join(import.meta.dirname, '../judge/testing/students/student.js');
const PRINT_ANSWERS = `console.log(${JSON.stringify(PAIR_ANSWERS)});`;

const judging = (code, options = []) => [
  ...['judge', '--tests', 'tests', ...options],
  ...['--', process.execPath, '-e', code],
];

function judge(code, options) {
  const cwd = scratchFolder(PAIR_TEST);
  return { cwd, ...rgby(judging(code, options), { cwd }) };
}

test('an unknown mistake is shown beside the right answer, and its scene is kept', () => {
  const cwd = scratchFolder(PAIR_TEST);
  const command = ['--', process.execPath, STUDENT, 'ignores-unsorted'];
  const { status, stdout } = rgby(['judge', '--tests', 'tests', '--out', 'found', ...command], {
    cwd,
  });
  expect(status).toBe(1);
  expect(stdout).toContain('== Time and order ==\nIn order: An answer is wrong, and no known');
  expect(stdout).toMatch(/ 0.21 +3 +1 +[\d. ]+r +[\d. ]+r +wrong\n/);
  expect(rgby(['run', 'found/unexplained.txt'], { cwd })).toMatchObject({ status: 0, stderr: '' });
});

test("--out replaces the scenes of an earlier run, and no file of the user's", () => {
  const cwd = scratchFolder({ ...PAIR_TEST, 'found/bad-output.txt': 'mine' });
  const scenesAfter = (code) => {
    rgby(judging(code, ['--out', 'found']), { cwd });
    return readdirSync(join(cwd, 'found')).filter((name) => name.endsWith('.txt'));
  };
  expect(scenesAfter('')).toEqual(['bad-output-2.txt', 'bad-output.txt']);
  expect(scenesAfter(PRINT_ANSWERS)).toEqual(['bad-output.txt']);
  expect(readFileSync(join(cwd, 'found/bad-output.txt'), 'utf8')).toBe('mine');
});

test('--sandbox gives the program a copy of the folder, without the tests', ({ skip }) => {
  skipWithoutSandbox(skip);
  const script = `test ! -e tests && touch made && printf '${PAIR_ANSWERS}'`;
  const cwd = scratchFolder({ ...PAIR_TEST, script });
  const { status } = rgby(['judge', '--sandbox', '--tests', 'tests', '--', 'sh', 'script'], {
    cwd,
  });
  expect([status, readdirSync(cwd)]).toEqual([0, ['script', 'tests']]);
});

test('tests that were made under another rule are said to be, and no mistake is named', () => {
  const cwd = scratchFolder({
    'tests/a.in': '9 9\n2\n2 2 0.5 3 r\n4 2 0.5 3 r\n1\n0.07 0\n',
    'tests/a.ans': '2 2.0666667 g\n',
  });
  const command = ['--', process.execPath, STUDENT];
  const { stdout, stderr } = rgby(['judge', '--tests', 'tests', ...command], { cwd });
  for (const text of [stdout, stderr]) expect(text).toContain('Under the rule 3-70-1-10, 1 of');
  expect(stdout).toMatch(/r +2.0 2.0666667 g +wrong\n$/);
});

test('a crash fails even after right answers, and shows the cause among its standard error, as text', () => {
  const noise = String.raw`for (let i = 0; i < 99; i++) console.error('log', i);
    console.error('StackOverflowError\n' + 'at split\n'.repeat(1024) + '\x1b[31mlast \x07');`;
  const { status, stdout } = judge(`${PRINT_ANSWERS} ${noise} process.exitCode = 3`);
  expect(status).toBe(1);
  expect(stdout).toContain('The program ended with exit status 3.');
  expect(stdout).toMatch(/log 0\n[^]*StackOverflowError\n +at split\n +last \ufffd\n$/);
  expect(stdout.length).toBeLessThan(1000);
});

test('endless output is a verdict', () => {
  const flood = `const more = () => process.stdout.write('x'.repeat(1e6), more); more()`;
  const { status, stdout } = judge(flood, ['--json']);
  expect([status, JSON.parse(stdout).tests]).toEqual([
    1,
    [{ name: 'pair', verdict: 'endless-output' }],
  ]);
});

test("the command's words reach the program as they are", () => {
  const cwd = scratchFolder(PAIR_TEST);
  const words = ['$(touch made)', '*', '--json', '--version'];
  const code = `if (process.argv.slice(1).join() === '${words}') ${PRINT_ANSWERS}`;
  const { status, stdout } = rgby([...judging(code), '--', ...words], { cwd });
  expect([status, stdout]).toEqual([0, 'Passed 1 of 1 test, with a tolerance of 0.001.\n']);
  expect(existsSync(join(cwd, 'made'))).toBe(false);
});

describe.skipIf(IS_WINDOWS)('the program and its children are ended', () => {
  /** Starts a child that holds the output open, and on Linux one outside the process group. */
  const FAMILY = `
    const start = (detached) => require('child_process').spawn(
      process.execPath, ['-e', 'setTimeout(() => {}, 50000)'], { detached, stdio: 'inherit' });
    const children = [start(false), start(process.platform === 'linux')];
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
    require('fs').writeFileSync('draft', [process, ...children].map(({ pid }) => pid).join());
    require('fs').renameSync('draft', 'pids');`;

  function isAlive(pid) {
    try {
      process.kill(pid, 0);
      // Where nothing collects orphans, a killed one stays in the list.
      return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`));
    } catch {
      return false;
    }
  }

  function expectAllEnded(cwd) {
    const pids = readFileSync(join(cwd, 'pids'), 'utf8').split(',').map(Number);
    expect(pids).toHaveLength(3);
    return expect.poll(() => pids.filter(isAlive), { timeout: 10_000 }).toEqual([]);
  }

  test('when it exits', async () => {
    const { cwd, status } = judge(`${FAMILY} ${PRINT_ANSWERS} process.exit()`);
    expect(status).toBe(0);
    await expectAllEnded(cwd);
  });

  test('when its time is up', async () => {
    const { cwd, stdout } = judge(`${FAMILY} console.error('stuck')`, ['--time-limit', '2']);
    expect(stdout).toMatch(/was still running after 2 s[^]*stuck/);
    await expectAllEnded(cwd);
  });

  test.each(['SIGINT', 'SIGTERM'])('on %s', async (signal) => {
    const cwd = scratchFolder(PAIR_TEST);
    const { child, ended } = startRgby(judging(FAMILY), { cwd });
    await expect.poll(() => existsSync(join(cwd, 'pids')), { timeout: 20_000 }).toBe(true);
    child.kill(signal);
    expect((await ended).signal).toBe(signal);
    await expectAllEnded(cwd);
  });
});

test.each([
  ['no such program', PAIR_TEST, ['--', 'no-such-program'], 'cannot start "no-such-program"'],
  ['a command in quotes', PAIR_TEST, ['--', 'node main.js'], 'as separate words'],
  ['no tests', { 'tests/notes.txt': '' }, ['--', 'x'], 'tests holds no tests'],
  ['no answers', { 'tests/a.in': PAIR }, ['--', 'x'], 'a.in has no answers beside it'],
  ['too few answers', { ...PAIR_TEST, 'tests/pair.ans': '1 1 r' }, ['--', 'x'], 'has 3 queries'],
  ['a bad scene', { ...PAIR_TEST, 'tests/pair.in': '9 9\n1\n1 1 x' }, ['--', 'x'], 'in, line 3'],
  ['a bad limit', PAIR_TEST, ['--time-limit', '0', '--', 'x'], 'Expected a number of seconds'],
  ['an unknown encoding', PAIR_TEST, ['--encoding', 'ansi', '--', 'x'], 'name of an encoding'],
  ['an unknown id', PAIR_TEST, ['--allow', 'graze', '--', 'x'], '"graze" is no mistake'],
  ['an id without a model', PAIR_TEST, ['--allow', 'stale-index', '--', 'x'], 'leave out --tests'],
  ['a dead rule', PAIR_TEST, ['--rule', '3-100-1-0', '--', 'x'], 'no colour ever changes'],
  ['a file for --out', PAIR_TEST, ['--out', 'tests/pair.in', '--', 'x'], 'it is not a folder'],
])('%s is refused', (_, files, words, message) => {
  const run = rgby(['judge', '--tests', 'tests', ...words], { cwd: scratchFolder(files) });
  expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('the help says whose rights the program has', () => {
  expect(rgby(['judge', '--help']).stdout).toContain('with your own rights');
});
