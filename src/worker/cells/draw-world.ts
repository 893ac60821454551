/** Makes a frame: the cells in view from near, or an image of them from far, and the lens's extras. */
import { STEP } from '#shared/cells/constants.ts';
import {
  CELL_WORDS,
  MAX_IMAGE_PIXELS,
  REGION_NUMBERS,
  SIDE_UNITS,
} from '#shared/cells/frame-constants.ts';
import {
  SEEN_NUMBERS,
  VISIBLE_STEP_PX,
  frameByteLength,
  pixelCount,
  viewFrame,
  type FrameLayout,
  type ImagePlace,
} from '#shared/cells/frame.ts';
import { COLOUR_NAMES, type CellTable } from '#shared/cells/scene.ts';
import { writeSearch, type SearchStep, type SearchSummary } from '#shared/cells/search.ts';
import { clamp, type Box } from '#shared/cells/shapes.ts';
import type {
  CellLens,
  CellReadouts,
  CellViewpoint,
  Inspection,
  TypicalSizes,
} from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import type { CellEngine } from './engine/engine.ts';
import type { LastTick } from './last-tick.ts';

/** More marks than this would hide the cells that they mark. The counts are never cut. */
const MAX_SEEN_MARKS = 2000;

/** As much of a search as the page can draw on every frame. */
const SEARCH_LIMITS = { steps: 5000, tested: 5000, found: MAX_SEEN_MARKS };

/** Cells are listed this share of the view beyond each of its sides, so that a pan finds them there. */
const MARGIN_SHARE = 0.25;

const EVERYWHERE: Box = { minX: -1e20, minY: -1e20, maxX: 1e20, maxY: 1e20 };

/** What a frame needs to know of a world, besides its engine. */
export interface DrawContext {
  lens: CellLens;
  largeRadius: number;
  /** An image ends at the walls, so it cannot show a cell that lies beyond them. */
  hasCellsOutside: boolean;
  /** Whether a tick has run since the cells were loaded or indexed anew. */
  hasMoved: boolean;
  lastTick: LastTick;
  editedBox?: Box;
}

type Content = Pick<FrameLayout, 'cellCount' | 'image' | 'servesView'> & { parts: Int32Array[] };

/** Writes a frame's body: what is in view, and whatever the lens asks for besides. */
export function drawWorld(
  engine: CellEngine,
  context: DrawContext,
  reserve: (byteLength: number) => Uint8Array,
): Pick<CellReadouts, 'layout' | 'inspection' | 'search'> {
  const { lens, hasMoved, lastTick, editedBox } = context;
  const { inspectedId, indexBoxes } = lens;
  const moveOf = (id: number): number => (hasMoved ? engine.drawing.lastMove(id) : 0);
  const { inspection = null, marks = [] } =
    inspectedId === null ? {} : inspect(engine, inspectedId, lastTick, moveOf);
  const search =
    lens.showsSearch && inspection?.cell ? searchOf(engine, inspection.id, moveOf) : undefined;
  const boxes = indexBoxes ? engine.indexBoxes(indexBoxes.view, indexBoxes.minSize) : [];

  const unitsPerMetre = SIDE_UNITS / Math.max(engine.width, engine.height, 1);
  const { parts, ...content } =
    asImage(engine, context) ?? asCells(engine, lens.viewpoint, unitsPerMetre, hasMoved);
  const layout = {
    ...content,
    hasIds: !engine.drawing.areRowsIds,
    editedBox,
    unitsPerMetre,
    indexBoxCount: boxes.length / REGION_NUMBERS,
    seenCount: marks.length / SEEN_NUMBERS,
    search: search && sizeOf(search.steps),
  };
  const frame = viewFrame(layout, reserve(frameByteLength(layout)));
  frame.indexBoxes.set(boxes);
  frame.seen.set(marks);
  if (search) writeSearch(search.steps, frame);
  let offset = 0;
  for (const part of parts) {
    (layout.image ? frame.pixels : frame.words).set(part, offset);
    offset += part.length;
  }
  engine.drawing.writeIds(frame.words, frame.ids);
  return { layout, inspection, search: search?.summary };
}

