/**
 * Decides how much of each picture to show over the one before, so that the world does not flash.
 * Cells flash by changing colour, and also by streaming past, so it is pixels that are eased.
 *
 * A lag is the time in which a pixel goes 63% of the way to its exact colour. The guard tries
 * several on a sample of the pixels, the probes, and takes the shortest under which those are calm. Most worlds need none.
 */
import {
  CELL_WORDS,
  COLOUR_BITS,
  COLOUR_MASK,
  MOVE_MASK,
  RADIUS_WORD,
  TAG_WORD,
} from '#shared/cells/frame-constants.ts';
import { rowLength, type ImagePlace } from '#shared/cells/frame.ts';
import { HEADINGS } from '#shared/cells/scene.ts';
import { centreOf } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import { Random } from '#shared/random.ts';
import { NOWHERE, OPAQUE, blend, toPixel, type Placement, type Rectangle } from './bitmap.ts';
import { ALLOWED_SHARE, FIELD, FlashMeter, type Rate } from './flash-meter.ts';
import { discCoverage, markCoverage, markOpacity, type Palette } from './look.ts';
import { glideOrigins, placeImage, type Easing, type Picture } from './picture.ts';

const TRIED_LAGS_MS = [0, 80, 160, 320, 640];
/** For when none of those will do, and to stop flashing that has begun to show. */
const LONGEST_LAG_MS = 1600;
/** A lag that is no longer needed wears off at about this pace, so that the picture does not pulse. */
const RELEASE_MS = 300;
const SHORTEST_LAG_MS = 40;
/** After a pan or a zoom, the worker takes about this long to fill the new view. */
const REDRAW_MS = 200;

/** Stricter than the standard, since the probes are few, and a transition shows before it counts. */
const FLICKER: Rate = { transitions: 5, withinMs: 1000 };
const CHANGE_SHARE = 0.8;
const CALM_SHARE = 0.18;
/** At this rate over most of a field, a strobe has begun, and is eased without waiting for more. */
const STROBE: Rate = { transitions: 3, withinMs: 300 };
const STROBE_SHARE = 0.6;

/** The fractional parts of its multiples spread evenly, and so dither the rounding. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The canvas is cut into this many tiles, with a probe in each. */
const PROBE_GRID: Size = { width: 40, height: 30 };
const { width: COLUMNS, height: ROWS } = PROBE_GRID;

/** In tiles from the top left. Evenly spaced probes could all fall in the gaps of a lattice. */
const scatter = Random.fromSeed(1);
const ACROSS = Float64Array.from({ length: COLUMNS * ROWS }, (_, at) => {
  return (at % COLUMNS) + scatter.fraction();
});
const DOWN = ACROSS.map((_, at) => Math.floor(at / COLUMNS) + scatter.fraction());

interface Moment {
  timeMs: number;
  canvas: Size;
  /** The canvas's pixels to one CSS pixel. */
  pixelRatio: number;
  /** Where the picture before now lies, if the user has panned, zoomed or resized since. */
  moved?: Placement;
}

/** The probes as they would be under some easing, and how they flash. */
class Trial {
  readonly meter = new FlashMeter(PROBE_GRID, CHANGE_SHARE);
  readonly #probes = new Int32Array(PROBE_GRID.width * PROBE_GRID.height);

  add(exact: Int32Array, share: number, rounding: number, timeMs: number): void {
    const probes = this.#probes;
    for (let at = 0; at < probes.length; at++) {
      probes[at] = blend(probes[at], exact[at], share, rounding);
    }
    this.meter.add(probes, timeMs);
  }
}

export class FlashGuard {
  readonly #palette: Palette;
  readonly #trials = new Map(TRIED_LAGS_MS.map((lagMs) => [lagMs, new Trial()]));
  /** The lag changes, so what was shown may have flashed more than any one trial says. */
  readonly #shown = new Trial();
  #lagMs = 0;
  #isEasing = false;
  #pictureCount = 0;
  #lastTimeMs: number | undefined;
  #movedMs = -Infinity;
  /** When a picture last came that could not be compared with the one before. */
  #cutMs = -Infinity;

