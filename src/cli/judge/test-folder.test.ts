import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { message } from '#messages/message.ts';
import { printWarning } from '../conventions/print.ts';
import { symlinkOrSkip } from '../testing/files.ts';
import { scratchFolder } from '../testing/rgby.ts';
import { readTestFolder } from './test-folder.ts';

vi.mock('../conventions/print.ts', async (original) => ({
  ...(await original()),
  printWarning: vi.fn(),
}));

const SCENE = '9 9\n1\n1 1 0.5 2 r\n1\n0 0\n';
const ANSWER = '1.0 1.0 r\n';
const OTHER_ANSWER = '2.0 1.0 r\n';
const pair = (stem) => ({ [`${stem}.in`]: SCENE, [`${stem}.ans`]: ANSWER });
const namesIn = (folder) => readTestFolder(folder).map(({ name }) => name.replaceAll('\\', '/'));

test('scenes and answers are paired in any case, and come in natural order', () => {
  const folder = scratchFolder({
    ...pair('sub/10'),
    ...pair('sub/9'),
    ...{ 'TWO.TXT': SCENE, 'TWO.OUT': ANSWER },
    ...{ 'One.txt': SCENE, 'one_OUT.txt': ANSWER },
  });
  expect(namesIn(folder)).toEqual(['One', 'sub/9', 'sub/10', 'TWO']);
});

test('files that are no part of a test are passed over', () => {
  const folder = scratchFolder({
    ...pair('one'),
    'one.out': ANSWER,
    '._one.in': '\0',
    'README.txt': `An example\n${SCENE}`,
    'problem.txt': 'Cell Life\n\nThere are 1 to 1100 cells.\n',
    'a.out': '\x7fELF\x02\x01\x01\0\0\0\0\0',
  });
  expect(namesIn(folder)).toEqual(['one']);
});

test.each([
  [{ 'two.IN': '' }, /two\.IN has no answers/],
  [{ 'two.txt': SCENE, 'two-answers.txt': ANSWER }, /two\.txt has no answers/],
  [{ 'two.dat': SCENE, 'two.ans': ANSWER }, /two\.dat has no answers/],
  [{ 'two.ans': '' }, /two\.ans has no scene/],
  [{ 'two_out.txt': ANSWER }, /two_out\.txt has no scene/],
  [{ 'one.out': OTHER_ANSWER }, /two answers files that differ, .*one\.ans and .*one\.out/],
  [{ 'one.txt': SCENE }, /one\.ans could answer .*one\.in or .*one\.txt/],
])('%j beside a whole test stops the run', (files, message) => {
  expect(() => readTestFolder(scratchFolder({ ...pair('one'), ...files }))).toThrow(message);
});

test('linked files and folders are read, each folder once, and loops end', ({ skip }) => {
  const root = scratchFolder({ ...pair('tests/own'), ...pair('more/far'), ...pair('loose') });
  const links = {
    'tests/linked': 'more',
    'tests/linked-again': 'more',
    'tests/file.in': 'loose.in',
    'tests/file.ans': 'loose.ans',
    'tests/up': '.',
    'more/back': 'tests',
  };
  for (const [link, to] of Object.entries(links)) {
    symlinkOrSkip(join(root, to), join(root, link), skip);
  }
  expect(namesIn(join(root, 'tests'))).toEqual(['file', 'linked/far', 'own']);
  expect(printWarning).toHaveBeenCalledWith(message('testFolder.loop', join(root, 'tests', 'up')));
});

test.for(['absent', 'link'])('a link to "%s" leads nowhere, and stops the run', (to, { skip }) => {
  const folder = scratchFolder(pair('one'));
  symlinkOrSkip(to, join(folder, 'link'), skip);
  expect(() => readTestFolder(folder)).toThrow(`cannot read ${join(folder, 'link')}`);
});
