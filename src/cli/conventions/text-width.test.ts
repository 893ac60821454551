import { expect, test } from 'vitest';
import { alignLeft, alignRight, clipped, widthOf } from './text-width.ts';

test.each([
  ['Ada', 3],
  ['张三（7）', 9],
  ['𠮷田', 4],
  ['Jose\u0301', 4],
])('%s takes %i columns', (text, columns) => {
  expect(widthOf(text)).toBe(columns);
});

test('text is padded and clipped by its columns, and never within a character', () => {
  expect([alignLeft('张三', 5), alignRight('张三', 5), alignLeft('张三', 3)]).toEqual([
    '张三 ',
    ' 张三',
    '张三',
  ]);
  expect([clipped('a张𠮷', 4), clipped('a张𠮷', 5)]).toEqual(['a张', 'a张𠮷']);
});
