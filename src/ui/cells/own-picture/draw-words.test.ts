import { expect, test } from 'vitest';
import { wrapWords } from './draw-words.ts';

/** Every sign is one line height wide. */
const widthOf = (text) => [...new Intl.Segmenter().segment(text)].length;

test.each([
  ['Hi all', ['Hi', 'all']],
  ['Hi 🙂', ['Hi 🙂']],
  ['Go, "now" (ok)!', ['Go,', '"now"', '(ok)!']],
  ['你好，世界。你好。', ['你好，', '世界。', '你好。']],
  ['👨‍👩‍👧'.repeat(7), ['👨‍👩‍👧'.repeat(5), '👨‍👩‍👧'.repeat(2)]],
  ['生日快乐，小明', ['生日快乐，', '小明']],
  ['你好，祝你生日快乐！', ['你好，', '祝你生日快乐！']],
  ['新年好,万事如意', ['新年好,', '万事如意']],
  ['春眠不觉晓，处处闻啼鸟。', ['春眠不觉晓，', '处处闻啼鸟。']],
  ['好，我们今天一起学习中文', ['好，', '我们今天', '一起学习', '中文']],
  ['他说：“你好。”再见了', ['他说：', '“你好。”', '再见了']],
  ['はい、ありがとう', ['はい、', 'ありがとう']],
  ['1,000,000', ['1,000,000']],
  ['wonderful', ['wonderful']],
  ['abcdefghijkl', ['abcde', 'fghij', 'kl']],
])('%s is wrapped as %j', (text, lines) => {
  expect(wrapWords(text, widthOf)).toEqual(lines);
});
