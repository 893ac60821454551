import { expect, test } from 'vitest';
import { wrapWords } from './wrap-words.ts';

/** Every sign is one line height wide. */
const widthOf = (text) => [...new Intl.Segmenter().segment(text)].length;

test.each([
  ['Hi all', ['Hi', 'all']],
  ['Hi 🙂', ['Hi 🙂']],
  ['Go, "now" (ok)!', ['Go,', '"now"', '(ok)!']],
  ['你好，世界。你好。', ['你好，', '世界。', '你好。']],
  ['👨‍👩‍👧'.repeat(7), ['👨‍👩‍👧'.repeat(5), '👨‍👩‍👧'.repeat(2)]],
  ['wonderful', ['wonderful']],
  ['abcdefghijkl', ['abcde', 'fghij', 'kl']],
])('%s is wrapped as %j', (text, lines) => {
  expect(wrapWords(text, widthOf)).toEqual(lines);
});