function asCells(
  engine: CellEngine,
  viewpoint: CellViewpoint | undefined,
  unitsPerMetre: number,
  hasMoved: boolean,
): Content {
  // A cell that has just left the view still has to glide out of it.
  const listed = viewpoint ? widened(boxToDraw(engine, viewpoint), MARGIN_SHARE, STEP) : EVERYWHERE;
  const parts = engine.drawing.listCells(listed, unitsPerMetre, hasMoved);
  const cellCount = parts.reduce((sum, part) => sum + part.length, 0) / CELL_WORDS;
  // The page asks again when it has panned through half of the margin.
  const servesView = viewpoint ? widened(viewpoint.box, MARGIN_SHARE / 2, 0) : null;
  return { cellCount, image: null, servesView, parts };
}

/** The view, stretched by how far a followed cell has moved since the page last sent its viewpoint. */
function boxToDraw(engine: CellEngine, { box, followed }: CellViewpoint): Box {
  const cell = followed && engine.cell(followed.id);
  if (!cell) return box;
  const [across, up] = [cell.x - followed.x, cell.y - followed.y];
  return {
    minX: box.minX + Math.min(across, 0),
    minY: box.minY + Math.min(up, 0),
    maxX: box.maxX + Math.max(across, 0),
    maxY: box.maxY + Math.max(up, 0),
  };
}

function widened({ minX, minY, maxX, maxY }: Box, share: number, metres: number): Box {
  const [across, up] = [share * (maxX - minX) + metres, share * (maxY - minY) + metres];
  return { minX: minX - across, minY: minY - up, maxX: maxX + across, maxY: maxY + up };
}

function inspect(
  engine: CellEngine,
  id: number,
  lastTick: LastTick,
  moveOf: (livingId: number) => number,
): { inspection: Inspection; marks: number[] } {
  const cell = engine.cell(id) ?? null;
  const seenIds = cell ? engine.seenBy(id) : [];
  const seen = COLOUR_NAMES.map(() => 0);
  const marks: number[] = [];
  for (const seenId of seenIds) {
    const other = engine.cell(seenId);
    if (!other) continue;
    seen[other.colour]++;
    if (seenIds.length > MAX_SEEN_MARKS) continue;
    marks.push(other.x, other.y, other.radius, moveOf(seenId));
  }

  const account = cell && lastTick.accountOf(id);
  const stoppedBy = account?.kind === 'explained' ? account.explanation.stoppedBy : null;
  const blockerId = stoppedBy?.kind === 'cell' ? stoppedBy.id : undefined;
  const blocker = (blockerId === undefined ? null : engine.cell(blockerId)) ?? null;
  const move = cell ? moveOf(id) : 0;
  const blockerMove = blocker && blockerId !== undefined ? moveOf(blockerId) : 0;
  return { inspection: { id, cell, seen, lastTick: account, blocker, move, blockerMove }, marks };
}

function searchOf(
  engine: CellEngine,
  id: number,
  moveOf: (livingId: number) => number,
): { summary: SearchSummary; steps: SearchStep[] } {
  const { counts, stepsLeftOut, ...trace } = engine.traceSearch(id, SEARCH_LIMITS);
  const steps = trace.steps.map((step) => ({
    ...step,
    marks: step.marks.flatMap(({ id: other, isFound }) => {
      const cell = engine.cell(other);
      return cell ? { ...cell, move: moveOf(other), isFound } : [];
    }),
  }));
  return { summary: { counts, stepsLeftOut, edits: engine.edits }, steps };
}

function sizeOf(steps: SearchStep[]): FrameLayout['search'] {
  const markCount = steps.reduce((sum, { marks }) => sum + marks.length, 0);
  return { stepCount: steps.length, markCount };
}

