import { describe, expect, test } from 'vitest';
import { POINT, POINT_OR_GROUPING } from '#build/rows-kernel.ts';
import { Random } from '#shared/random.ts';
import { DecimalScanner } from './numbers.ts';
import { scanPlainRows } from './rows.ts';

const CASES = 40_000;

function digits(random, count) {
  return Array.from({ length: count }, () => random.below(10)).join('');
}

/** The exact decimal of a point midway between two doubles, cut short so it falls just off a tie. */
function nearTie(random) {
  const mantissa = (1n << 52n) + BigInt(Math.floor(random.fraction() * 2 ** 52));
  const places = 1 + random.below(56);
  const exact = String((2n * mantissa + 1n) * 5n ** BigInt(places));
  const cut = BigInt(exact.slice(0, 19)) + BigInt(random.below(2));
  const decimals = places - Math.max(exact.length - 19, 0);
  const text = String(cut).padStart(decimals + 1, '0');
  return `${text.slice(0, -decimals)}.${text.slice(-decimals)}`;
}

const KINDS = {
  'printed doubles': (random) => String((1 + random.fraction()) * 10 ** (random.below(9) - 4)),
  'random digits': (random) =>
    `${digits(random, 1 + random.below(7))}.${digits(random, random.below(20))}`,
  'ties and near ties': nearTie,
};

/** What the kernel makes of each text, or `undefined` where it leaves one to the general reader. */
function kernelValues(texts) {
  const block = Buffer.from(texts.map((text) => `${text} r\n`).join(''));
  const [column, colour] = [new Float64Array(1), new Uint8Array(1)];
  const layout = { numbers: [column], colour, maxFirst: Infinity, maxRest: Infinity };
  const marksSeen = POINT | POINT_OR_GROUPING;
  let start = 0;
  return texts.map((text) => {
    const { rows } = scanPlainRows({ block, start, commasSeparate: false, marksSeen }, layout, 0);
    start += text.length + 3;
    return rows === 1 ? column[0] : undefined;
  });
}

function scanned(text) {
  const scanner = new DecimalScanner();
  const isNumber = scanner.scan(Buffer.from(`${text} `), 0, true) && scanner.end === text.length;
  return isNumber ? scanner.value : undefined;
}

describe.each(Object.keys(KINDS))('%s', (kind) => {
  const random = Random.fromSeed(1);
  const texts = Array.from({ length: CASES }, () => KINDS[kind](random));

  test('the kernel takes most, and gives the same bits as Number', () => {
    const values = kernelValues(texts);
    expect(texts.filter((text, at) => (values[at] ?? Number(text)) !== Number(text))).toEqual([]);
    expect(values.filter((value) => value !== undefined).length).toBeGreaterThan(CASES / 2);
  });

  test('the general reader gives the same bits as Number', () => {
    expect(texts.filter((text) => scanned(text) !== Number(text))).toEqual([]);
  });
});

test('the kernel leaves an exact tie to the general reader, which rounds it to even', () => {
  expect(kernelValues(['9007199254740993', '4503599627370496.5'])).toEqual([undefined, undefined]);
  expect(scanned('9007199254740993')).toBe(2 ** 53);
});

test('signs, exponents and bare marks are numbers', () => {
  const texts = ['+1', '-.5', '5.', ',25', '1,5E+2', '25e-2', '1e400'];
  expect(texts.map(scanned)).toEqual([1, -0.5, 5, 0.25, 150, 0.25, Infinity]);
});

test('what only begins like a number is not one', () => {
  const texts = ['-', '.', '1e', '1e+', '1.2.3', '1,', '--1', '0x1', '1_000', 'e5'];
  expect(texts.filter((text) => scanned(text) !== undefined)).toEqual([]);
  expect(kernelValues(texts).filter((value) => value !== undefined)).toEqual([]);
});
