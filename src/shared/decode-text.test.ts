import { expect, test } from 'vitest';
import { decodeText } from './decode-text.ts';

const RED_IN_GBK = Buffer.from('baec', 'hex');

test.each([
  ['UTF-8', Buffer.from('\ufeffgrün 红')],
  ['UTF-16', Buffer.from('\ufeffgrün 红', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeffgrün 红', 'utf16le').swap16()],
])('the byte-order mark of %s outranks the encoding that is given', (_, bytes) => {
  expect([decodeText(bytes), decodeText(bytes, 'gbk')]).toEqual(['grün 红', 'grün 红']);
});

test('another encoding is read when it is given, and never guessed', () => {
  expect(decodeText(RED_IN_GBK, 'gbk')).toBe('红');
  expect(decodeText(RED_IN_GBK)).toBe('\ufffd\ufffd');
  expect(decodeText(Buffer.from('grün', 'latin1'))).toBe('gr\ufffdn');
});
