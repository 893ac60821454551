import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { IS_WINDOWS, contentsOf, openForTest, symlinkOrSkip } from '../testing/files.ts';
import { PAIR, PAIR_ANSWERS, pairAsking } from '../testing/pair.ts';
import { rgby, scratchFolder, startRgby } from '../testing/rgby.ts';
import { onTerminal } from '../testing/terminal.ts';
import { writeOutput } from './output.ts';

const MANY_ANSWERS = pairAsking(Array(300_000).fill('1 0'));
const WITH_A_WARNING = `${PAIR}a remark`;
const NO_SIGNALS = 'on Windows, one program cannot send Ctrl-C to another';

test.each([
  [['run', 'absent.txt'], 'cannot read absent.txt: there is no such file'],
  [['run', '.'], 'it is a folder'],
  [['run', '--threads', '0'], 'from 1 to 64'],
  [['run', '--out', 'absent/answers.txt'], 'cannot write absent/answers.txt'],
  [['rnu'], 'Did you mean run?'],
])('%j is a mistake: status 2 and no stack trace', (words, message) => {
  const run = rgby(words, { cwd: scratchFolder() });
  expect(run).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(run.stderr).not.toMatch(/^\s+at /m);
});

test('a file over the limit is refused by its size', () => {
  const cwd = scratchFolder({ 'huge.txt': '' });
  fs.truncateSync(join(cwd, 'huge.txt'), 2 ** 30 + 1);
  expect(rgby(['run', 'huge.txt'], { cwd }).stderr).toContain('huge.txt is too large');
});

