import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { PAIR, PAIR_ANSWERS, pairAsking } from '../testing/pair.ts';
import { RGBY, rgby, scratchFolder, startRgby } from '../testing/rgby.ts';

test.each(['kd', 'quad', 'brute'])('answers come in the order of the queries, by %s', (index) => {
  const run = rgby(['run', '--index', index], { input: PAIR });
  expect(run).toEqual({ status: 0, stdout: PAIR_ANSWERS, stderr: '' });
});

test('a bad file gets its name, the line and the cause, and no answers', () => {
  const cwd = scratchFolder({ 'bad.txt': PAIR.replace('2 1\n', '2 7\n') });
  const stderr = "rgby: bad.txt, line 8: expected a cell's id from 0 to 1, found 7\n";
  expect(rgby(['run', 'bad.txt'], { cwd })).toEqual({ status: 2, stdout: '', stderr });
});

test('misplaced cells get one warning, and run as given', () => {
  const input = '10 2\n3\n1 1 0.5 0 r\n1.5 1 0.5 0 r\n11 1 0.5 0 b\n1\n0 2\n';
  const { status, stdout, stderr } = rgby(['run'], { input });
  expect([status, stdout]).toEqual([0, '11.0 1.0 b\n']);
  expect(stderr).toMatch(/^rgby: warning: .*overlap \(cell 0 with 1\).*wall \(cell 2\).*\n$/);
});

test('a scene without queries gets a note on how to ask some', () => {
  const run = rgby(['run'], { input: '10 2\n0\n' });
  expect(run).toEqual({ status: 0, stdout: '', stderr: expect.stringContaining('"time id"') });
});

test('--realtime keeps to 15 ticks/s, even where the world is frozen', () => {
  const input = '2 2\n1\n1 1 1 0 r\n1\n0.4 0\n';
  const { stderr } = rgby(['run', '--realtime', '--show-rate', '--threads', '2'], { input });
  const [, rate] = /6 ticks at ([\d.]+) ticks\/s on 2 threads/.exec(stderr);
  expect(Number(rate)).toBeLessThanOrEqual(15);
});

describe('--show-rate tells who did the work', () => {
  const scene = () => rgby(['generate', 'loom', '--cells', '20000']).stdout;
  const asking = () => `${scene().split('\n', 20_002).join('\n')}\n1\n20 0\n`;
  const tasksOfHelpers = (stderr) => Number(/helper threads ran (\d+) of/.exec(stderr)[1]);

  test('on 2 threads, a helper ran tasks', () => {
    const { stderr } = rgby(['run', '--show-rate', '--threads', '2'], { input: asking() });
    expect(stderr).toMatch(/300 ticks at .* on 2 threads\n$/);
    expect(tasksOfHelpers(stderr)).toBeGreaterThan(0);
  });

  test('of 32 threads, only those start that a scene has work for', () => {
    const run = (input) => rgby(['run', '--show-rate', '--threads', '32'], { input }).stderr;
    expect(run(PAIR)).toMatch(/ on 2 threads\n$/);
    const fourLeaves = rgby(['generate', 'random', '--cells', '32']).stdout;
    expect(run(fourLeaves)).toMatch(/ on 4 threads\n$/);
  });

  test.each([[['--threads', '2']], [[]]])(
    'with %j and helpers that cannot start, it warns, says 1 thread, and answers the same',
    async (flags) => {
      const folder = scratchFolder();
      cpSync(dirname(RGBY), folder, { recursive: true });
      writeFileSync(join(folder, 'helper.js'), 'throw new Error("Broken")');
      const input = asking();
      const script = join(folder, 'rgby.js');
      const run = await startRgby(['run', '--show-rate', ...flags], { script, input }).ended;
      expect(run).toMatchObject({ status: 0, stdout: rgby(['run'], { input }).stdout });
      expect(run.stderr).toContain('on 1 thread\n');
      if (flags.length === 0 && availableParallelism() === 1) return;
      expect(run.stderr).toContain('warning: A helper thread did not start');
      expect(tasksOfHelpers(run.stderr)).toBe(0);
    },
  );
});

describe("the course's official answers", () => {
  const folder = fileURLToPath(new URL('../../../../shared/course/', import.meta.url));
  const rowsOf = (text) => text.match(/\S+\s+\S+\s+[rgby]/g).map((row) => row.split(/\s+/));

  test.for([1, 2, 3])('all match, with --threads %i', (threads, { skip }) => {
    skip(!existsSync(folder), "the course's files are not in ../shared/course");
    let total = 0;
    for (const sample of [1, 2, 3, 4, 5]) {
      const run = rgby(['run', `${folder}sample${sample}.txt`, '--threads', String(threads)]);
      const actual = rowsOf(run.stdout);
      const expected = rowsOf(readFileSync(`${folder}sample${sample}_out.txt`, 'utf8'));
      const isRight = ([x, y, colour], row) =>
        colour === actual[row][2] &&
        Math.abs(x - actual[row][0]) <= 1e-9 &&
        Math.abs(y - actual[row][1]) <= 1e-9;
      expect(actual.length).toBe(expected.length);
      expect(expected.filter((row, at) => !isRight(row, at))).toEqual([]);
      total += expected.length;
    }
    expect(total).toBe(94_543);
  });
});

test('a query at the last allowed time is answered in a world that has frozen', () => {
  expect(rgby(['run'], { input: pairAsking(['1e6 0']) }).stdout).toBe('4.0 1.5 y\n');
});
