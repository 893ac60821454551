import { describe, expect, test } from 'vitest';
import { skirmish, squareOf } from './testing/skirmish.ts';

/** One shot on the first tick, and the next after ten seconds. */
const ONE_SHOT = { attackSpeed: 0.1 };
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe('straight bullets', () => {
  test.each([
    [3, 93],
    [50, 99],
  ])('an attack of 10 against a defence of %i leaves %i of 100', (defence, left) => {
    const { run, a } = skirmish(['A...a', '.....'], { A: ONE_SHOT, a: { defence } });
    run(20);
    expect(a.health).toBe(left);
  });

  test('one is fired only at an enemy in the same row or column, and within range', () => {
    const { match, run } = skirmish(['A...a', '.b...'], { A: { ...ONE_SHOT, range: 3 } });
    run(5);
    expect(match.bullets).toEqual([]);
  });

  test('one passes healthy allies and tombstones, and stops at the first enemy', () => {
    const { run, B, a, b } = skirmish(['AB#.ab', '......'], { A: ONE_SHOT });
    run(20);
    expect([B.health, a.health, b.health]).toEqual([100, 90, 100]);
  });

  test('a wounded ally stops one and is healed, no further than to full health', () => {
    const { run, A, B, a } = skirmish(['A.B.a', '.....'], { A: { ...ONE_SHOT, heal: 8 } });
    B.health = 95;
    run(20);
    expect([B.health, a.health, A.healingDone]).toEqual([100, 100, 5]);
  });

  test('one that is dodged flies on to the next enemy, and one that is absorbed does not', () => {
    const kinds = { A: ONE_SHOT, a: { dodge: 1 }, b: { absorb: 1 }, c: {} };
    const { match, run, a, b, c } = skirmish(['A.abc.', '......'], kinds);
    run(7);
    expect([a.health, b.health, c.health, match.bullets.length]).toEqual([100, 100, 100, 0]);
  });

  test('a unit gets one chance to dodge, however slowly the bullet passes', () => {
    const hits = seeds(400).filter((seed) => {
      const kinds = { A: ONE_SHOT, a: { dodge: 0.75 } };
      const { run, a } = skirmish(['Aa', '..'], kinds, { seed, bulletSpeed: 2 });
      run(20);
      return a.isWounded;
    });
    expect(Math.abs(hits.length - 100)).toBeLessThan(30);
  });

  test.each([1, 7, 20, 33, 100])('at %i squares a second one hits the nearest enemy', (speed) => {
    const { run, a, b } = skirmish(
      ['A..ab....', '.........'],
      { A: ONE_SHOT },
      { bulletSpeed: speed },
    );
    run(100);
    expect([a.health, b.health]).toEqual([90, 100]);
  });

  test('even the fastest falls at the end of its range', () => {
    const kinds = { A: { ...ONE_SHOT, range: 2 }, a: { dodge: 1 } };
    const { run, b } = skirmish(['A.ab..', '......'], kinds, { bulletSpeed: 100 });
    run(5);
    expect(b.health).toBe(100);
  });

  test('an ultimate doubles damage and healing', () => {
    const kinds = { A: ONE_SHOT, B: { ...ONE_SHOT, heal: 7 }, a: { defence: 2 } };
    const { run, C, a } = skirmish(['A....a', 'BC...b'], kinds, { ultimateChance: 1 });
    C.health = 50;
    run(20);
    expect([a.health, C.health]).toEqual([84, 64]);
  });
});

describe('homing bullets', () => {
  const MAP = ['a.....', '......', '......', '...A..', '......', '.....B'];
  const HOMING = { ...ONE_SHOT, homing: true };

  test('one follows an enemy on a diagonal to wherever it goes', () => {
    const { match, run, A } = skirmish(MAP, { a: HOMING });
    run(2);
    match.field.lift(A);
    match.field.place(A, match.field.squareAt(0, 5));
    run(40);
    expect(A.health).toBe(90);
  });

  test('one keeps coming round at a target that dodges, until that target dies', () => {
    const { match, run, A } = skirmish(MAP, { a: HOMING, A: { dodge: 1 }, B: { dodge: 1 } });
    run(150);
    expect(match.bullets[0].location.distance(A.location)).toBeLessThan(4);
    A.pendingDamage = 100;
    run(2);
    expect(match.bullets).toEqual([]);
  });

  test.each([1, 6, 40, 100])('at %i squares a second one hits in the end', (homingSpeed) => {
    for (const seed of seeds(10)) {
      const kinds = { a: { ...HOMING, attackSpeed: 0.001 }, A: { dodge: 0.5 }, B: { dodge: 1 } };
      const { run, A } = skirmish(MAP, kinds, { homingSpeed, seed });
      run(1500 / homingSpeed + 30);
      expect(A.health).toBe(90);
    }
  });
});