// When a view is sent as an image and not as cells, which pixels that has, and how bright they are.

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

/** Undefined if the cells should be sent one by one. */
function asImage(engine: CellEngine, context: DrawContext): Content | undefined {
  const { viewpoint } = context.lens;
  if (!viewpoint || context.hasCellsOutside || engine.count < FEWEST_CELLS) return undefined;
  const { box, pxPerMetre, inks, floor } = viewpoint;
  const [widthPx, heightPx] = [engine.width * pxPerMetre, engine.height * pxPerMetre];
  const radiusPx = context.largeRadius * pxPerMetre;
  const cellsPerPx = engine.count / (widthPx * heightPx);
  const canBeFollowed = STEP * pxPerMetre >= VISIBLE_STEP_PX && cellsPerPx < CROWDED_CELLS_PER_PX;
  const inView = imageOver(box, engine, pxPerMetre);
  if (radiusPx > LARGEST_RADIUS_PX || canBeFollowed || !inView) return undefined;

  const image = imageOver(boxToDraw(engine, viewpoint), engine, pxPerMetre) ?? inView;
  const light = Math.min(LONE_CELL_LIGHT, MEAN_LIGHT / cellsPerPx);
  const exposure = {
    gain: clamp(light / (Math.PI * radiusPx * radiusPx), 1, 1e20),
    faintest: Math.min(FAINTEST_CELL, MOST_HAZE / cellsPerPx),
  };
  const servesView = {
    minX: box.minX > 0 ? box.minX : -ENDLESS,
    minY: box.minY > 0 ? box.minY : -ENDLESS,
    maxX: box.maxX < engine.width ? box.maxX : ENDLESS,
    maxY: box.maxY < engine.height ? box.maxY : ENDLESS,
  };
  const pixels = engine.drawing.paintImage(image, exposure, inks, floor);
  return { cellCount: 0, image, servesView, parts: [pixels] };
}

/** The pixels that cover a box, unless they are none or too many. */
function imageOver(box: Box, world: Size, pxPerMetre: number): ImagePlace | undefined {
  const [widthPx, heightPx] = [world.width * pxPerMetre, world.height * pxPerMetre];
  // The grid is fixed to the walls, so that a pan slides the picture and changes no pixel of it.
  const left = Math.floor(clamp(box.minX * pxPerMetre - 1, 0, widthPx));
  const right = Math.ceil(clamp(box.maxX * pxPerMetre + 1, 0, widthPx));
  const top = Math.floor(clamp(heightPx - box.maxY * pxPerMetre - 1, 0, heightPx));
  const bottom = Math.ceil(clamp(heightPx - box.minY * pxPerMetre + 1, 0, heightPx));
  const image = { left, top, width: right - left, height: bottom - top, pxPerMetre };
  return pixelCount(image) === 0 || pixelCount(image) > MAX_IMAGE_PIXELS ? undefined : image;
}

const FOR_AN_EMPTY_WORLD: TypicalSizes = { radius: 0.5, range: 2, largeRadius: 0.5 };

/** A prime, so that a sample does not keep step with a pattern's rows. */
const SAMPLE_SIZE = 251;

export function typicalSizes({ radius, range, colour }: CellTable): TypicalSizes {
  const sampled = Math.min(SAMPLE_SIZE, colour.length);
  const rows = Array.from({ length: sampled }, (_, at) =>
    Math.floor((at * colour.length) / sampled),
  ).filter((row) => radius[row] > 0);
  if (rows.length === 0) return FOR_AN_EMPTY_WORLD;

  const quantile = (column: Float64Array, share: number): number =>
    Float64Array.from(rows, (row) => column[row]).sort()[Math.floor(rows.length * share)];
  return {
    radius: quantile(radius, 0.5),
    range: quantile(range, 0.5),
    largeRadius: quantile(radius, 0.95),
  };
}
