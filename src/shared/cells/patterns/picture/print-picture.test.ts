import { describe, expect, onTestFinished, test } from 'vitest';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { packLinkContent } from '#shared/link.ts';
import { Random } from '#shared/random.ts';
import { complete } from '#shared/steps.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { STEP } from '../../constants.ts';
import { describeMisplaced } from '../../explanation.ts';
import { separateInks } from './inks.ts';
import { makePlate } from './plate.ts';
import { USUAL_PICTURE_CELLS, printPicture } from './print-picture.ts';
import { BLACK, CLEAR, WHITE, paint, ring } from './testing/paint.ts';

const plateOf = (pixels, isInverted = false) =>
  complete(makePlate(complete(separateInks(pixels, isInverted))));
const print = (plate, cells, keepsMoving) => complete(printPicture(plate, { cells, keepsMoving }));

function start(arena) {
  const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE });
  onTestFinished(() => engine.dispose());
  return engine;
}

/** The cells that can be seen, with their places as shares of the world, from the top left. */
function runnersOf({ width, height, cells: { x, y, radius, colour } }) {
  return [...x.keys()]
    .filter((id) => radius[id] > 0.01)
    .map((id) => ({
      id,
      x: x[id] / width,
      y: 1 - y[id] / height,
      radius: radius[id],
      colour: colour[id],
    }));
}

function noise(side, share) {
  const random = Random.fromSeed(side);
  const anyColour = () => [random.below(256), random.below(256), random.below(256)];
  return paint(side, side, () => (random.fraction() < share ? anyColour() : BLACK));
}

const PLATES = {
  'one pixel': plateOf(paint(1, 1, () => WHITE)),
  'a ring': plateOf(ring(WHITE, CLEAR)),
  'line art': plateOf(ring(BLACK, WHITE, 0.005), true),
  'a wide picture': plateOf(paint(150, 90, (x, y) => [255 * x, 255 * y, 255 * (1 - x)])),
  'a tall picture': plateOf(paint(30, 100, () => WHITE)),
  noise: plateOf(noise(130, 1)),
  stars: plateOf(noise(400, 0.05)),
  'a few stars': plateOf(noise(1000, 0.004)),
};
const SLIVERS = {
  'a wide sliver': plateOf(paint(4096, 1, () => WHITE)),
  'a tall sliver': plateOf(paint(2, 4096, () => WHITE)),
};

describe.each([
  ['keeps moving', true],
  ['dissolves', false],
])('a picture that %s', (_, keepsMoving) => {
  test.each(Object.keys(PLATES))('of %s has the usual count, and fits in a link', (name) => {
    const { arena, specks } = print(PLATES[name], USUAL_PICTURE_CELLS, keepsMoving);
    expect(arena.cells.x).toHaveLength(USUAL_PICTURE_CELLS);
    expect(runnersOf(arena)).toHaveLength(USUAL_PICTURE_CELLS - specks);
    expect(() => packLinkContent(Buffer.from(writeScene(arena)))).not.toThrow();
  });

  test.each(Object.entries({ ...PLATES, ...SLIVERS }))('of %s is a valid scene', (_, plate) => {
    for (const cells of [1000, 4321]) {
      const { arena } = print(plate, cells, keepsMoving);
      expect(Math.abs(arena.cells.x.length / cells - 1)).toBeLessThan(0.1);
      expect(describeMisplaced(start(arena).misplaced())).toBeUndefined();
    }
  });

  test('has each colour where the picture has it, the right way round', () => {
    const quarters = [
      [255, 0, 0],
      [0, 255, 90],
      [0, 60, 255],
      [255, 235, 0],
    ];
    const quarterAt = (x, y) => (x < 0.5 ? 0 : 1) + (y < 0.5 ? 0 : 2);
    const plate = plateOf(paint(80, 80, (x, y) => quarters[quarterAt(x, y)]));
    const runners = runnersOf(print(plate, 8000, keepsMoving).arena);
    const inPlace = runners.filter(({ x, y, colour }) => colour === quarterAt(x, y));
    expect(inPlace.length / runners.length).toBeGreaterThan(0.95);
  });

  test('has larger cells where the picture is brighter, also if it is faint', () => {
    const plate = plateOf(paint(100, 100, (x) => Array(3).fill(20 + 40 * x)));
    const runners = runnersOf(print(plate, 8000, keepsMoving).arena).sort((a, b) => a.x - b.x);
    const [left, middle, right] = [0.1, 0.5, 0.9].map(
      (share) => runners[Math.floor(share * runners.length)].radius,
    );
    expect(middle).toBeGreaterThan(1.2 * left);
    expect(right).toBeGreaterThan(1.2 * middle);
  });

  test('has no cell where the picture is empty', () => {
    const runners = runnersOf(print(PLATES['a ring'], 8000, keepsMoving).arena);
    const distances = runners.map(({ x, y }) => Math.hypot(x - 0.5, y - 0.5));
    expect(Math.min(...distances)).toBeGreaterThan(0.3);
    expect(Math.max(...distances)).toBeLessThan(0.52);
  });
});

test.each(['one pixel', 'a ring', 'a wide picture', 'a tall picture'])(
  '%s that keeps moving is whole again after its period, with every runner at full speed',
  (name) => {
    const { arena, period } = print(PLATES[name], 2500, true);
    const engine = start(arena);
    const strays = (distance) =>
      runnersOf(arena).filter(({ id, colour }) => {
        const cell = engine.cell(id);
        const gone = Math.hypot(cell.x - arena.cells.x[id], cell.y - arena.cells.y[id]);
        return cell.colour !== colour || Math.abs(gone - distance) > 1e-6;
      });
    engine.advance(period);
    expect(strays(0)).toEqual([]);
    engine.step();
    expect(strays(STEP)).toEqual([]);
  },
);

test.each(['a ring', 'a wide picture'])('%s that dissolves comes to rest at the walls', (name) => {
  const { arena } = print(PLATES[name], 2500, false);
  const engine = start(arena);
  engine.advance(3000);
  const inMiddle = (cells) =>
    runnersOf({ ...arena, cells }).filter(({ x, y }) => Math.hypot(x - 0.5, y - 0.5) < 0.37).length;
  expect(engine.frozen).toBe(true);
  expect(inMiddle(engine.snapshot().cells)).toBeLessThan(inMiddle(arena.cells) / 3);
});

test('a picture with nothing in it has no plate', () => {
  expect(
    plateOf(
      paint(3, 3, () => CLEAR),
      true,
    ),
  ).toBeUndefined();
  expect(
    plateOf(
      paint(3, 3, () => WHITE),
      true,
    ),
  ).toBeUndefined();
});
