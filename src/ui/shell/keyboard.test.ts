import { expect, test } from 'vitest';
import { nameOfKey } from './keyboard.ts';

test.each([
  ['Option and 5 on a German Mac', { key: '[', code: 'Digit5', altKey: true }, '['],
  ['AltGr and 9 on Windows', { key: ']', code: 'Digit9', altKey: true, ctrlKey: true }, ']'],
  ['W on a Russian layout', { key: 'ц', code: 'KeyW' }, 'w'],
  ['[ on a Russian layout', { key: 'х', code: 'BracketLeft' }, '['],
  ['D on a Hindi layout', { key: '्', code: 'KeyD' }, 'd'],
  ['a Greek redo', { key: 'Ζ', code: 'KeyZ', ctrlKey: true, shiftKey: true }, 'Ctrl+Shift+z'],
  ['Z on a French layout', { key: 'z', code: 'KeyW', ctrlKey: true }, 'Ctrl+z'],
  ['Ü on a German layout', { key: 'ü', code: 'BracketLeft' }, 'ü'],
  ['a Chinese comma', { key: '，', code: 'Comma' }, ','],
  ['a Chinese full stop', { key: '。', code: 'Period' }, '.'],
  ['a Chinese question mark', { key: '？', code: 'Slash', shiftKey: true }, '?'],
  ['a Chinese bracket', { key: '】', code: 'BracketRight' }, ']'],
  ['、 on the backslash', { key: '、', code: 'Backslash' }, '\\'],
  ['、 on the slash', { key: '、', code: 'Slash' }, '/'],
  ['a full-width space', { key: '\u3000', code: 'Space' }, ' '],
  ['a full-width letter', { key: 'ｇ', code: 'KeyG' }, 'g'],
  ['a question mark', { key: '?', code: 'Slash', shiftKey: true }, '?'],
  ["the browser's Back", { key: 'ArrowLeft', code: 'ArrowLeft', altKey: true }, undefined],
  ["the browser's address bar", { key: 'd', code: 'KeyD', altKey: true }, undefined],
])('%s', (_, press, name) => {
  expect(nameOfKey(press)).toBe(name);
});
