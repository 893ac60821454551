import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { complete } from '#shared/steps.ts';
import { seal } from './envelope.ts';
import { startsAsSession } from './signature.ts';
import { readSession, writeSession } from './format.ts';

const SET_ASIDE = { tick: 30, command: 'later', joined: false };

const SESSION = {
  formatVersion: 2,
  world: 'tally',
  rulesVersion: 3,
  firstTick: 2,
  tick: 7,
  lastTick: 12,
  start: new Uint8Array(1000).fill(1),
  current: Uint8Array.of(4, 5, 6),
  log: [
    { tick: 2, command: { add: 0.1 }, joined: false },
    { tick: 7, command: 'turn', joined: true },
    { tick: 11, command: null, joined: false },
  ],
  forks: {
    done: [{ tick: 11, edits: 2, other: { edits: [SET_ASIDE], lastTick: 40 } }],
    undone: [{ tick: 12, edits: 3, other: { edits: [SET_ASIDE], lastTick: 30 } }],
  },
  checkpoints: [{ tick: 5, edits: 1, hash: 0xfedcba98 }],
  measurements: [{ tick: 2, values: [1, 2] }],
};

const FILE = complete(writeSession(SESSION));
const reading = (file) => () => readSession('a.rgby', file);

test('a session is read back as it was written', () => {
  expect(readSession('a.rgby', FILE)).toEqual(SESSION);
  expect(FILE.length).toBeLessThan(SESSION.start.length);
});

test('a world that is still at its start is stored once', () => {
  const start = new Uint8Array(1_000_000);
  const file = complete(writeSession({ ...SESSION, start, current: start }));
  expect(file.length).toBeLessThan(1_001_000);
  expect(readSession('a.rgby', file).current).toHaveLength(1_000_000);
});

test('a file that ends anywhere too early is called cut off', () => {
  for (let length = 1; length < FILE.length; length++) {
    expect(reading(FILE.subarray(0, length))).toThrow(/^a\.rgby is cut off/);
  }
});

test('a file with any byte changed after its version, or one added, is called damaged', () => {
  for (let at = 12; at < FILE.length; at++) {
    expect(reading(FILE.with(at, FILE[at] ^ 0x10))).toThrow(/^a\.rgby is damaged/);
  }
  expect(reading(Uint8Array.of(...FILE, 0))).toThrow(/^a\.rgby is damaged/);
});

test('a file whose line ends were converted is still known for a session, and called damaged', () => {
  const converted = FILE.filter((byte) => byte !== 0x0d);
  expect(startsAsSession(converted)).toBe(true);
  expect(reading(converted)).toThrow('a.rgby is damaged: its signature is altered');
});

test('a later format is called newer', () => {
  expect(reading(FILE.with(8, 3))).toThrow('a.rgby was saved by a newer version of rgby');
});

test('other files are not taken for sessions', () => {
  expect(reading(new Uint8Array(0))).toThrow('a.rgby is empty');
  expect(reading(new TextEncoder().encode('10 10\n0\n'))).toThrow('a.rgby is not a saved session');
});

test.each([
  [2 ** 32 - 1, 'a packed part claims to hold 4294967295 bytes'],
  [10_000, 'a packed part does not unpack to its stated size'],
  [3_000_000, 'a packed part does not unpack to its stated size'],
])('two megabytes packed as %i bytes are refused', (claimed, fault) => {
  const packed = deflateSync(new Uint8Array(2_000_000));
  expect(reading(complete(seal((writer) => writer.u32(claimed).column(packed))))).toThrow(fault);
});

function withFork(stack, tick, edits, later, lastTick) {
  const fork = { tick, edits, other: { edits: later, lastTick } };
  return { forks: { done: [], undone: [], [stack]: [fork] } };
}

test.each([
  ['its current tick lies outside', { tick: 13 }],
  ['an edit lies outside', { lastTick: 10 }],
  ['"log.0.0" is wrong', { firstTick: 3 }],
  ['hash 1 does not belong', { checkpoints: [{ tick: 5, edits: 2, hash: 0 }] }],
  ['hash 1 does not belong', { checkpoints: [{ tick: 12, edits: 4, hash: 0 }] }],
  ['set aside does not belong', withFork('done', 5, 2, [], 5)],
  ['set aside does not belong', withFork('done', 12, 3, [], 12)],
  ['set aside does not belong', withFork('done', 11, 2, [SET_ASIDE], 29)],
  ['set aside does not belong', withFork('undone', 12, 3, [], 12)],
  ['row 2 of its chart', { measurements: [...SESSION.measurements, { tick: 3, values: [1] }] }],
])('a whole file that contradicts itself is refused: %s', (fault, change) => {
  expect(reading(complete(writeSession({ ...SESSION, ...change })))).toThrow(fault);
});
