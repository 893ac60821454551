import { expect, test, vi } from 'vitest';
import { SLICE_BYTES } from '#ui/kit/slices.ts';
import { readFile } from './read-file.ts';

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
