/**
 * Every sample and named rule, drawn as the CPU renderer draws it on a screen of 1024 × 768, under a
 * clock that the test keeps. `--mode long` tries every pace and more zooms, and prints what it measured.
 */
import { expect, test } from 'vitest';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { viewFrame } from '#shared/cells/frame.ts';
import { USUAL_CROWDING } from '#shared/cells/patterns/recipe.ts';
import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import { NAMED_RULES } from '#shared/cells/rule.ts';
import { boxAround } from '#shared/cells/shapes.ts';
import { PACES } from '#ui/shell/playback.ts';
import { lens } from '#worker/cells/testing/open-scene.ts';
import { cells } from '#worker/cells/world.ts';
import { plainHost } from '#worker/runtime/testing/rig.ts';
import { bitmapPainter } from './cpu-renderer.ts';
import { FlashGuard } from './flash-guard.ts';
import { ALLOWED_SHARE } from './flash-meter.ts';
import { glideMs, pictureOf } from './picture.ts';
import { worstFlashing } from './testing/flashes.ts';
import { PALETTE } from './testing/palette.ts';

const IS_LONG = process.env.MODE === 'long';
/** An odd number of ticks to a frame, since a cycle of four colours would stand still at four. */
const FULL_SPEED = 50;
const TRIED_PACES = IS_LONG ? [...PACES, FULL_SPEED] : [1, 6];
const ZOOMS = IS_LONG ? [1, 3, 8, 24] : [1, 8];
const [FRAMES_PER_SECOND, SECONDS] = IS_LONG ? [60, 3] : [30, 1.5];
/** A large world falls behind its pace, as it does on a real machine. */
const CELL_TICKS_PER_SECOND = IS_LONG ? 30e6 : 10e6;

const CANVAS = { width: 1024, height: 768 };
/** The pixels that are measured. */
const PITCH_PX = 11;
const GRID = { width: 93, height: 69 };

const RANDOM = { pattern: 'random', seed: 1, cells: 5000, crowding: USUAL_CROWDING };
const WORLDS = [
  ...SAMPLES.map(({ name, recipe, rule }) => [name, { recipe, rule }]),
  ...NAMED_RULES.map(({ id, rule }) => [`The rule ${id}`, { recipe: RANDOM, rule }]),
];

function measuredPixels({ pixels }) {
  return new Int32Array(GRID.width * GRID.height).map(
    (_, at) => pixels[PITCH_PX * (Math.floor(at / GRID.width) * CANVAS.width + (at % GRID.width))],
  );
}

function pictureAt(world, { width, height }, zoom, { pace, toGo }) {
  const pxPerMetre = zoom * Math.min(CANVAS.width / width, CANVAS.height / height);
  const centre = { x: width / 2, y: height / 2 };
  const corner = (sign) => ({
    x: centre.x + (sign * CANVAS.width) / 2 / pxPerMetre,
    y: centre.y + (sign * CANVAS.height) / 2 / pxPerMetre,
  });
  const box = boxAround(corner(-1), corner(1));
  world.look(lens({ viewpoint: { box, pxPerMetre, inks: PALETTE.cells, floor: PALETTE.floor } }));
  let body;
  const readouts = world.draw((byteLength) => (body = new Uint8Array(byteLength)));
  const glides = glideMs({ playing: true, activity: 'live', speed: pace }, pxPerMetre) > 0;
  const shown = { cells: viewFrame(readouts.layout, body), readouts, toGo: glides ? toGo : 0 };
  return pictureOf(shown, { canvas: CANVAS, centre, pxPerMetre });
}

/** For each zoom: the share of a field that flashes, and whether any picture was eased. */
function watch(setup, pace, { isGuarded = true } = {}) {
  const world = cells.create({ from: 'recipe', ...setup }, plainHost());
  const size = world.snapshot();
  const ticksPerSecond = Math.min(
    pace * TICKS_PER_SECOND,
    CELL_TICKS_PER_SECOND / setup.recipe.cells,
  );
  const views = ZOOMS.map((zoom) => {
    const [guard, paint] = [new FlashGuard(PALETTE), bitmapPainter(PALETTE)];
    return { zoom, guard, paint, frames: [], wasEased: false };
  });
  for (let frame = 0, tick = 0; frame < SECONDS * FRAMES_PER_SECOND; frame++) {
    const timeMs = (1000 * frame) / FRAMES_PER_SECOND;
    const due = (frame * ticksPerSecond) / FRAMES_PER_SECOND;
    for (; tick < due; tick++) world.step();
    for (const view of views) {
      const picture = pictureAt(world, size, view.zoom, { pace, toGo: tick - due });
      const moment = { timeMs, canvas: CANVAS, pixelRatio: 1 };
      const easing = isGuarded ? view.guard.easingFor(picture, moment) : undefined;
      const pixels = measuredPixels(view.paint(picture, CANVAS, easing));
      view.frames.push({ timeMs, pixels });
      view.wasEased ||= easing !== undefined;
    }
  }
  world.dispose();
  return views.map(({ zoom, frames, wasEased }) => {
    return { zoom, share: worstFlashing(frames, GRID, PITCH_PX), wasEased };
  });
}

const setupOf = (title) => new Map(WORLDS).get(title);

test.each(WORLDS)('%s does not flash', { timeout: 600_000 }, (title, setup) => {
  // A world that falls behind real time runs the same ticks at every faster pace.
  const fallsBehind = CELL_TICKS_PER_SECOND / setup.recipe.cells < TICKS_PER_SECOND;
  for (const pace of fallsBehind && !IS_LONG ? [1] : TRIED_PACES) {
    const views = watch(setup, pace);
    if (IS_LONG) console.log(title, pace, JSON.stringify(views));
    for (const { zoom, share } of views) {
      expect(share, `at ${pace}×, zoomed ${zoom}×`).toBeLessThanOrEqual(ALLOWED_SHARE);
    }
  }
});

test.each([
  ['stripes', 1],
  ['The rule continents', 1],
  ['The rule ice', 2],
  ['loom', 16],
])('with no guard, %s flashes at %i times real time', (title, pace) => {
  expect(watch(setupOf(title), pace, { isGuarded: false })[0].share).toBeGreaterThan(ALLOWED_SHARE);
});

test('a world that does not flash is drawn exactly', () => {
  expect(watch(setupOf('loom'), 1)[0].wasEased).toBe(false);
});
