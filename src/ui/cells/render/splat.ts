/**
 * Draws cells into an array of pixels. Without a GPU this is many times faster than WebGL or
 * Canvas 2D. A cell is a dot, a ready-made stamp or a disc filled row by row, by its size.
 */
import { CELL_WORDS, COLOUR_MASK, RADIUS_WORD, TAG_WORD, type Run } from '#shared/cells/frame.ts';
import { HEADINGS } from '#shared/cells/scene.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import { OPAQUE, blend, toPixel, type Bitmap } from './bitmap.ts';
import {
  DOT_RADIUS_PX,
  MARK,
  MARK_FROM_PX,
  MARK_FULL_PX,
  backdrop,
  originOf,
  type Palette,
  type Picture,
} from './look.ts';
import { splatDots } from './splat-dots.ts';

/**
 * Cells are drawn in batches, so that a large cell among dots makes only its own batch be scanned
 * twice.
 */
const BATCH_CELLS = 1024;

/** Stamps are made for radii and centres in steps of these parts of a pixel. */
const RADIUS_STEPS = 8;
const CENTRE_STEPS = 4;

/** A stamp reaches no further than this from the pixel that holds its centre. */
const STAMP_REACH_PX = MARK_FROM_PX + 1;

export class Splatter {
  readonly #bitmap: Bitmap;
  readonly #palette: Palette;
  readonly #inks: Int32Array;
  readonly #floor: number;
  /** Pairs of an offset from the centre's pixel and a coverage, made when first needed. */
  readonly #stamps = Array.from<Int32Array | undefined>({
    length: (MARK_FROM_PX * RADIUS_STEPS + 1) * CENTRE_STEPS * CENTRE_STEPS,
  });

  constructor(bitmap: Bitmap, palette: Palette) {
    this.#bitmap = bitmap;
    this.#inks = Int32Array.from(palette.cells, toPixel);
    this.#floor = toPixel(palette.floor);
    this.#palette = palette;
  }

  draw(picture: Picture): void {
    const { width, pixels } = this.#bitmap;
    for (const patch of backdrop(picture, this.#bitmap, this.#palette)) {
      const ink = toPixel(patch.colour);
      for (let row = patch.top; row < patch.top + patch.height; row++) {
        const start = row * width + patch.left;
        pixels.fill(ink, start, start + patch.width);
      }
    }
    for (const { start, end } of picture.runs) {
      for (let first = start; first < end; first += BATCH_CELLS) {
        const batch = { start: first, end: Math.min(first + BATCH_CELLS, end) };
        const hasDiscs = splatDots(this.#bitmap, this.#inks, picture, batch);
        if (hasDiscs) this.#drawDiscs(picture, batch);
      }
    }
  }

  #drawDiscs(picture: Picture, { start, end }: Run): void {
    const { width, height } = this.#bitmap;
    const { frame, pxPerMetre } = picture;
    const { words, floats } = frame;
    const origin = originOf(picture, this.#bitmap);
    const pxPerUnit = pxPerMetre / frame.unitsPerMetre;
    const dotRadius = DOT_RADIUS_PX / pxPerMetre;

    for (let at = start * CELL_WORDS; at < end * CELL_WORDS; at += CELL_WORDS) {
      if (floats[at + RADIUS_WORD] < dotRadius) continue;
      const x = origin.x + words[at] * pxPerUnit;
      const y = origin.y - words[at + 1] * pxPerUnit;
      const radius = floats[at + RADIUS_WORD] * pxPerMetre;
      const colour = words[at + TAG_WORD] & COLOUR_MASK;
      if (radius < MARK_FROM_PX && this.#hasRoomForStamp(x, y)) {
        this.#stamp(x, y, radius, this.#inks[colour]);
      } else if (x + radius > 0 && x - radius < width && y + radius > 0 && y - radius < height) {
        this.#fillDisc(x, y, radius, this.#inks[colour]);
        if (radius > MARK_FROM_PX) this.#drawMark(x, y, radius, HEADINGS[colour]);
      }
    }
  }

  #hasRoomForStamp(x: number, y: number): boolean {
    const { width, height } = this.#bitmap;
    const reach = STAMP_REACH_PX;
    return x >= reach && x < width - reach && y >= reach && y < height - reach;
  }

  #stamp(x: number, y: number, radius: number, ink: number): void {
    const { width, pixels } = this.#bitmap;
    const size = (radius * RADIUS_STEPS + 0.5) | 0;
    const stepX = (x * CENTRE_STEPS) & (CENTRE_STEPS - 1);
    const stepY = (y * CENTRE_STEPS) & (CENTRE_STEPS - 1);
    const key = (size * CENTRE_STEPS + stepY) * CENTRE_STEPS + stepX;
    const stamp = (this.#stamps[key] ??= makeStamp(size, stepX, stepY, width));
    const centre = (y | 0) * width + (x | 0);
    for (let i = 0; i < stamp.length; i += 2) {
      const at = centre + stamp[i];
      pixels[at] = blend(pixels[at], ink, stamp[i + 1]);
    }
  }

  /** Only the pixels at the two ends of each row need their distance from the centre. */
  #fillDisc(x: number, y: number, radius: number, ink: number): void {
    const { width, height, pixels } = this.#bitmap;
    const outer = radius + 0.5;
    const inner = radius - 0.5;
    const lastRow = Math.min(Math.floor(y + radius), height - 1) | 0;
    for (let row = Math.max(y - radius, 0) | 0; row <= lastRow; row++) {
      const dy = row + 0.5 - y;
      const halfChord = Math.sqrt(Math.max(outer * outer - dy * dy, 0));
      const solidSquared = inner * inner - dy * dy;
      const end = clamp(x + halfChord + 0.5, 0, width) | 0;
      for (let column = clamp(x - halfChord + 0.5, 0, width) | 0; column < end; column++) {
        const dx = column + 0.5 - x;
        const at = row * width + column;
        if (dx * dx <= solidSquared) pixels[at] = ink;
        else pixels[at] = blend(pixels[at], ink, (discCoverage(dx, dy, radius) * OPAQUE) | 0);
      }
    }
  }

  #drawMark(x: number, y: number, radius: number, heading: Point): void {
    const { width, height, pixels } = this.#bitmap;
    const fade = Math.min((radius - MARK_FROM_PX) / (MARK_FULL_PX - MARK_FROM_PX), 1);
    const strength = fade * MARK.opacity * OPAQUE;
    const reach = (MARK.armLength + MARK.halfWidth) * Math.SQRT1_2 * radius + 1;
    const endRow = clamp(y + reach + 0.5, 0, height) | 0;
    const startColumn = clamp(x - reach + 0.5, 0, width) | 0;
    const endColumn = clamp(x + reach + 0.5, 0, width) | 0;
    for (let row = clamp(y - reach + 0.5, 0, height) | 0; row < endRow; row++) {
      const up = y - row - 0.5;
      for (let column = startColumn; column < endColumn; column++) {
        const right = column + 0.5 - x;
        const ahead = right * heading.x + up * heading.y;
        const aside = Math.abs(right * heading.y - up * heading.x);
        const coverage = markCoverage(ahead, aside, radius);
        if (coverage <= 0) continue;
        const at = row * width + column;
        pixels[at] = blend(pixels[at], this.#floor, (Math.min(coverage, 1) * strength) | 0);
      }
    }
  }
}

