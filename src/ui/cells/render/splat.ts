/**
 * Draws cells into an array of pixels. Without a GPU this is many times faster than WebGL or
 * Canvas 2D. A cell is a dot, a ready-made stamp or a disc filled row by row, by its size.
 */
import {
  CELL_WORDS,
  COLOUR_BITS,
  COLOUR_MASK,
  MOVE_MASK,
  RADIUS_WORD,
  TAG_WORD,
} from '#shared/cells/frame-constants.ts';
import { rowLength } from '#shared/cells/frame.ts';
import { HEADINGS } from '#shared/cells/scene.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import { NOWHERE, OPAQUE, blend, copyImage, coveredBy, toPixel, type Bitmap } from './bitmap.ts';
import {
  DOT_RADIUS_PX,
  FAINTEST_DOT,
  MARK,
  MARK_FROM_PX,
  discCoverage,
  markCoverage,
  markOpacity,
  type Palette,
} from './look.ts';
import { backdrop, glideOrigins, placeImage, type Patch, type Picture } from './picture.ts';

const FAINTEST = Math.round(FAINTEST_DOT * OPAQUE);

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
    const [outside, wall, floor] = backdrop(picture, this.#bitmap, this.#palette);
    const { image, pixels } = picture.frame;
    this.#fill(outside, wall);
    this.#fill(wall, floor);
    if (image) {
      const placement = placeImage(picture, image);
      this.#fill(floor, coveredBy(image, placement));
      copyImage(this.#bitmap, { ...image, pixels, rowLength: rowLength(image) }, placement);
    } else {
      this.#fill(floor);
      this.#drawCells(picture);
    }
  }

  /** Leaves out a hole that something else will cover. */
  #fill(patch: Patch, hole = NOWHERE): void {
    const { width, pixels } = this.#bitmap;
    const ink = toPixel(patch.colour);
    const right = patch.left + patch.width;
    const holeLeft = clamp(hole.left, patch.left, right);
    const holeRight = clamp(hole.left + hole.width, holeLeft, right);
    for (let row = patch.top; row < patch.top + patch.height; row++) {
      const start = row * width;
      const isHoled = row >= hole.top && row < hole.top + hole.height;
      if (isHoled) pixels.fill(ink, start + patch.left, start + holeLeft);
      pixels.fill(ink, start + (isHoled ? holeRight : patch.left), start + right);
    }
  }

  #drawCells(picture: Picture): void {
    const { frame, pxPerMetre, brightDotPx } = picture;
    const { width, height, pixels } = this.#bitmap;
    const { words, floats } = frame;
    const pxPerUnit = pxPerMetre / frame.unitsPerMetre;
    const { originX, originY } = glideOrigins(picture);

    for (let at = 0; at < words.length; at += CELL_WORDS) {
      const tag = words[at + TAG_WORD];
      const move = (tag >> COLOUR_BITS) & MOVE_MASK;
      const x = originX[move] + words[at] * pxPerUnit;
      const y = originY[move] - words[at + 1] * pxPerUnit;
      const radius = floats[at + RADIUS_WORD] * pxPerMetre;
      if (x + radius < 0 || x - radius >= width || y + radius < 0 || y - radius >= height) continue;

      const ink = this.#inks[tag & COLOUR_MASK];
      if (radius < DOT_RADIUS_PX) {
        if (x < 0 || x >= width || y < 0 || y >= height) continue;
        const pixel = (y | 0) * width + (x | 0);
        const strength = ((radius * OPAQUE) / brightDotPx + 0.5) | 0;
        pixels[pixel] = blend(pixels[pixel], ink, clamp(strength, FAINTEST, OPAQUE));
      } else if (radius < MARK_FROM_PX && this.#hasRoomForStamp(x, y)) {
        this.#stamp(x, y, radius, ink);
      } else {
        this.#fillDisc(x, y, radius, ink);
        if (radius > MARK_FROM_PX) this.#drawMark(x, y, radius, HEADINGS[tag & COLOUR_MASK]);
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
      const coverage = stamp[i + 1];
      pixels[at] = coverage === OPAQUE ? ink : blend(pixels[at], ink, coverage);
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
    const strength = markOpacity(radius) * OPAQUE;
    const reach = (MARK.armLength + MARK.halfWidth) * Math.SQRT1_2 * radius + 1;
    const endRow = clamp(y + reach + 0.5, 0, height) | 0;
    const startColumn = clamp(x - reach + 0.5, 0, width) | 0;
    const endColumn = clamp(x + reach + 0.5, 0, width) | 0;
    for (let row = clamp(y - reach + 0.5, 0, height) | 0; row < endRow; row++) {
      const up = y - row - 0.5;
      for (let column = startColumn; column < endColumn; column++) {
        const coverage = markCoverage(column + 0.5 - x, up, radius, heading);
        if (coverage === 0) continue;
        const at = row * width + column;
        pixels[at] = blend(pixels[at], this.#floor, (coverage * strength) | 0);
      }
    }
  }
}

function makeStamp(size: number, stepX: number, stepY: number, width: number): Int32Array {
  const centreX = (stepX + 0.5) / CENTRE_STEPS;
  const centreY = (stepY + 0.5) / CENTRE_STEPS;
  const pairs: number[] = [];
  for (let row = -STAMP_REACH_PX; row <= STAMP_REACH_PX; row++) {
    for (let column = -STAMP_REACH_PX; column <= STAMP_REACH_PX; column++) {
      const share = discCoverage(column + 0.5 - centreX, row + 0.5 - centreY, size / RADIUS_STEPS);
      if (share > 1 / 32) pairs.push(row * width + column, Math.round(share * OPAQUE));
    }
  }
  return Int32Array.from(pairs);
}
