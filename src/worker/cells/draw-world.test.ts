import { describe, expect, onTestFinished, test } from 'vitest';
import { Pass } from '#build/cells-kernel.ts';
import { STEP } from '#shared/cells/constants.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { cellAt, drawnCell, rowLength } from '#shared/cells/frame.ts';
import { createCellTable } from '#shared/cells/scene.ts';
import { boxAround } from '#shared/cells/shapes.ts';
import { Random } from '#shared/random.ts';
import { plainHost } from '#worker/runtime/testing/rig.ts';
import { SharingPool } from '#worker/threads/testing/sharing-pool.ts';
import { drawn, generated, lens, openScene } from './testing/open-scene.ts';

const RECIPE = { pattern: 'random', seed: 5, cells: 6000 };

/** Red, green and blue each light one channel, so a pixel tells how much of each it has. */
const COLOURS = {
  inks: [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [100, 100, 100],
  ],
  floor: [0, 0, 0],
};

function seen(world, box, pxPerMetre, changes) {
  world.look(lens({ viewpoint: { box, pxPerMetre, ...COLOURS }, ...changes }));
  return drawn(world);
}

function whole(world) {
  const { width, height } = world.snapshot();
  return { minX: 0, minY: 0, maxX: width, maxY: height };
}

function levelsAt({ image, pixels }, column, row) {
  const pixel = pixels[(row - image.top) * rowLength(image) + column - image.left];
  return [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
}

function sceneOf(width, height, list) {
  const cells = createCellTable(list.length);
  list.forEach((cell, id) => Object.keys(cell).forEach((key) => (cells[key][id] = cell[key])));
  return writeScene({ width, height, cells });
}

/** Blind cells on a square grid. */
function lattice(side, pitch, cellAtPoint) {
  const list = Array.from({ length: side * side }, (_, id) => {
    const [column, row] = [id % side, Math.floor(id / side)];
    return { x: (column + 1) * pitch, y: (row + 1) * pitch, ...cellAtPoint(column, row) };
  });
  return openScene(sceneOf((side + 1) * pitch, (side + 1) * pitch + 10, list));
}

describe('a frame of cells', () => {
  test.each(['kd', 'quad', 'brute'])(
    'holds all that reach into the view, and few more (%s)',
    (index) => {
      const world = generated({ ...RECIPE, cells: 2000 });
      const { width, height, cells: table } = world.snapshot();
      const random = Random.fromSeed(1);
      for (let views = 0; views < 20; views++) {
        const centre = { x: random.between(0, width), y: random.between(0, height) };
        const reach = Math.min(width, height) / 20;
        const { cells } = seen(world, boxAround(centre, centre, reach), 100, { index });
        const within = (limit) =>
          [...table.x.keys()].filter((id) => {
            const apart = Math.max(
              Math.abs(table.x[id] - centre.x),
              Math.abs(table.y[id] - centre.y),
            );
            return apart < limit + table.radius[id];
          });
        const ids = cells.map(({ id }) => id);
        expect(ids).toEqual(expect.arrayContaining(within(reach)));
        expect(within(2 * reach)).toEqual(expect.arrayContaining(ids));
      }
    },
  );

  test('holds each living cell once, as it is, after ticks, deletions and additions', () => {
    const world = generated({ ...RECIPE, cells: 1000 });
    world.step();
    const { x, y } = world.snapshot().cells;
    for (let id = 0; id < 1000; id += 3) world.apply({ type: 'remove', id });
    const cell = { x: x[0], y: y[0], radius: 0.01, range: 1, colour: 2 };
    expect(world.apply({ type: 'add', cells: [cell] }).ok).toBe(true);

    const { frame, cells: shown } = drawn(world);
    const table = world.snapshot().cells;
    const rounded = (metres) => Math.trunc(metres * frame.unitsPerMetre) / frame.unitsPerMetre;
    const living = [...Array(1001).keys()].filter((id) => id === 1000 || id % 3 !== 0);
    expect(shown).toEqual(
      living.map((id, row) => ({
        id,
        x: rounded(table.x[row]),
        y: rounded(table.y[row]),
        radius: Math.fround(table.radius[row]),
        colour: table.colour[row],
      })),
    );
    expect(shown.map((centre) => cellAt(frame, centre, 0)?.id)).toEqual(living);
  });

  test.each(['random', 'whirlpools'])(
    'starts each glide where the cell stood before (%s)',
    (pattern) => {
      const world = generated({ pattern, seed: 1, cells: 2500 });
      for (let tick = 1; tick <= 40; tick++) {
        const before = world.snapshot().cells;
        world.step();
        const { frame } = drawn(world);
        const misses = Array.from({ length: frame.cellCount }, (_, place) => {
          const { id, x, y } = drawnCell(frame, place, 1);
          return Math.hypot(x - before.x[id], y - before.y[id]);
        });
        expect(Math.max(...misses), `tick ${tick}`).toBeLessThan(STEP / 100);
      }
    },
  );

  test('has no glide for a cell that was put in its place, or after a restore', () => {
    const world = openScene('20 20\n2\n5 5 1 0 r\n15 5 1 0 r\n');
    const startHeights = () => {
      const { frame } = drawn(world);
      const starts = [0, 1].map((place) => drawnCell(frame, place, 1)).sort((a, b) => a.id - b.id);
      return starts.map(({ y }) => Number(y.toFixed(3)));
    };
    world.step();
    world.apply({ type: 'move', id: 0, to: { x: 5, y: 12 } });
    expect(startHeights()).toEqual([12, 5]);
    world.restore(world.snapshot());
    expect(startHeights()).toEqual([12, 5.067]);
  });

  test('holds what lies around a followed cell, however far that has gone since the page asked', () => {
    const world = openScene('100 10\n3\n5 5 0.5 0 y\n25 0.5 0.5 0 g\n80 0.5 0.5 0 g\n');
    const followed = { id: 0, x: 5, y: 5 };
    const viewpoint = {
      box: boxAround(followed, followed, 5),
      pxPerMetre: 50,
      followed,
      ...COLOURS,
    };
    world.look(lens({ inspectedId: 0, viewpoint }));
    const idsDrawn = () => drawn(world).cells.map(({ id }) => id);
    expect(idsDrawn()).toEqual([0]);
    for (let tick = 0; tick < 300; tick++) world.step();
    expect(idsDrawn()).toEqual([0, 1]);
  });

  test('is hit where a gliding cell is drawn, not where it is going', () => {
    const world = openScene('20 20\n1\n5 5 0.01 0 y\n');
    world.step();
    const { frame } = drawn(world);
    const halfWay = { x: 5 + STEP / 2, y: 5 };
    expect([0.5, 0].map((toGo) => cellAt(frame, halfWay, 0, toGo)?.id)).toEqual([0, undefined]);
  });

  test('tells apart two specks a centimetre apart at the far end of the widest world', () => {
    const { frame } = drawn(
      openScene('1000000 10\n2\n999999 5 0.004 0 r\n999999.01 5 0.004 0 g\n'),
    );
    expect(cellAt(frame, { x: 999_999.002, y: 5 }, 0)).toMatchObject({ id: 0, colour: 0 });
    expect(cellAt(frame, { x: 999_999.008, y: 5 }, 0)).toMatchObject({ id: 1, colour: 1 });
    expect(cellAt(frame, { x: 999_999.02, y: 5 }, 0.001)).toBeUndefined();
  });

  test('keeps a cell that lies far outside the walls outside them', () => {
    const [left, right] = drawn(openScene('10 10\n2\n-1e9 5 1 0 r\n1e9 5 1 0 r\n')).cells;
    expect(left.x).toBeLessThan(-5);
    expect(right.x).toBeGreaterThan(15);
  });
});

describe('an image', () => {
  /** Each cell's area, spread by a cubic B-spline, one cell and one pixel at a time. */
  function plainSums({ height, cells }, image) {
    const spline = (d) => (d < 1 ? 2 / 3 - d * d + d ** 3 / 2 : Math.max(2 - d, 0) ** 3 / 6);
    const sums = Array.from({ length: image.width * image.height }, () => [0, 0, 0, 0]);
    cells.colour.forEach((colour, id) => {
      const x = cells.x[id] * image.pxPerMetre - image.left;
      const y = (height - cells.y[id]) * image.pxPerMetre - image.top;
      const area = Math.PI * (cells.radius[id] * image.pxPerMetre) ** 2;
      for (let row = Math.floor(y) - 2; row <= y + 2; row++) {
        for (let column = Math.floor(x) - 2; column <= x + 2; column++) {
          if (colour > 3 || row < 0 || row >= image.height || column < 0 || column >= image.width)
            continue;
          const share = spline(Math.abs(column + 0.5 - x)) * spline(Math.abs(row + 0.5 - y));
          sums[row * image.width + column][colour] += area * share;
        }
      }
    });
    return sums;
  }

  test.each(['kd', 'quad'])(
    'is what a plain loop over the cells gives, after edits too (%s)',
    (index) => {
      // At this size, and this zoom, cells are neither brightened nor drawn as discs.
      const random = Random.fromSeed(2);
      const world = lattice(90, 1, () => ({
        radius: random.between(0.25, 0.4),
        colour: random.below(4),
      }));
      world.look(lens({ index }));
      for (let tick = 0; tick < 12; tick++) world.step();
      world.apply({
        type: 'erase',
        stroke: { from: { x: 30, y: 40 }, to: { x: 60, y: 50 }, reach: 6 },
      });
      const stroke = { from: { x: 40, y: 45 }, to: { x: 50, y: 45 }, reach: 3 };
      const brush = { type: 'brush', stroke, pitch: 0.9, radius: 0.3, range: 0, ink: { seed: 1 } };
      expect(world.apply(brush).ok).toBe(true);

      const { frame } = seen(world, { minX: 11.3, minY: 20, maxX: 200, maxY: 80.6 }, 2.9, {
        index,
      });
      const { image } = frame;
      expect(image).toMatchObject({ left: 31, width: 233, height: 178 });
      const errors = plainSums(world.snapshot(), image).flatMap((sums, at) => {
        const total = Math.max(sums[0] + sums[1] + sums[2] + sums[3], 1);
        const levels = levelsAt(
          frame,
          image.left + (at % image.width),
          image.top + Math.floor(at / image.width),
        );
        return levels.map((level, channel) =>
          Math.abs(level - (255 * sums[channel] + 100 * sums[3]) / total),
        );
      });
      // A centre is placed to a 64th of a pixel.
      expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThan(7);
    },
  );

  test('mixes the colours by their area, not by their number or their order', () => {
    const world = lattice(100, 1, (column, row) =>
      (column + row) % 2 === 0 ? { radius: 0.45, colour: 0 } : { radius: 0.15, colour: 2 },
    );
    const [red, green, blue] = levelsAt(seen(world, whole(world), 0.3).frame, 15, 18);
    expect(red / blue).toBeCloseTo(9, 0);
    expect(green).toBe(0);
  });

  test.each([0.4, 0.62, 0.75])(
    'of a moving lattice %f px apart has no bands or shimmer',
    (zoom) => {
      const world = lattice(100, 1, () => ({ radius: 0.2, colour: 0 }));
      // A few larger cells set the exposure, so that the lattice is grey and not clipped to white.
      const sized = world.snapshot();
      sized.cells.radius.fill(0.4, 0, 1000);
      const grey = openScene(writeScene(sized));
      const levels = [];
      for (let tick = 0; tick < 15; tick++) {
        grey.step();
        const { frame } = seen(grey, whole(grey), zoom);
        for (let at = 15; at < 30; at++) levels.push(levelsAt(frame, at, at)[0]);
      }
      expect(Math.min(...levels)).toBeGreaterThan(50);
      expect(Math.max(...levels)).toBeLessThan(Math.min(...levels) + 5);
    },
  );

  test('shows a giant among the specks as a disc of its own size', () => {
    const specks = Array.from({ length: 3000 }, (_, id) => ({
      x: 1 + id / 10,
      y: 1,
      radius: 0.01,
    }));
    const world = openScene(
      sceneOf(400, 300, [...specks, { x: 200, y: 150, radius: 100, colour: 1 }]),
    );
    const { frame } = seen(world, whole(world), 1);
    const area = frame.pixels.reduce((sum, pixel) => sum + ((pixel >> 8) & 255) / 255, 0);
    expect(area / (Math.PI * 100 * 100)).toBeCloseTo(1, 3);
    expect([levelsAt(frame, 298, 150)[1], levelsAt(frame, 301, 150)[1]]).toEqual([255, 0]);
  });

  test('is not sent for a near view, for few cells, or if a cell lies outside the walls', () => {
    const isImage = (world, pxPerMetre) =>
      seen(world, whole(world), pxPerMetre).frame.image !== null;
    const world = generated(RECIPE);
    const strayed = structuredClone(world.snapshot());
    strayed.cells.x[0] = -5;
    expect([isImage(world, 0.5), isImage(world, 10)]).toEqual([true, false]);
    expect(isImage(generated({ ...RECIPE, cells: 100 }), 0.5)).toBe(false);
    expect(isImage(openScene(writeScene(strayed)), 0.5)).toBe(false);
  });

  test('leaves it to the world to say which cell is at a point', () => {
    const world = lattice(50, 1, () => ({ radius: 0.2, colour: 0 }));
    const idAt = (x, y, slack) => world.questions.cellAt({ point: { x, y }, slack })?.id;
    expect([idAt(3.1, 2, 0), idAt(3.6, 2, 5), idAt(3.5, 2.5, 0.1)]).toEqual([52, 53, undefined]);
  });
});

test('helper threads draw the same frames as one thread', async () => {
  const pool = new SharingPool(3);
  onTestFinished(() => pool.stop());
  await pool.start();
  const recipe = { pattern: 'whirlpools', seed: 1, cells: 10_000 };
  const [alone, shared] = [generated(recipe), generated(recipe, { ...plainHost(), pool })];
  const framesOf = (world) => {
    world.step();
    const box = whole(world);
    return [
      seen(world, box, 3).frame.pixels,
      seen(world, { ...box, maxX: box.maxX / 2 }, 50).cells,
    ];
  };
  const expected = framesOf(alone);
  expect(Math.min(...expected.map(({ length }) => length))).toBeGreaterThan(2000);
  expect(framesOf(shared)).toEqual(expected);
  expect([...pool.sharedPasses]).toEqual(expect.arrayContaining([Pass.packCells, Pass.paintTile]));
});