  constructor(palette: Palette) {
    this.#palette = palette;
  }

  /** Whether the latest picture was eased. */
  get isEasing(): boolean {
    return this.#isEasing;
  }

  /** The world is at rest, and drawn exactly. If it was flashing, it is eased as soon as it goes on. */
  settle(): void {
    this.#isEasing = false;
    this.#lastTimeMs = undefined;
  }

  /** How to show the next picture: undefined to show it exactly. */
  easingFor(picture: Picture, moment: Moment): Easing | undefined {
    const { timeMs, canvas, moved } = moment;
    const elapsedMs = timeMs - (this.#lastTimeMs ?? timeMs);
    if (moved) this.#movedMs = timeMs;
    // The change that a pan or a zoom makes is not counted as a flash.
    const isCut = this.#lastTimeMs === undefined || timeMs - this.#movedMs < REDRAW_MS;
    if (isCut) this.#cutMs = timeMs;
    this.#lastTimeMs = timeMs;

    const exact = probe(picture, canvas, this.#palette);
    const rounding = Math.floor(((this.#pictureCount++ * GOLDEN_RATIO) % 1) * OPAQUE);
    const advance = (trial: Trial, share: number): void => {
      if (isCut) trial.meter.cut();
      trial.add(exact, isCut ? OPAQUE : share, rounding, timeMs);
    };
    for (const [lagMs, trial] of this.#trials) advance(trial, shareOf(elapsedMs, lagMs));

    const field = fieldOf(moment);
    this.#lagMs = Math.max(this.#neededLagMs(field, moment), this.#lagLeftMs(timeMs, elapsedMs));
    // A renderer keeps only eased pictures, so the first has none to be laid over.
    const share = this.#isEasing ? shareOf(elapsedMs, this.#lagMs) : OPAQUE;
    advance(this.#shown, share);
    this.#isEasing = this.#lagMs > 0;
    if (!this.#isEasing) return undefined;
    return { share, rounding, moved, exact: editedPart(picture, field) };
  }

  #neededLagMs(field: Size, { canvas, timeMs }: Moment): number {
    const inProbes = (side: keyof Size): number =>
      Math.ceil(PROBE_GRID[side] * Math.min(field[side] / canvas[side], 1));
    const probed = { width: inProbes('width'), height: inProbes('height') };
    const flashing = ({ meter }: Trial, rate = FLICKER): number =>
      meter.flashingShare(probed, rate, timeMs);
    if (flashing(this.#shown, STROBE) > STROBE_SHARE) return LONGEST_LAG_MS;
    if (flashing(this.#shown) > ALLOWED_SHARE) return LONGEST_LAG_MS;
    for (const [lagMs, trial] of this.#trials) if (flashing(trial) <= CALM_SHARE) return lagMs;
    return LONGEST_LAG_MS;
  }

  /** After a cut, the meters need a second to tell whether the lag is still needed. */
  #lagLeftMs(timeMs: number, elapsedMs: number): number {
    if (timeMs - this.#cutMs < FLICKER.withinMs) return this.#lagMs;
    const leftMs = this.#lagMs * Math.exp(-elapsedMs / RELEASE_MS);
    return leftMs < SHORTEST_LAG_MS ? 0 : leftMs;
  }
}

function shareOf(elapsedMs: number, lagMs: number): number {
  if (lagMs === 0) return OPAQUE;
  return Math.max(Math.round(OPAQUE * (1 - Math.exp(-elapsedMs / lagMs))), 1);
}

/** A small canvas may be held close, or a video enlarged, until it is three fields wide. */
function fieldOf({ canvas, pixelRatio }: Moment): Size {
  const scale = Math.min(pixelRatio, Math.max(canvas.width, canvas.height) / (3 * FIELD.width));
  return { width: scale * FIELD.width, height: scale * FIELD.height };
}

/** An edit shows at once. Of a large one only the middle does, which is too small to be a flash. */
function editedPart({ frame, world, corner, pxPerMetre }: Picture, field: Size): Rectangle {
  const box = frame.editedBox;
  if (!box) return NOWHERE;
  const sidePx = (metres: number): number =>
    Math.ceil(Math.min(metres * pxPerMetre + 2, field.width / 3));
  const [width, height] = [sidePx(box.maxX - box.minX), sidePx(box.maxY - box.minY)];
  const { x, y } = centreOf(box);
  const left = Math.round(corner.x + x * pxPerMetre - width / 2);
  const top = Math.round(corner.y + (world.height - y) * pxPerMetre - height / 2);
  return { left, top, width, height };
}

/**
 * The colour at each probe, in rows from the top, with the walls left out. It is worked out from the
 * frame, since reading a WebGL canvas stalls the GPU.
 */
function probe(picture: Picture, canvas: Size, palette: Palette): Int32Array {
  const probes = new Int32Array(COLUMNS * ROWS).fill(toPixel(palette.floor));
  const tile = { width: canvas.width / COLUMNS, height: canvas.height / ROWS };
  if (picture.frame.image) probeImage(probes, tile, picture, picture.frame.image);
  else probeCells(probes, tile, picture, palette);
  return probes;
}

function probeImage(probes: Int32Array, tile: Size, picture: Picture, image: ImagePlace): void {
  const { left, top, scale } = placeImage(picture, image);
  for (let at = 0; at < probes.length; at++) {
    const column = Math.floor((ACROSS[at] * tile.width - left) / scale);
    const row = Math.floor((DOWN[at] * tile.height - top) / scale);
    if (column < 0 || column >= image.width || row < 0 || row >= image.height) continue;
    probes[at] = picture.frame.pixels[row * rowLength(image) + column];
  }
}

function probeCells(probes: Int32Array, tile: Size, picture: Picture, palette: Palette): void {
  const [floor, ...inks] = [palette.floor, ...palette.cells].map(toPixel);
  const { frame, pxPerMetre } = picture;
  const { words, floats } = frame;
  const pxPerUnit = pxPerMetre / frame.unitsPerMetre;
  const { originX, originY } = glideOrigins(picture);
  const { width, height } = tile;
  const columnsPerPx = 1 / width;
  const rowsPerPx = 1 / height;
  for (let at = 0; at < words.length; at += CELL_WORDS) {
    const tag = words[at + TAG_WORD];
    const move = (tag >> COLOUR_BITS) & MOVE_MASK;
    const x = originX[move] + words[at] * pxPerUnit;
    const y = originY[move] - words[at + 1] * pxPerUnit;
    const radius = floats[at + RADIUS_WORD] * pxPerMetre;
    const reach = radius + 0.5;
    const firstColumn = tileAt((x - reach) * columnsPerPx, COLUMNS);
    const lastColumn = tileAt((x + reach) * columnsPerPx, COLUMNS);
    const lastRow = tileAt((y + reach) * rowsPerPx, ROWS);
    for (let row = tileAt((y - reach) * rowsPerPx, ROWS); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const which = row * COLUMNS + column;
        const dx = ACROSS[which] * width - x;
        const dy = DOWN[which] * height - y;
        if (dx * dx + dy * dy >= reach * reach) continue;
        const colour = tag & COLOUR_MASK;
        const mark = markCoverage(dx, -dy, radius, HEADINGS[colour]) * markOpacity(radius);
        const ink = blend(inks[colour], floor, (mark * OPAQUE) | 0);
        probes[which] = blend(probes[which], ink, (discCoverage(dx, dy, radius) * OPAQUE) | 0);
      }
    }
  }
}

/** The tile nearest to a place that is counted in tiles. It is quicker than `clamp`. */
function tileAt(place: number, count: number): number {
  if (place < 0) return 0;
  return place < count ? place | 0 : count - 1;
}
