import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { writePackage } from '../judge/problem-package/problem-package.ts';
import { builtInTests } from '../judge/test-case.ts';
import { symlinkOrSkip } from '../testing/files.ts';
import { PYTHON } from '../testing/languages.ts';
import { skipWithout } from '../testing/programs.ts';
import { rgby, scratchFolder } from '../testing/rgby.ts';

/** The text of every file under a folder, by its path with forward slashes. */
function filesUnder(folder) {
  const paths = fs.readdirSync(folder, { recursive: true });
  const files = paths.filter((path) => fs.statSync(join(folder, path)).isFile());
  const entry = (path) => [path.replaceAll(sep, '/'), fs.readFileSync(join(folder, path), 'utf8')];
  return Object.fromEntries(files.map(entry));
}

describe('the package', () => {
  let cwd, run, files;
  beforeAll(() => {
    cwd = fs.mkdtempSync(join(tmpdir(), 'rgby-'));
    run = rgby(['tests', 'celllife', '--seed', '7'], { cwd });
    files = filesUnder(join(cwd, 'celllife'));
  });
  afterAll(() => fs.rmSync(cwd, { recursive: true, force: true }));

  function python(path, input) {
    return spawnSync(PYTHON, ['-S', join(cwd, 'celllife', path)], { input, encoding: 'utf8' });
  }

  test('comes with one warning, that it holds a solution', () => {
    expect(run).toMatchObject({ status: 0, stdout: '' });
    expect(run.stderr.match(/warning.*/g)).toEqual([expect.stringContaining('holds a solution')]);
  });

  test('has what the format requires, under names and in text that it allows', () => {
    expect(files['problem.yaml']).toContain('\nvalidator_flags: float_absolute_tolerance 0.001\n');
    expect(files['problem_statement/problem.en.tex']).toContain('\\problemname{Cell Life}');
    expect(files['input_validators/validate.py']).toMatch(/^#!.*python3/);
    expect(files['submissions/accepted/solution.py']).toMatch(/^#!.*python3/);
    for (const [path, text] of Object.entries(files)) {
      for (const name of path.split('/')) expect(name).toMatch(/^[a-z\d][\w.-]*[a-z\d]$/);
      expect(text, path).toMatch(/^[\n -~]*\n$/);
    }
  });

  test('has a statement for DOMjudge with no LaTeX left in it', () => {
    expect(files['problem.txt']).toContain('off by at most 0.001');
    expect(files['problem.txt']).not.toMatch(/[\\${}]/);
  });

  test('states the limits that its tests reach', () => {
    const limits = files['problem.txt'].match(/(?<=(to|most)\s)\d{2,}/g).map(Number);
    expect(limits).toEqual([4000, 1100, 4000, 10000, 51, 1100 ** 2]);
    expect(Object.values(files).join()).not.toContain('MOST_');
  });

  test('has every built-in test once, and two of them as samples', async () => {
    const tests = await builtInTests(createExam(DEFAULT_RULE, 7));
    const expected = tests.flatMap(({ name, input }) => {
      const group = ['lone-cell', 'order'].includes(name) ? 'sample' : 'secret';
      return [
        [`data/${group}/${name}.in`, Buffer.from(input).toString()],
        [`data/${group}/${name}.ans`, expect.any(String)],
      ];
    });
    const data = Object.entries(files).filter(([path]) => path.startsWith('data/'));
    expect(Object.fromEntries(data)).toEqual(Object.fromEntries(expected));
    expect(data.filter(([path]) => path.startsWith('data/sample/'))).toHaveLength(4);
  });

  test('has a solution that gives its answers to the last bit', ({ skip }) => {
    skipWithout(skip, 'python3');
    const values = (text) => text.split(/\s+/).map((word) => (isNaN(word) ? word : Number(word)));
    // The scenes of many cells take Python seconds.
    const isSmall = (path) => path.endsWith('.in') && Number(files[path].split('\n')[1]) <= 20;
    for (const path of Object.keys(files).filter(isSmall)) {
      const { stdout } = python('submissions/accepted/solution.py', files[path]);
      expect(values(stdout), path).toEqual(values(files[path.replace(/in$/, 'ans')]));
    }
  });

  test('has a validator that accepts every input', ({ skip }) => {
    skipWithout(skip, 'python3');
    for (const path of Object.keys(files).filter((path) => path.endsWith('.in'))) {
      const verdict = python('input_validators/validate.py', files[path]);
      expect(verdict, path).toMatchObject({ stderr: '', status: 42 });
    }
  });

  test.for([
    ['an empty file', '', 1],
    ['a width that is not whole', '9.5 9\n1\n1 1 0.5 2 r\n1\n1 0\n', 1],
    ['a spare zero', '9 9\n1\n1 1 0.50 2 r\n1\n1 0\n', 3],
    ['a cell across a wall', '9 9\n1\n1 8.6 0.5 2 r\n1\n1 0\n', 3],
    ['cells that overlap', '9 9\n2\n1 1 0.5 2 r\n1.9 1 0.5 2 g\n1\n1 0\n', 4],
    ['an id out of range', '9 9\n1\n1 1 0.5 2 r\n1\n1 1\n', 5],
    ['a time beyond the tests', '9 9\n1\n1 1 0.5 2 r\n1\n52 0\n', 5],
    ['more queries than the tests have', '9 9\n1\n1 1 0.5 2 r\n10001\n', 4],
    ['more work than the tests have', `9 9\n41\n${'1 1 0 2 r\n'.repeat(41)}1\n50 0\n`, 45],
    ['text after the last query', '9 9\n1\n1 1 0.5 2 r\n1\n1 0\n\n', 5],
  ])('has a validator that refuses %s', ([, input, line], { skip }) => {
    skipWithout(skip, 'python3');
    const verdict = python('input_validators/validate.py', input);
    expect(verdict).toMatchObject({ status: 43, stderr: expect.stringContaining(`line ${line}:`) });
  });

  function copyNamed(name) {
    const folder = join(scratchFolder(), name);
    fs.cpSync(join(cwd, 'celllife'), folder, { recursive: true });
    return folder;
  }

  test('keeps its seed and uuid when it is written again', () => {
    const folder = copyNamed('again');
    expect(rgby(['tests', folder]).stderr).toContain('from seed 7 ');
    expect(filesUnder(folder)).toEqual(files);
    expect(files['problem.yaml']).toMatch(/^uuid: [\da-f-]{36}$/m);
  });

  test('takes other data from another seed and rule, and says which edits it keeps', () => {
    const folder = copyNamed('Cell-Life');
    fs.writeFileSync(join(folder, 'problem.yaml'), 'name: Lab 3\n');
    const { status, stderr } = rgby(['tests', folder, '--seed', '0', '--rule', '4-61-2-23']);
    expect(status).toBe(0);
    expect(stderr.match(/kept your .*/g)).toEqual([expect.stringContaining('problem.yaml')]);
    expect(stderr).toContain('rename "Cell-Life"');
    expect(stderr).toContain('students have');
    const after = filesUnder(folder);
    expect(after['rgby-settings.yaml']).toContain('seed: 0\nrule: 4-61-2-23\n');
    expect(after['problem.yaml']).toBe('name: Lab 3\n');
    for (const path of ['problem.txt', 'submissions/accepted/solution.py']) {
      expect(after[path], path).toMatch(/\b61\b[^]*\b23\b/);
    }
    expect(
      Object.keys(files).some((path) => path.endsWith('.in') && after[path] !== files[path]),
    ).toBe(true);
  });
});

test('a package that records no seed gets a secret one, and keeps its rule', () => {
  const folder = scratchFolder({
    'submissions/accepted/solution.py': 'PREVIOUS_UNDER = 2, 60, 1, 20',
  });
  expect(rgby(['tests', folder]).stderr).toContain('recorded no seed');
  expect(filesUnder(folder)['rgby-settings.yaml']).toMatch(/^seed: [1-9]\d*\nrule: 2-60-1-20\n/);
});

test('settings that cannot be read are refused, and nothing is written', () => {
  const files = { 'rgby-settings.yaml': 'seed: seven\n' };
  const folder = scratchFolder(files);
  expect(rgby(['tests', folder])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Fix it'),
  });
  expect(filesUnder(folder)).toEqual(files);
});

describe('writing over an earlier package', () => {
  const pair = (name, text) => ({
    [`data/secret/${name}.in`]: text,
    [`data/secret/${name}.ans`]: text,
  });
  const write = (folder, files) => writePackage(folder, new Map(Object.entries(files)));
  const listed = (files) => ({ ...files, 'rgby-files.sha256': expect.any(String) });

  test("removes a test that is no longer wanted, and not the teacher's own", async () => {
    const folder = scratchFolder();
    await write(folder, { ...pair('one', 'old'), ...pair('stale', 'old') });
    fs.writeFileSync(join(folder, 'data/secret/mine.in'), 'old');
    expect(await write(folder, pair('one', 'new'))).toEqual([]);
    expect(filesUnder(folder)).toEqual(
      listed({ ...pair('one', 'new'), 'data/secret/mine.in': 'old' }),
    );
  });

  test('keeps both files of a test until the edit to one is gone', async () => {
    const folder = scratchFolder();
    await write(folder, pair('one', 'old'));
    fs.writeFileSync(join(folder, 'data/secret/one.ans'), 'edited');
    expect(await write(folder, pair('one', 'new'))).toHaveLength(2);
    expect(filesUnder(folder)).toEqual(
      listed({ ...pair('one', 'old'), 'data/secret/one.ans': 'edited' }),
    );
    fs.rmSync(join(folder, 'data/secret/one.ans'));
    expect(await write(folder, pair('one', 'new'))).toEqual([]);
    expect(filesUnder(folder)).toEqual(listed(pair('one', 'new')));
  });

  test('keeps a file that was there first, and does not write through a link', async ({ skip }) => {
    const folder = scratchFolder({ first: 'mine' });
    symlinkOrSkip('absent', join(folder, 'link'), skip);
    expect(await write(folder, { first: 'new', link: 'new' })).toEqual(['first', 'link']);
    expect(fs.readFileSync(join(folder, 'first'), 'utf8')).toBe('mine');
    expect(fs.existsSync(join(folder, 'absent'))).toBe(false);
  });

  test('does not take the files of a run that failed half way for edits', async () => {
    const folder = scratchFolder();
    await write(folder, pair('one', 'old'));
    const failing = { 'data/secret/one.in': 'half', 'data/secret/one.in/below': '' };
    fs.rmSync(join(folder, 'data/secret/one.in'));
    await expect(write(folder, { ...failing, 'data/secret/one.ans': 'half' })).rejects.toThrow(
      'cannot write',
    );
    expect(await write(folder, pair('one', 'new'))).toEqual([]);
    expect(filesUnder(folder)).toEqual(listed(pair('one', 'new')));
  });
});

test('a file in the place of the folder is refused', () => {
  const cwd = scratchFolder({ notes: 'mine' });
  const run = rgby(['tests', 'notes'], { cwd });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('notes: it is a file') });
  expect(filesUnder(cwd)).toEqual({ notes: 'mine' });
});
