import { expect, test } from 'vitest';
import { Random } from '#shared/random.ts';
import { NOWHERE, OPAQUE, blend, toPixel } from './bitmap.ts';
import { bitmapPainter } from './cpu-renderer.ts';
import { FlashGuard } from './flash-guard.ts';
import { movedBetween } from './picture.ts';
import { worstFlashing } from './testing/flashes.ts';
import { PALETTE } from './testing/palette.ts';

const CANVAS = { width: 96, height: 64 };
const [RED, GREEN, BLUE, YELLOW, FLOOR] = [...PALETTE.cells, PALETTE.floor].map(toPixel);
const FRAME_MS = 1000 / 60;

/** A far view that fills the canvas, at a pixel to the metre. `fill` is a colour or all the pixels. */
function pictureWith(fill, editedBox) {
  const pixels = fill.length ? fill : new Int32Array(CANVAS.width * CANVAS.height).fill(fill);
  const image = { ...CANVAS, left: 0, top: 0, pxPerMetre: 1 };
  const frame = { image, pixels, editedBox };
  return { frame, world: CANVAS, corner: { x: 0, y: 0 }, pxPerMetre: 1 };
}

/** `show` draws a picture through a guard, and returns a function from a place to its pixel. */
function screen(frameMs = FRAME_MS) {
  const [guard, paint, frames] = [new FlashGuard(PALETTE), bitmapPainter(PALETTE), []];
  function show(picture, moved) {
    const timeMs = frames.length * frameMs;
    const easing = guard.easingFor(picture, { timeMs, canvas: CANVAS, pixelRatio: 1, moved });
    const { pixels } = paint(picture, CANVAS, easing);
    frames.push({ timeMs, pixels: pixels.slice(0, 1) });
    return (x, y) => pixels[y * CANVAS.width + x];
  }
  const strobe = (count, moved) => {
    for (let frame = 0; frame < count; frame++) show(pictureWith(frame % 2 ? RED : YELLOW), moved);
  };
  const hasFlashed = () => worstFlashing(frames, { width: 1, height: 1 }, 341) > 0;
  return { guard, show, strobe, hasFlashed };
}

test('no sequence of colours flashes, however its rhythm and the display rate vary', () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = Random.fromSeed(seed);
    const frameMs = 1000 / random.pick([15, 20, 30, 60, 144]);
    const { show, hasFlashed } = screen(frameMs);
    for (let spell = 0; spell < 4; spell++) {
      const steps = Array.from({ length: random.pick([2, 2, 3, 4]) }, () => ({
        picture: pictureWith(random.pick([RED, GREEN, BLUE, YELLOW, FLOOR])),
        frames: Math.ceil(random.between(0, random.pick([40, 160, 320])) / frameMs),
      }));
      const cycle = steps.flatMap(({ picture, frames }) => Array(frames).fill(picture));
      const length = random.between(300, 2000) / frameMs;
      for (let frame = 0; frame < length; frame++) show(cycle[frame % cycle.length]);
    }
    expect(hasFlashed(), `seed ${seed}`).toBe(false);
  }
});

test('colours that change under four times a second are exact, and are again after a strobe', () => {
  const { guard, show, strobe } = screen();
  const isExact = () =>
    Array.from({ length: 160 }, (_, frame) => {
      const colour = Math.floor(frame / 16) % 2 ? FLOOR : YELLOW;
      return show(pictureWith(colour))(0, 0) === colour;
    }).every(Boolean);
  expect(isExact()).toBe(true);
  strobe(60);
  expect(guard.isEasing).toBe(true);
  expect([isExact(), isExact()]).toEqual([false, true]);
});

test('a strobe is stopped within two flashes, so that a GIF does not flash as it loops', () => {
  const { show } = screen(1000 / 15);
  const colours = [RED, GREEN, BLUE, YELLOW, RED, GREEN, BLUE];
  const shown = colours.map((colour) => show(pictureWith(colour))(0, 0));
  expect(shown.filter((pixel, at) => pixel === colours[at]).length).toBeLessThanOrEqual(5);
});

test('a pan neither sets easing off nor ends it', () => {
  const pan = { left: -1, top: 0, scale: 1 };
  const calm = screen();
  calm.strobe(60, pan);
  expect(calm.guard.isEasing).toBe(false);

  const flashing = screen();
  flashing.strobe(60);
  flashing.strobe(120, pan);
  for (let jerk = 0; jerk < 12; jerk++) {
    flashing.strobe(2, pan);
    flashing.strobe(2 * jerk);
  }
  expect(flashing.hasFlashed()).toBe(false);
});

test('after a rest one step is exact, and a strobe that goes on is eased from its start', () => {
  const { guard, show, strobe } = screen();
  strobe(60);
  guard.settle();
  expect(show(pictureWith(GREEN))(0, 0)).toBe(GREEN);
  expect(show(pictureWith(BLUE))(0, 0)).not.toBe(BLUE);
});

test('an edit shows at once in an eased picture, and of a large edit the middle does', () => {
  const { show, strobe } = screen();
  strobe(60);
  const small = show(pictureWith(BLUE, { minX: 10, minY: 10, maxX: 14, maxY: 14 }));
  expect([small(10, 50), small(13, 53)]).toEqual([BLUE, BLUE]);
  expect([small(20, 52), small(12, 12)]).not.toContain(BLUE);
  const large = show(pictureWith(GREEN, { minX: 0, minY: 0, maxX: 96, maxY: 64 }));
  expect(large(48, 32)).toBe(GREEN);
  expect(large(60, 32)).not.toBe(GREEN);
});

test('the painter eases as `blend` does', () => {
  const random = Random.fromSeed(1);
  const noise = () =>
    Int32Array.from(
      { length: CANVAS.width * CANVAS.height },
      () => random.below(2 ** 24) | (255 << 24),
    );
  const paint = bitmapPainter(PALETTE);
  const ease = (pixels, share, rounding) =>
    paint(pictureWith(pixels), CANVAS, { share, rounding, exact: NOWHERE }).pixels.slice();
  let before = ease(noise(), 1, 0);
  for (const [share, rounding] of [
    [0, 255],
    [3, 200],
    [128, 0],
    [OPAQUE, 255],
  ]) {
    const exact = noise();
    const expected = before.map((pixel, at) => blend(pixel, exact[at], share, rounding));
    before = ease(exact, share, rounding);
    expect(before.join()).toBe(expected.join());
  }
});

test('the eased picture moves with the view, so that a pan, a zoom or a resize leaves no ghost', () => {
  const paint = bitmapPainter(PALETTE);
  const kept = { share: 0, rounding: 0, exact: NOWHERE };
  const dotted = pictureWith(GREEN);
  dotted.frame.pixels[20 * CANVAS.width + 40] = RED;
  paint(dotted, CANVAS, kept);

  // The dot is at (40.5, 43.5) in the world, and the view goes to 2 m left of it and 3 m below.
  const from = { canvas: CANVAS, centre: { x: 48, y: 32 }, pxPerMetre: 1 };
  const to = { canvas: { width: 200, height: 200 }, centre: { x: 38.5, y: 40.5 }, pxPerMetre: 2 };
  const moved = movedBetween(from, to);
  const { pixels } = paint(pictureWith(BLUE), to.canvas, { ...kept, moved });
  expect([pixels.indexOf(RED), pixels.lastIndexOf(RED)]).toEqual([93 * 200 + 103, 94 * 200 + 104]);
  expect(pixels[0]).toBe(FLOOR);
  expect(movedBetween(to, to)).toBeUndefined();
});
