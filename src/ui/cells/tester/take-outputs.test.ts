import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { findOutputs, pauseAmong, withOutputs } from './take-outputs.ts';

const file = (name, text = '', minute = 0) =>
  new File([text], name, { lastModified: minute * 60_000 });
const output = (name, text) => ({ name, bytes: Buffer.from(text) });
const texts = (outputs) =>
  Object.fromEntries([...outputs].map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));

test('outputs are found among sources and scenes, and in the folders of a zip', async () => {
  const zip = zipSync({
    '作业/rgby-tests/b.rgby.out': Buffer.from('2'),
    '__MACOSX/._b.rgby.out': Buffer.from('x'),
    'a.out': Buffer.from('x'),
  });
  const found = await findOutputs([
    file('Main.java'),
    file('a.rgby.in'),
    file('a.rgby.out', '1'),
    file('all.ZIP', zip),
  ]);
  expect(texts(found.map(({ name, bytes }) => [name, bytes]))).toEqual({ a: '1', b: '2' });
});

test.each([
  [[file('a.rgby.in'), file('Main.java')], 'These are the scenes, without outputs.'],
  [[file('out.txt', '1 2 r')], 'out.txt is not an output.'],
  [[file('all.zip', 'PK')], 'all.zip cannot be unzipped.'],
  [[file('a.rgby.out', new Uint8Array(21e6))], 'a.rgby.out is over 20 MB.'],
])('files without a usable output are refused: %#', async (files, words) => {
  await expect(findOutputs(files)).rejects.toThrow(words);
});

test.each([
  [
    'more of the same run are added',
    [output('b', '2'), output('c', '3')],
    { a: '1', b: '2', c: '3' },
    [],
  ],
  [
    'one that differs ends the old run',
    [output('b', '9'), output('c', '3')],
    { b: '9', c: '3' },
    [],
  ],
  ['so does a drop with none that is awaited', [output('a', '1')], { a: '1' }, []],
  [
    'the same again are remarked on',
    [output('a', '1'), output('b', '2')],
    { a: '1', b: '2' },
    ['tester.unchanged'],
  ],
  [
    'so are two that differ',
    [output('a', '8'), output('a', '9')],
    { a: '9' },
    ['tester.twoOutputs'],
  ],
])('of new outputs, %s', (_, found, kept, codes) => {
  const held = new Map([
    ['a', Buffer.from('1')],
    ['b', Buffer.from('2')],
  ]);
  const { outputs, warnings } = withOutputs(held, ['c'], found);
  expect([texts(outputs), warnings.map(({ code }) => code)]).toEqual([kept, codes]);
});

test('an output that was written long before the others is named', async () => {
  const [a, b, c] = [
    file('a.rgby.out', '', 30),
    file('b.rgby.out', '', 5),
    file('c.rgby.out', '', 31),
  ];
  expect(pauseAmong(await findOutputs([a, c]))).toBeUndefined();
  expect(pauseAmong(await findOutputs([a, b, c])).values).toEqual(['b.rgby.out', 'a.rgby.out', 25]);
});
