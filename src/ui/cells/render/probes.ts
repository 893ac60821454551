/** A few pixels of a picture, worked out from its frame, since reading a WebGL canvas stalls the GPU. */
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
import type { Size } from '#shared/geometry/points.ts';
import { Random } from '#shared/random.ts';
import { OPAQUE, blend, toPixel } from './bitmap.ts';
import { discCoverage, markCoverage, markOpacity, type Palette } from './look.ts';
import { glideOrigins, placeImage, type Picture } from './picture.ts';

/** The canvas is cut into this many tiles, with a probe in each. */
export const PROBE_GRID: Size = { width: 40, height: 30 };
const { width: COLUMNS, height: ROWS } = PROBE_GRID;

/** In tiles from the top left. Evenly spaced probes could all fall in the gaps of a lattice. */
const scatter = Random.fromSeed(1);
const ACROSS = Float64Array.from({ length: COLUMNS * ROWS }, (_, at) => {
  return (at % COLUMNS) + scatter.fraction();
});
const DOWN = ACROSS.map((_, at) => Math.floor(at / COLUMNS) + scatter.fraction());

/** The colour at each probe, in rows from the top. The walls are left out. */
export function probe(picture: Picture, canvas: Size, palette: Palette): Int32Array {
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
