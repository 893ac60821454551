/** The rule on counts that are not yet certain, against the oracle's on every count that they cover. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNDECIDED } from '#build/cells-kernel.ts';
import { acquireKernel } from './kernel.ts';
import { Oracle } from './testing/oracle.ts';

const { exports: kernel } = acquireKernel(false);
const SETTINGS = { seed: 1, numRuns: 20_000 };

const percent = fc.oneof(fc.constantFrom(0, 10, 50, 70, 100), fc.nat(100));
const rule = fc.tuple(fc.nat(6), percent, fc.nat(6), percent);
const colour = fc.nat(3);
/** Of the cell's own colour, of the previous one, and of the other two. */
const counts = (most) => fc.tuple(fc.nat(most), fc.nat(most), fc.nat(most));
const upTo = (last) => Array.from({ length: last + 1 }, (_, count) => count);

const oracle = new Oracle({ cells: [] });

function colourAfter(before, [own, previous, other]) {
  const seen = [0, 1, 2, 3].map((colour) => [own, other, 0, previous][(colour - before + 4) % 4]);
  return (before + { same: 0, next: 1, previous: 3 }[oracle.decide(before, seen)]) % 4;
}

test('a colour is called certain only if every count that could still come gives it', () => {
  const decided = new Set();
  const check = (numbers, before, [own, previous, other], unsure) => {
    kernel.setRule(...numbers);
    const [ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent] = numbers;
    oracle.rule = { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent };
    const unsureTotal = unsure[0] + unsure[1] + unsure[2];
    const seen = [own, previous, own + previous + other];
    const certain = kernel.certainColour(before, ...seen, unsure[0], unsure[1], unsureTotal);
    if (certain === UNDECIDED) return unsureTotal > 0;
    if (unsureTotal > 0) decided.add((certain - before + 4) % 4);
    return upTo(unsure[0]).every((a) =>
      upTo(unsure[1]).every((b) =>
        upTo(unsure[2]).every(
          (c) => colourAfter(before, [own + a, previous + b, other + c]) === certain,
        ),
      ),
    );
  };
  fc.assert(fc.property(rule, colour, counts(20), counts(4), check), SETTINGS);
  expect(decided, 'the same, the next and the previous').toEqual(new Set([0, 1, 3]));
});
