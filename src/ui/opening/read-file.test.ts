import { gzipSync, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import { SLICE_BYTES } from '#ui/kit/browser.ts';
import { describeForeign, readFile } from './read-file.ts';

const SIZE = 2 * SLICE_BYTES + 5;

test.each([
  ['zeros.txt', '', 'is not a text file'],
  ['zeros.rgby', '', 'is not a saved session'],
  ['class.zip', 'PK\x03\x04', 'seems to be a ZIP archive'],
])('%s is refused by its first slice', async (name, start, verdict) => {
  const file = new File([Buffer.concat([Buffer.from(start)], SIZE)], name);
  const slice = vi.spyOn(file, 'slice');
  await expect(readFile(file)).rejects.toThrow(`${name} ${verdict}`);
  expect(slice).toHaveBeenCalledOnce();
});

test.each([
  ['text', Buffer.alloc(SIZE, '1 2 r\n')],
  ['UTF-16', Buffer.alloc(SIZE, Buffer.from('1 2 r\n', 'utf16le'))],
  ['an image', Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex')], SIZE)],
  ['a session', Buffer.concat([Buffer.from('89524742590d0a1a01', 'hex')], SIZE)],
])('%s is read whole', async (_, bytes) => {
  expect(bytes.equals(await readFile(new File([bytes], 'file')))).toBe(true);
});

const BROKEN_SCENE = '10 10\n1\n5 5 one 2 r\n';
const describe = (name, content) => describeForeign(name, kindOfFile(Buffer.from(content)));

test.each([
  ['a.txt', '%PDF-1.4\n1 0 obj', 'seems to be a PDF document'],
  ['a.JPG', [0x12, 0x50, 0, 0x47], 'is named as an image, but is damaged or holds none'],
  ['a.xlsx', zipSync({ 'a.xml': new Uint8Array(9) }), 'seems to be a ZIP archive, or a workbook'],
  ['a.gz', gzipSync(new Uint8Array(9)), 'seems to be a compressed archive'],
  ['a.txt', '<!DOCTYPE html>\n<p>\n404\n</p>', 'seems to be a web page'],
  ['a.json', '\ufeff[1, 2]', 'seems to be JSON, but no roster'],
  ['a.txt', '{ "brothers": {} }', 'seems to be a roster, whose name must end in .json'],
  ['a.txt', 'Dear class,\nthe exercise is due on May 3.\n', 'seems to be text with no scene'],
  ['a.out', '\ufeff \r\n', 'is empty'],
  ['a.out', [0xff, 0xfe], 'is empty'],
])('%s with %j %s', (name, content, verdict) => {
  expect(sayMessage(describe(name, content))).toContain(`${name} ${verdict}`);
});

test.each([
  ['a.txt', BROKEN_SCENE],
  ['a.csv', `"10","10"\n"1"\n"5","5","one","2","r"`],
  ['a.txt', Buffer.from(`\ufeff${BROKEN_SCENE}`, 'utf16le')],
  ['a.json', '{ "brothers": 3 }'],
  ['a.json', '{ "brothers": '],
])("%s with %j keeps its reader's own complaint", (name, content) => {
  expect(describe(name, content)).toBeUndefined();
});