function makeStamp(size: number, stepX: number, stepY: number, rowLength: number): Int32Array {
  const centreX = (stepX + 0.5) / CENTRE_STEPS;
  const centreY = (stepY + 0.5) / CENTRE_STEPS;
  const pairs: number[] = [];
  for (let row = -STAMP_REACH_PX; row <= STAMP_REACH_PX; row++) {
    for (let column = -STAMP_REACH_PX; column <= STAMP_REACH_PX; column++) {
      const share = discCoverage(column + 0.5 - centreX, row + 0.5 - centreY, size / RADIUS_STEPS);
      if (share > 1 / 32) pairs.push(row * rowLength + column, Math.round(share * OPAQUE));
    }
  }
  return Int32Array.from(pairs);
}

/** The share of the pixel at (dx, dy) from a disc's centre that the disc covers. */
function discCoverage(dx: number, dy: number, radius: number): number {
  return clamp(radius + 0.5 - Math.sqrt(dx * dx + dy * dy), 0, 1);
}

/** The same for the chevron, but not cut to the range from 0 to 1. */
function markCoverage(ahead: number, aside: number, radius: number): number {
  const behindTip = MARK.tip * radius - ahead;
  const offArm = Math.abs(aside - behindTip) * Math.SQRT1_2 - MARK.halfWidth * radius;
  const pastEnd = (aside + behindTip) * Math.SQRT1_2 - MARK.armLength * radius;
  return 0.5 - (offArm > pastEnd ? offArm : pastEnd);
}
