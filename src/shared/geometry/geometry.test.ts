import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Hitbox } from './hitbox.ts';
import { Location, Vector } from './points.ts';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 6, numRuns: 300 });
const real = (limit) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * limit);
const anyPoint = fc.record({ x: real(100), y: real(100) });

// Quarters are exact in binary and often tie, so edges get tested.
const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((n) => n / 4);
const gridPoint = fc.record({ x: quarters(-2, 2), y: quarters(-2, 2) });
const gridBox = fc
  .tuple(gridPoint, quarters(0.25, 3), quarters(0.25, 3))
  .map(([centre, width, height]) => new Hitbox(new Location(centre), width, height));

const xy = ({ x, y }) => [x, y];

describe('Location', () => {
  test('changes in place, so calls chain', () => {
    const location = new Location(3, 5);
    expect(location.add(6, 1).center()).toBe(location);
    expect(xy(location)).toEqual([9.5, 6.5]);
    expect(xy(location.subtract({ x: 10, y: 1 }).multiply(3).round())).toEqual([-2, 16]);
    expect(xy(location.zero())).toEqual([0, 0]);
  });

  test('subtracting undoes adding, in either form', () => {
    check(gridPoint, gridPoint, (a, b) => new Location(a).add(b).subtract(b.x, b.y).equals(a));
  });

  test('a point, its corner and its centre are in one square, and the next square is not', () => {
    check(anyPoint, (point) => {
      const location = new Location(point);
      expect(location.copy().round().equalsCenter(point)).toBe(true);
      expect(location.copy().center().equalsCenter(point)).toBe(true);
      expect(location.copy().add(0, 1).equalsCenter(point)).toBe(false);
      expect(location.equals(point)).toBe(true);
    });
  });

  test('distance is Euclidean', () => {
    check(anyPoint, anyPoint, (a, b) => {
      expect(new Location(a).distance(b)).toBeCloseTo(Math.hypot(a.x - b.x, a.y - b.y), 10);
    });
  });

  test('moving toward a waypoint covers the distance given and never overshoots', () => {
    check(anyPoint, anyPoint, quarters(0, 200), (from, to, distance) => {
      const gap = Math.hypot(from.x - to.x, from.y - to.y);
      const moved = new Location(from).moveToward(to, distance);
      expect(moved.distance(from)).toBeCloseTo(Math.min(gap, distance), 9);
      expect(moved.distance(to)).toBeCloseTo(Math.max(0, gap - distance), 9);
    });
    expect(xy(new Location(2, 2).moveToward({ x: 2, y: 2 }, 0))).toEqual([2, 2]);
  });

  test('the map holds its lower edges, and a box that touches any edge', () => {
    const map = { width: 4, height: 3 };
    expect(new Location(0, 0).isInMap(map)).toBe(true);
    expect(new Location(4, 1).isInMap(map)).toBe(false);
    expect(new Location(1, -0.1).isInMap(map)).toBe(false);
    expect(new Location(3.5, 2.5).isInMap(map, 1)).toBe(true);
    expect(new Location(3.5, 2.5).isInMap(map, { width: 1, height: 1.5 })).toBe(false);
  });

  test('a square is 64 pixels unless told otherwise', () => {
    const location = new Location(1.5, 2);
    expect([location.pixelX(), location.pixelY(), location.pixelX(10)]).toEqual([96, 128, 15]);
  });

  test('a listener hears each real change once, until it is removed', () => {
    const location = new Location(1, 1);
    const heard = [];
    const remove = location.onChange((changed) => heard.push(xy(changed)));
    location.add(1, 1).set(2, 2).setY(5);
    location.x = 7;
    location.copy().zero();
    remove();
    location.zero();
    expect(heard).toEqual([
      [2, 2],
      [2, 5],
      [7, 5],
    ]);
  });

  test('a listener that removes itself does not silence the next', () => {
    const location = new Location(0, 0);
    const next = vi.fn();
    const remove = location.onChange(() => remove());
    location.onChange(next);
    location.setX(1);
    expect(next).toHaveBeenCalledOnce();
  });

  test('its JSON is its position', () => {
    expect(JSON.stringify(new Location(1, 2.5))).toBe('{"x":1,"y":2.5}');
  });
});

