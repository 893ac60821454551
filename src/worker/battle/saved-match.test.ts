import { expect, test } from 'vitest';
import { ATTRIBUTES, GRAND_ROSTER } from '#shared/battle/roster.ts';
import { hashBytes } from '#shared/hash.ts';
import { Random } from '#shared/random.ts';
import { startMatch } from './match.ts';
import { matchFrom, readState, takeSnapshot, writeState } from './saved-match.ts';
import { rosterOf } from './testing/skirmish.ts';

const bytesOf = (match) => writeState(takeSnapshot(match, 1)).finish();

/** Returns how many bullets were in the air when it was saved. */
function expectToGoOnAlike(match) {
  const bullets = match.bullets.length;
  const copy = matchFrom(readState(bytesOf(match)));
  const [original, reopened] = [match, copy].map((each) => {
    for (let tick = 0; tick < 5 && !each.outcome(); tick++) each.step();
    return hashBytes(bytesOf(each));
  });
  expect(reopened).toBe(original);
  return bullets;
}

/** Every number is at one of its limits, or in between. */
function extremeRoster(random) {
  const number = ({ min, max }) => random.pick([min, max, max, Math.ceil(max / 10)]);
  const unit = () => ({
    ...Object.fromEntries(Object.entries(ATTRIBUTES).map(([name, of]) => [name, number(of)])),
    homing: random.chance(0.5),
  });
  return rosterOf([unit(), unit(), unit()], [unit(), unit(), unit()], {
    field: { width: random.pick([4, 12, 400]), height: random.pick([3, 12]) },
    bulletSpeed: random.pick([1, 100]),
    homingSpeed: random.pick([1, 10, 100]),
  });
}

test('a match under any allowed roster reopens at any moment, and goes on alike', () => {
  let bullets = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = Random.fromSeed(seed);
    const match = startMatch(extremeRoster(random), random);
    while (!match.outcome() && match.tick < 100) bullets += expectToGoOnAlike(match);
  }
  expect(bullets).toBeGreaterThan(1000);
});

test('the battle of 10,000 reopens with its bullets in the air', () => {
  const match = startMatch(GRAND_ROSTER, Random.fromSeed(1));
  for (let tick = 0; tick < 40; tick++) match.step();
  expect(expectToGoOnAlike(match)).toBeGreaterThan(100);
});