describe('health', () => {
  test('an aura heals the allies in the squares around it each second, and nobody else', () => {
    const { match, run } = skirmish(['B....', '.A.C.', '.Da..'], { A: { aura: 4 } });
    for (const unit of match.units) unit.health = 50;
    run(40);
    const health = Object.fromEntries(match.units.map((unit) => [unit.kind.name, unit.health]));
    expect(health).toEqual({ A: 50, B: 58, C: 50, D: 58, a: 50 });
  });

  test('bullets that arrive together kill once, and the tombstone blocks the square', () => {
    const kinds = { A: ONE_SHOT, B: ONE_SHOT, a: { health: 5 } };
    const { match, run, a, A } = skirmish(['A.a.B', '.b...'], kinds);
    run(10);
    expect([a.health, a.lastHurt, match.living.length]).toEqual([0, 20, 3]);
    const landings = [];
    match.field.lift(A);
    match.field.place(A, a.square - 1);
    match.tactics[A.side].addLandings(A, 0, landings);
    expect(landings).toEqual([]);
  });

  test('the last two killing each other is a draw', () => {
    const duellist = { ...ONE_SHOT, health: 10 };
    const { match, run } = skirmish(['A...a', '.....'], { A: duellist, a: duellist });
    run(10);
    expect(match.outcome()).toBe('draw');
  });
});

describe('moving', () => {
  const WALKER = { moveSpeed: 10, range: 1 };

  test('a unit takes the shortest way round allies and tombstones', () => {
    const { run, A } = skirmish(['A.#.a', '..B..', '.....'], { A: WALKER });
    // Seven steps lead to a square beside the enemy, on ticks 1, 3, ... 13.
    run(12);
    expect(A.location.distance({ x: 4.5, y: 0.5 })).toBeGreaterThan(1);
    run(1);
    expect(A.location.distance({ x: 4.5, y: 0.5 })).toBe(1);
  });

  test('a long stride jumps a wall of tombstones that stops a short one', () => {
    const map = ['A#...a', '.#....'];
    const [short, long] = [1, 2].map((stride) => skirmish(map, { A: { ...WALKER, stride } }));
    short.run(40);
    long.run(40);
    expect([squareOf(short.A)[0], squareOf(long.A)]).toEqual([0, [4, 0]]);
  });

  test('a unit stands until a bullet is two squares away, then steps out of its row', () => {
    const { match, run, a } = skirmish(['A......a', '........'], {
      A: ONE_SHOT,
      a: { moveSpeed: 10 },
    });
    while (squareOf(a)[1] === 0 && match.tick < 20) run(1);
    expect(Math.floor(match.bullets[0].location.x)).toBeGreaterThanOrEqual(5);
    run(20);
    expect(a.health).toBe(100);
  });

  test('a contested square goes to one unit, and to each side equally often', () => {
    const wins = seeds(400).filter((seed) => {
      const { run, A, a } = skirmish(['A.a.', '##..'], { A: WALKER, a: WALKER }, { seed });
      run(1);
      expect([squareOf(A)[0], squareOf(a)[0]].filter((x) => x === 1)).toHaveLength(1);
      return squareOf(A)[0] === 1;
    });
    expect(Math.abs(wins.length - 200)).toBeLessThan(35);
  });

  test('speeds that do not divide a second are kept to on average', () => {
    const { run, A } = skirmish(['Aa', '..'], {
      A: { attackSpeed: 3, attack: 1 },
      a: { health: 999 },
    });
    run(20 * 30);
    expect(A.damageDone).toBe(90);
  });
});