describe('Vector', () => {
  test('made from two points, it leads from the first to the second', () => {
    check(gridPoint, gridPoint, (a, b) => new Location(a).add(new Vector(a, b)).equals(b));
  });

  test('arithmetic works on both axes', () => {
    const vector = new Vector({ x: 1, y: 2 }).add(5, 7).subtract({ x: 0, y: 1 }).divide(2);
    expect(vector.length()).toBe(5);
    expect(xy(vector.copy().negate().toLocation().toVector())).toEqual([-3, -4]);
    expect(xy(vector.normalize())).toEqual([0.6, 0.8]);
  });

  test("its angle agrees with the engine's own", () => {
    check(anyPoint, ({ x, y }) => {
      expect(new Vector(x, y).angle()).toBeCloseTo(Math.atan2(y + 0, x + 0), 14);
    });
  });

  test("rotation agrees with the engine's own", () => {
    check(anyPoint, real(20), ({ x, y }, angle) => {
      const turned = new Vector(x, y).rotate(angle);
      expect(turned.x).toBeCloseTo(x * Math.cos(angle) - y * Math.sin(angle), 11);
      expect(turned.y).toBeCloseTo(x * Math.sin(angle) + y * Math.cos(angle), 11);
    });
  });

  test('right angles and diagonals are exact', () => {
    expect(xy(new Vector(2, 0).rotate(90, 'degrees'))).toEqual([0, 2]);
    expect(xy(new Vector(2, 1).rotate(-Math.PI))).toEqual([-2, -1]);
    expect(new Vector(-3, 3).angle('degrees')).toBe(135);
    expect(new Vector(-1, 0).angle('degrees')).toBe(180);
  });

  test('nothing turns the zero vector into NaN', () => {
    expect(xy(new Vector(0, 0).normalize().divide(0).rotate(1).negate())).toEqual([0, 0]);
    expect(new Vector(0, 0).angle()).toBe(0);
  });
});

describe('Hitbox', () => {
  test('it follows its centre, and once locked hands out only copies', () => {
    const centre = new Location(1, 1);
    const box = new Hitbox(centre, 2, 1);
    box.location().add(1, 0);
    expect([xy(box.min()), xy(box.max())]).toEqual([
      [1, 0.5],
      [3, 1.5],
    ]);
    box.lockLocation().location().zero();
    centre.add(0, 1);
    expect(xy(box)).toEqual([2, 2]);
  });

  test('two boxes overlap when they share some area', () => {
    const shared = (a, b, axis) =>
      Math.min(a.max()[axis], b.max()[axis]) - Math.max(a.min()[axis], b.min()[axis]);
    check(gridBox, gridBox, (a, b) => {
      expect(a.overlaps(b)).toBe(shared(a, b, 'x') > 0 && shared(a, b, 'y') > 0);
    });
  });

  test('of the boxes that tile a map, exactly one contains each point', () => {
    const middles = [-1.5, -0.5, 0.5, 1.5, 2.5];
    const tiles = middles.flatMap((x) => middles.map((y) => new Hitbox(new Location(x, y), 1)));
    check(gridPoint, (point) => {
      const holders = tiles.filter((tile) => tile.contains(point));
      expect(holders.map((tile) => tile.location().equalsCenter(point))).toEqual([true]);
    });
  });

  test('a sweep finds the overlap that many small steps find first', () => {
    const steps = 1024;
    check(gridBox, gridBox, gridPoint, (box, other, motion) => {
      const at = (share) => new Vector(motion).multiply(share).add(box).toLocation();
      const first = Array.from({ length: steps }, (_, step) => step / steps).find((share) =>
        new Hitbox(at(share), box.width, box.height).overlaps(other),
      );
      if (first === undefined) expect(box.sweep(motion, other)).toBe(Infinity);
      else expect(box.sweep(motion, other)).toBeCloseTo(first, 2);
    });
  });

  test('a negative size is refused', () => {
    expect(() => new Hitbox(new Location(0, 0), -1)).toThrow(RangeError);
  });
});

test('boxes whose corners meet do not overlap, however their sizes round', () => {
  const [left, right] = [0.4, 0.6].map((x) => new Hitbox(new Location(x, 0), 0.2));
  expect(left.max().x).toBe(right.min().x);
  expect([left.overlaps(right), right.overlaps(left)]).toEqual([false, false]);
});

test('plain JavaScript can neither resize nor unlock a hitbox', () => {
  const box = new Hitbox(new Location(1, 2), 3).lockLocation();
  expect(() => (box.width = 9)).toThrow(TypeError);
  expect(Object.keys(box)).toEqual([]);
  expect(JSON.stringify(box)).toBe('{"x":1,"y":2,"width":3,"height":3}');
});

test('an unknown unit of angle is refused', () => {
  expect(() => new Vector(1, 0).rotate(90, 'deg')).toThrow("not 'deg'");
});

test.each([false, true])('a location copies as a plain point (with a listener: %s)', (listens) => {
  const location = new Location(3, 4);
  if (listens) location.onChange(() => undefined);
  location.y = 5;
  const copies = [{ ...location }, structuredClone(location), JSON.parse(JSON.stringify(location))];
  for (const copy of copies) expect(copy).toEqual({ x: 3, y: 5 });
});
