import { expect, test } from 'vitest';
import { spaced } from './zh/grammar.ts';

test.each([
  ['a.txt', '无法读取 a.txt 的内容：a.txt。'],
  ['粘贴的文本', '无法读取粘贴的文本的内容：粘贴的文本。'],
  ['作业.txt', '无法读取作业.txt 的内容：作业.txt。'],
])('a space parts %s from a sentence only where Chinese meets ASCII', (file, sentence) => {
  expect(spaced`无法读取${file}的内容：${file}。`).toBe(sentence);
});
