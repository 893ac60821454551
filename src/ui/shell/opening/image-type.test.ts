import { expect, test } from 'vitest';
import { imageTypeOf } from './image-type.ts';

test.each([
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'image/png'],
  ['\xff\xd8\xff\xe0\0\x10JFIF', 'image/jpeg'],
  ['BM\x46\0\0\0\0\0\0\0', 'image/bmp'],
  ['<?xml version="1.0"?>\n<!-- A logo -->\n<!DOCTYPE svg>\n<svg\n>', 'image/svg+xml'],
  ['BMX track\n10 10\n0\n', undefined],
  ['<!DOCTYPE html><html><svg></svg></html>', undefined],
  ['10 10\n0\n# as in <svg >', undefined],
  ['', undefined],
])('a file that begins %j has the image type %s', (content, type) => {
  expect(imageTypeOf(new Uint8Array(Buffer.from(content, 'latin1')))).toBe(type);
});
