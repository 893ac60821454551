import { describe, expect, test } from 'vitest';
import { PAIR, PAIR_ANSWERS } from '#cli/testing/pair.ts';
import { rgby as command } from '#cli/testing/rgby.ts';
import * as rgby from '../index.ts';

const { InputError, World } = rgby;
const pair = () => rgby.readScene(PAIR).scene;
const BLUE = { x: 8, y: 1, radius: 0.5, range: 0, colour: 'blue' };

test('a scene is plain data, which is written back as it was read', () => {
  expect(pair().cells[0]).toEqual({ x: 1, y: 1.5, radius: 0.5, range: 5, colour: 'yellow' });
  expect(pair().queries[2]).toEqual({ seconds: 2, id: 1 });
  expect(rgby.writeScene(structuredClone(pair()))).toBe(PAIR);
});

test('reading warns of misplaced cells', () => {
  expect(rgby.readScene('1 1 1 5 5 1 0 r').warnings).toEqual([expect.stringContaining('wall')]);
});

test.each([
  ['loom', { cells: 2100, seed: 5 }, '--cells 2100 --seed 5'],
  ['random', undefined, '--seed 1'],
])('a generated %s is the one that the command writes', (pattern, options, words) => {
  const { stdout } = command(['generate', pattern, ...words.split(' ')]);
  expect(rgby.writeScene(rgby.generateScene(pattern, options))).toBe(stdout);
});

test('queries are answered, written, read and compared', () => {
  const answers = rgby.answerQueries(pair());
  expect(rgby.writeAnswers(answers)).toBe(PAIR_ANSWERS);
  const spoilt = rgby.readAnswers(PAIR_ANSWERS.replace('1.0', 'NaN'));
  expect(spoilt).toEqual([answers[0], null, answers[2]]);
  expect(rgby.compareAnswers(spoilt, answers)).toEqual({ total: 3, wrong: 1, wrongIndexes: [1] });
});

describe('a world', () => {
  test('steps as the queries do', () => {
    const world = new World(pair());
    world.step();
    expect(world.cell(0).x).toBe(1 + 1 / 15);
    world.step(99);
    expect([world.tick, world.cell(0).x]).toEqual([100, 4]);
  });

  test('is edited, and never gives an id out twice', () => {
    const world = new World(pair());
    world.remove(1);
    expect(world.add(BLUE)).toBe(2);
    world.update(0, { colour: 'green', x: 1.1 });
    expect([world.ids(), world.count, world.cell(1)]).toEqual([[0, 2], 2, undefined]);
    expect(world.toScene().cells).toEqual([{ ...pair().cells[0], colour: 'green', x: 1.1 }, BLUE]);
  });

  test('follows a changed rule', () => {
    const world = new World(pair(), { rule: { previousAtLeast: 0 } });
    world.step();
    expect(world.cell(0).colour).toBe('blue');
    world.rule = { ...world.rule, previousAtLeast: 1 };
    world.step();
    expect(world.cell(0).colour).toBe('blue');
  });

  test.each([
    ['overlap cell 1', (world) => world.add({ ...BLUE, x: 5.5 })],
    ['cross the wall', (world) => world.update(0, { radius: 0.6 })],
    ['changes.color', (world) => world.update(0, { color: 'red' })],
    ['cell.x', (world) => world.add({ ...BLUE, x: NaN })],
    ['no cell 5', (world) => world.remove(5)],
    ['ticks', (world) => world.step(-1)],
    ['id', (world) => world.cell(0.5)],
    ['rule.ownOverPercent', (world) => (world.rule = { ...world.rule, ownOverPercent: 101 })],
  ])('refuses with "%s", and is unchanged', (message, edit) => {
    const world = new World(pair());
    expect(() => edit(world)).toThrow(InputError);
    expect(() => edit(world)).toThrow(message);
    expect([world.tick, world.toScene().cells]).toEqual([0, pair().cells]);
  });
});

test.each([
  ['text', () => rgby.readScene(42)],
  ['a.txt, line 1', () => rgby.readScene('1 2 r', { name: 'a.txt' })],
  ['scene', () => new World(null)],
  ['scene.width', () => new World({ ...pair(), width: 0 })],
  [
    'scene.cells[0].colour',
    () => rgby.writeScene({ ...pair(), cells: [{ ...BLUE, colour: 'b' }] }),
  ],
  [
    'scene.queries[0].id',
    () => rgby.answerQueries({ ...pair(), queries: [{ seconds: 0, id: 2 }] }),
  ],
  ['expected[0]', () => rgby.compareAnswers([null], [null])],
  ['no answers', () => rgby.compareAnswers([], [])],
  ['tolerance', () => rgby.compareAnswers([BLUE], [BLUE], 0.05)],
])('a wrong argument is named: %s', (message, call) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});

test.each([
  [
    'options.thread: there is no such field in { rule, threads }',
    () => new World(pair(), { thread: 2 }),
  ],
  [
    'options.threads: expected a whole number from 1 to 64, found the text "2"',
    () => rgby.answerQueries(pair(), { threads: '2' }),
  ],
  [
    'options.rule.ownOverPercent: expected a whole number from 0 to 100, found 0.7',
    () => new World(pair(), { rule: { ownOverPercent: 0.7 } }),
  ],
  [
    'scene.width: this field is missing; expected { width, height, cells, queries }',
    () => new World(rgby.readScene(PAIR)),
  ],
  [
    'scene.cells[1].range: expected a finite number of 0 or more, found Infinity',
    () => new World({ ...pair(), cells: [BLUE, { ...BLUE, range: Infinity }] }),
  ],
  [
    'scene.cells[0]: expected { x, y, radius, range, colour }, found null',
    () => new World({ ...pair(), cells: [null] }),
  ],
  [
    'tolerance: expected { percent } or { absolute }, with a number of 0 or more, found { percent: -1 }',
    () => rgby.compareAnswers([BLUE], [BLUE], { percent: -1 }),
  ],
  [
    'text: expected a string or a Uint8Array, found a Promise',
    () => rgby.readScene(Promise.resolve(PAIR)),
  ],
  [
    'pattern: expected one of "random", "loom", "whirlpools", "stripes", "frost", "word", "flocks", "reef", "bubbles", "galaxy", found nothing',
    () => rgby.generateScene(),
  ],
])('and said in plain words: %s', (message, call) => {
  expect(call).toThrow(expect.objectContaining({ name: 'InputError', message }));
});

test('an error has a code beside its English message', () => {
  expect(() => new World(pair()).remove(5)).toThrow(
    expect.objectContaining({ code: 'world.noSuchCell', message: 'There is no cell 5' }),
  );
});

test("a file's error has the code of its cause", () => {
  expect(() => rgby.readScene('0 10\n0\n')).toThrow(
    expect.objectContaining({ code: 'scene.side' }),
  );
});
