/** What must hold over many seeded matches. */
import { describe, expect, test } from 'vitest';
import { EVENT } from '#shared/battle/frame.ts';
import { FORMATIONS, GRAND_ROSTER, STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { Random } from '#shared/random.ts';
import { playBatch, startMatch } from './match.ts';
import { rosterOf, squareOf } from './testing/skirmish.ts';

/** The standard armies in any formation, with bullets of any speed and some long strides. */
function variedRoster(random) {
  const vary = (army) => ({
    formation: random.pick(FORMATIONS),
    units: army.units.map((kind) => ({ ...kind, health: 40, stride: 1 + random.below(4) })),
  });
  return {
    ...STANDARD_ROSTER,
    bulletSpeed: random.pick([3, 9, 10, 47, 100]),
    homingSpeed: random.pick([2, 6, 35]),
    brothers: vary(STANDARD_ROSTER.brothers),
    demons: vary(STANDARD_ROSTER.demons),
  };
}

/** Calls `watch(match)` before each tick, and what that returns after it. */
function forEachTick(matchCount, watch) {
  for (let seed = 0; seed < matchCount; seed++) {
    const random = Random.fromSeed(seed);
    const match = startMatch(variedRoster(random), random);
    while (!match.outcome()) {
      const check = watch(match);
      match.step();
      const fault = check();
      if (fault) expect.fail(`seed ${seed}, tick ${match.tick}: ${fault}`);
    }
  }
}

describe('on every tick', () => {
  test('each unit and tombstone has a square of its own, on the field', () => {
    forEachTick(25, ({ units, field }) => () => {
      const squares = units.map(squareOf);
      const isOnField = ([x, y]) => x >= 0 && y >= 0 && x < field.width && y < field.height;
      if (!squares.every(isOnField)) return 'off the field';
      return (
        new Set(squares.map(([x, y]) => x + 1000 * y)).size < units.length && 'a shared square'
      );
    });
  });

  test('the dead stay dead, where they fell, and nothing more happens to them', () => {
    const describeUnit = (unit) => [unit.health, unit.square, unit.eventTicks].join();
    let watched = 0;
    forEachTick(15, (match) => {
      const dead = match.units.filter((unit) => unit.health <= 0);
      const before = dead.map(describeUnit).join();
      watched += dead.length;
      return () => {
        const living = match.units.filter((unit) => unit.health > 0);
        if (match.living.length !== living.length) return 'a death was miscounted';
        return dead.map(describeUnit).join() !== before && 'a tombstone changed';
      };
    });
    expect(watched).toBeGreaterThan(1000);
  });

  test('a bullet that flies on has crossed no enemy but those that dodged it', () => {
    let dodges = 0;
    forEachTick(25, (match) => {
      const starts = new Map(match.bullets.map((bullet) => [bullet, bullet.location.copy()]));
      const living = match.living;
      return () => {
        for (const bullet of match.bullets) {
          const enemies = living.filter((unit) => unit.side !== bullet.shooter.side);
          const from = starts.get(bullet);
          const crossed = enemies.filter(
            (unit) => from && meet(unit, from, bullet.location, match),
          );
          dodges += crossed.length;
          if (crossed.some((unit) => !bullet.dodgers.includes(unit))) return 'a unit was skipped';
        }
        return false;
      };
    });
    expect(dodges).toBeGreaterThan(100);
  });
});

/** By small steps: whether the bullet's path enters the unit's square, or the unit strode over it. */
function meet(unit, from, to, { tick, field }) {
  const { x, y } = unit.location;
  const isBetween = (value, a, b) => value > Math.min(a, b) - 0.49 && value < Math.max(a, b) + 0.49;
  if (!isBetween(y, from.y, to.y) && !isBetween(x, from.x, to.x)) return false;
  if (unit.eventTicks[EVENT.moved] === tick) {
    const leftX = field.columnOf(unit.previousSquare) + 0.5;
    const leftY = field.rowOf(unit.previousSquare) + 0.5;
    const [nextX, nextY] = [leftX + Math.sign(x - leftX), leftY + Math.sign(y - leftY)];
    if (isBetween(from.x, nextX, x) && isBetween(from.y, nextY, y)) return true;
  }
  for (let share = 0; share <= 1; share += 1 / 32) {
    const [atX, atY] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
    if (Math.abs(atX - x) < 0.5 && Math.abs(atY - y) < 0.5) return true;
  }
  return false;
}

/** Three a side and frail, so that a thousand matches take a moment. */
const SOLDIER = {
  count: 3,
  health: 40,
  attack: 12,
  defence: 2,
  heal: 1,
  moveSpeed: 1.5,
  attackSpeed: 1.5,
  range: 4,
  dodge: 0.1,
  absorb: 0.1,
};

/** How many standard deviations the brothers' wins lie above half of the decided matches. */
function brothersLead(roster, count) {
  const outcomes = playBatch({ roster, seed: 11, first: 0, count }).map(({ outcome }) => outcome);
  const wins = (side) => outcomes.filter((outcome) => outcome === side).length;
  return (wins('brothers') - wins('demons')) / Math.sqrt(wins('brothers') + wins('demons'));
}

describe('the rules favour neither side', () => {
  test('mirrored identical armies win half each', () => {
    const army = [SOLDIER, { ...SOLDIER, count: 1, homing: true, stride: 2, aura: 2 }];
    expect(Math.abs(brothersLead(rosterOf(army, army), 1500))).toBeLessThan(3);
  });

  const RAISED = {
    health: 60,
    attack: 18,
    defence: 6,
    heal: 30,
    moveSpeed: 3,
    attackSpeed: 2.5,
    range: 8,
    dodge: 0.4,
    absorb: 0.4,
    aura: 15,
  };

  test.each(Object.keys(RAISED))('%s, raised alone, helps either side', (attribute) => {
    const stronger = [{ ...SOLDIER, [attribute]: RAISED[attribute] }];
    const count = attribute === 'heal' ? 600 : 120;
    expect(brothersLead(rosterOf(stronger, [SOLDIER]), count)).toBeGreaterThan(2.5);
    expect(brothersLead(rosterOf([SOLDIER], stronger), count)).toBeLessThan(-2.5);
  });

  // A skirmish has few tombstones to jump or flanks to reach, so this takes the standard armies.
  test('stride, raised alone, helps either side', () => {
    const raised = (side) => {
      const army = STANDARD_ROSTER[side];
      const units = army.units.map((kind) => ({ ...kind, stride: kind.stride + 1 }));
      return { ...STANDARD_ROSTER, [side]: { ...army, units } };
    };
    expect(brothersLead(raised('brothers'), 250)).toBeGreaterThan(2.5);
    expect(brothersLead(raised('demons'), 250)).toBeLessThan(-2.5);
  });
});

test.each([
  ['nobody moves or shoots', { moveSpeed: 0, attackSpeed: 0 }],
  ['every hit is absorbed', { absorb: 1 }],
  ['homing bullets are dodged for ever', { dodge: 1, homing: true }],
])('a match in which %s is a draw after five minutes', (_, numbers) => {
  const army = [{ ...SOLDIER, ...numbers, count: 2 }];
  const [result] = playBatch({ roster: rosterOf(army, army), seed: 1, first: 0, count: 1 });
  expect(result).toMatchObject({ outcome: 'draw', ticks: 5 * 60 * 20 });
});

test('the second scenario puts 10,000 units on squares of their own', () => {
  const match = startMatch(GRAND_ROSTER, Random.fromSeed(1));
  for (let tick = 0; tick < 10; tick++) match.step();
  expect(new Set(match.units.map((unit) => squareOf(unit).join())).size).toBe(10_000);
});
