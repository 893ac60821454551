import * as v from 'valibot';
import { expect, test } from 'vitest';
import { message } from '#messages/message.ts';
import { ByteReader, ByteWriter } from './bytes.ts';

const GAME = message('common.verbatim', 'The game');
const readerOf = (writer) => new ByteReader(writer.finish(), GAME);

test('numbers are little-endian, and columns start at a multiple of eight bytes', () => {
  const bytes = new ByteWriter().u8(7).column(Uint16Array.of(0x0102)).u32(0x03040506).finish();
  expect([...bytes]).toEqual([7, 1, 0, 0, 0, 0, 0, 0, 2, 1, 6, 5, 4, 3]);
});

test('what is written is read back, even from bytes that are not aligned', () => {
  const written = new ByteWriter().json({ name: '蛇' }).f64(-0).column(Float64Array.of(0.1, 2));
  const reader = new ByteReader(Uint8Array.of(9, ...written.finish()).subarray(1), GAME);
  expect(reader.json(v.object({ name: v.string() }))).toEqual({ name: '蛇' });
  expect(reader.f64()).toBe(-0);
  expect(reader.column(Float64Array)).toEqual(Float64Array.of(0.1, 2));
  reader.finish();
});

test.each([
  ['it ends too early', new ByteWriter().u32(2 ** 32 - 1).u32(0), (r) => r.column(Float64Array)],
  ['it lists 3 values where at most 2', new ByteWriter().u32(3), (r) => r.column(Int8Array, 2)],
  ['it holds text that is not', new ByteWriter().column(Uint8Array.of(1)), (r) => r.json(v.any())],
  [
    '"a" is wrong (found "1", expected string)',
    new ByteWriter().json({ a: 1 }),
    (r) => r.json(v.object({ a: v.string() })),
  ],
  ['4 bytes follow its end', new ByteWriter().u32(0), (r) => r.finish()],
])('a reader refuses with "%s"', (fault, writer, read) => {
  expect(() => read(readerOf(writer))).toThrow(`The game is damaged: ${fault}`);
});
