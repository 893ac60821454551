/** When a view is sent as an image and not as cells, which pixels that has, and how bright they are. */
import {
  MAX_IMAGE_PIXELS,
  VISIBLE_STEP_PX,
  pixelCount,
  type ImagePlace,
} from '#shared/cells/frame.ts';
import { STEP } from '#shared/cells/scene.ts';
import { clamp, type Box } from '#shared/cells/shapes.ts';
import type { CellViewpoint } from '#shared/cells/types.ts';
import type { Exposure } from './engine/draw.ts';

/** Fewer cells than this are quicker to draw one by one, however small they are. */
const FEWEST_CELLS = 2000;
const LARGEST_RADIUS_PX = 1.2;
/** Among this many cells to a pixel, the eye cannot follow one, however long its step. */
const CROWDED_CELLS_PER_PX = 0.25;

/** Small cells are brightened until the larger ones would give this much light each... */
const LONE_CELL_LIGHT = 2;
/** ...but no further than the whole world would be this bright, or its denser parts look flat. */
const MEAN_LIGHT = 1.2;
/** A speck is never quite dark, but specks together may not brighten the floor by more than this. */
const FAINTEST_CELL = 0.2;
const MOST_HAZE = 0.02;

/** Further than any view reaches. A frame's caption is JSON, which has no Infinity. */
const ENDLESS = 1e300;

export interface Crowd {
  width: number;
  height: number;
  count: number;
  largeRadius: number;
}

export interface FarView {
  image: ImagePlace;
  exposure: Exposure;
  servesView: Box;
}

/** Null if the cells should be sent one by one. */
export function farView(crowd: Crowd, { box, pxPerMetre }: CellViewpoint): FarView | null {
  const [widthPx, heightPx] = [crowd.width * pxPerMetre, crowd.height * pxPerMetre];
  const radiusPx = crowd.largeRadius * pxPerMetre;
  const cellsPerPx = crowd.count / (widthPx * heightPx);
  const canBeFollowed = STEP * pxPerMetre >= VISIBLE_STEP_PX && cellsPerPx < CROWDED_CELLS_PER_PX;
  if (crowd.count < FEWEST_CELLS || radiusPx > LARGEST_RADIUS_PX || canBeFollowed) return null;

  // The grid is fixed to the walls, so that a pan slides the picture and changes no pixel of it.
  const left = Math.floor(clamp(box.minX * pxPerMetre - 1, 0, widthPx));
  const right = Math.ceil(clamp(box.maxX * pxPerMetre + 1, 0, widthPx));
  const top = Math.floor(clamp(heightPx - box.maxY * pxPerMetre - 1, 0, heightPx));
  const bottom = Math.ceil(clamp(heightPx - box.minY * pxPerMetre + 1, 0, heightPx));
  const image = { left, top, width: right - left, height: bottom - top, pxPerMetre };
  if (pixelCount(image) === 0 || pixelCount(image) > MAX_IMAGE_PIXELS) return null;

  const light = Math.min(LONE_CELL_LIGHT, MEAN_LIGHT / cellsPerPx);
  return {
    image,
    exposure: {
      gain: clamp(light / (Math.PI * radiusPx * radiusPx), 1, 1e20),
      faintest: Math.min(FAINTEST_CELL, MOST_HAZE / cellsPerPx),
    },
    servesView: {
      minX: box.minX > 0 ? box.minX : -ENDLESS,
      minY: box.minY > 0 ? box.minY : -ENDLESS,
      maxX: box.maxX < crowd.width ? box.maxX : ENDLESS,
      maxY: box.maxY < crowd.height ? box.maxY : ENDLESS,
    },
  };
}