test('a closed pipe ends the run quietly', async () => {
  const { child, ended, firstLine } = startRgby(['run'], { input: MANY_ANSWERS });
  await firstLine('stdout');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

describe('a warning that cannot be shown costs no answers', () => {
  function expectAnswersWith(stderr) {
    const run = rgby(['run'], { input: WITH_A_WARNING, stdio: ['pipe', 'pipe', stderr] });
    expect(run).toMatchObject({ status: 0, stdout: PAIR_ANSWERS });
    expect(rgby(['run', 'absent.txt'], { stdio: ['pipe', 'pipe', stderr] }).status).toBe(2);
  }

  test('when standard error is full', ({ skip }) => {
    skip(!fs.existsSync('/dev/full'), 'this system has no /dev/full');
    expectAnswersWith(openForTest('/dev/full', 'w'));
  });

  test('when it is not open for writing', () => {
    expectAnswersWith(openForTest(join(scratchFolder({ log: '' }), 'log'), 'r'));
  });

  test('when its reader has gone', async () => {
    const { child, ended } = startRgby(['run'], { input: WITH_A_WARNING });
    child.stderr.destroy();
    expect(await ended).toMatchObject({ status: 0, stdout: PAIR_ANSWERS });
  });
});

describe('--out', () => {
  test('replaces the file that a link points to, and leaves nothing else', ({ skip }) => {
    const cwd = scratchFolder({ real: 'old' });
    symlinkOrSkip('real', join(cwd, 'link'), skip);
    expect(rgby(['run', '--out', 'link'], { cwd, input: PAIR }).stdout).toBe('');
    expect(contentsOf(cwd)).toEqual({ link: PAIR_ANSWERS, real: PAIR_ANSWERS });
  });

  test('follows a link to a file that is not there yet', ({ skip }) => {
    const cwd = scratchFolder();
    symlinkOrSkip('real', join(cwd, 'link'), skip);
    rgby(['run', '--out', 'link'], { cwd, input: PAIR });
    expect(contentsOf(cwd)).toEqual({ link: PAIR_ANSWERS, real: PAIR_ANSWERS });
  });

  test("keeps the old file's permissions", () => {
    const cwd = scratchFolder({ out: 'old' });
    fs.chmodSync(join(cwd, 'out'), 0o666);
    rgby(['run', '--out', 'out'], { cwd, input: PAIR });
    expect(fs.statSync(join(cwd, 'out')).mode & 0o777).toBe(0o666);
  });

  test('adds to a file that standard output is adding to', () => {
    const cwd = scratchFolder({ log: 'old\n' });
    const stdio = ['pipe', openForTest(join(cwd, 'log'), 'a'), 'ignore'];
    rgby(['run', '--out', IS_WINDOWS ? 'log' : '/dev/stdout'], { cwd, input: PAIR, stdio });
    expect(contentsOf(cwd)).toEqual({ log: `old\n${PAIR_ANSWERS}` });
  });

  test('keeps the old file when writing fails half way', async () => {
    const folder = scratchFolder({ out: 'old' });
    function* failing() {
      yield 'new';
      throw new Error('half way');
    }
    await expect(writeOutput(failing(), join(folder, 'out'))).rejects.toThrow('half way');
    expect(contentsOf(folder)).toEqual({ out: 'old' });
  });

  test('to the null device leaves no file', () => {
    const cwd = scratchFolder();
    const run = rgby(['run', '--out', IS_WINDOWS ? 'NUL' : '/dev/null'], { cwd, input: PAIR });
    expect([run, fs.readdirSync(cwd)]).toEqual([{ status: 0, stdout: '', stderr: '' }, []]);
  });

  test('keeps finished results that cannot take their place, and says where', async () => {
    const folder = scratchFolder({ 'out-2.txt': 'another' });
    const [out, spare] = [join(folder, 'out.txt'), join(folder, 'out-3.txt')];
    function* overtaken() {
      yield 'new';
      fs.mkdirSync(out);
    }
    await expect(writeOutput(overtaken(), out)).rejects.toThrow(`The results are in ${spare}`);
    fs.rmdirSync(out);
    expect(contentsOf(folder)).toEqual({ 'out-2.txt': 'another', 'out-3.txt': 'new' });
  });

  test('onto a file that another program has open loses nothing', ({ skip }) => {
    skip(!IS_WINDOWS, 'only Windows refuses to replace an open file');
    const cwd = scratchFolder({ 'out.txt': 'old' });
    openForTest(join(cwd, 'out.txt'), 'r');
    const run = rgby(['run', '--out', 'out.txt'], { cwd, input: PAIR });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/open.*out-2\.txt/) });
    expect(contentsOf(cwd)).toEqual({ 'out.txt': 'old', 'out-2.txt': PAIR_ANSWERS });
  });

  test('Ctrl-C stops synchronous work, and keeps the old file', async ({ skip }) => {
    skip(IS_WINDOWS, NO_SIGNALS);
    const cwd = scratchFolder({ out: 'old' });
    const input = `${pairAsking(['1e6 0'])}a remark, whose warning shows that the run has begun`;
    const { child, ended, firstLine } = startRgby(['run', '--realtime', '--out', 'out'], {
      cwd,
      input,
    });
    await firstLine('stderr');
    child.kill('SIGINT');
    expect((await ended).signal).toBe('SIGINT');
    expect(contentsOf(cwd)).toEqual({ out: 'old' });
  });

  test('Ctrl-C during the writing removes the draft', async ({ skip }) => {
    skip(IS_WINDOWS, NO_SIGNALS);
    const cwd = scratchFolder({ out: 'old' });
    const input = pairAsking(Array(2_000_000).fill('1 0'));
    const { child, ended } = startRgby(['run', '--out', 'out'], { cwd, input });
    const watcher = fs.watch(cwd).once('change', () => child.kill('SIGINT'));
    const { signal } = await ended;
    watcher.close();
    expect([signal, contentsOf(cwd)]).toEqual(['SIGINT', { out: 'old' }]);
  });
});

test('long work shows progress on a terminal, and takes it away, but not in a pipe', async ({
  skip,
}) => {
  const cwd = scratchFolder({ scene: pairAsking(['1.4 1']) });
  const piped = startRgby(['run', 'scene', '--realtime'], { cwd });
  const stdout = onTerminal('run scene --realtime', cwd, skip);
  expect(stdout).toMatch(/Running \[#*-*\] \d+%, about \d+ s left/);
  expect(stdout.split('\r\x1b[K').at(-1)).toContain('5.0 1.5 r');
  expect(await piped.ended).toMatchObject({ stdout: '5.0 1.5 r\n', stderr: '' });
});

test('a run of hours says so in a pipe', async () => {
  const loom = rgby(['generate', 'loom', '--cells', '20000', '--seed', '1']).stdout;
  const { firstLine } = startRgby(['run'], { input: `${loom}1\n1000000 0\n` });
  expect(await firstLine('stderr')).toMatch(
    /^rgby: this is a long run: at this rate, about \d+ \w+ more, unless the world freezes/,
  );
});
