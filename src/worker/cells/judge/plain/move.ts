/** The move of docs/rules.md, as a student would write it, with a switch for each mistake. */
import { EPSILON, STEP } from '#shared/cells/constants.ts';
import { HEADINGS, type Arena, type CellTable } from '#shared/cells/scene.ts';
import type { Quirks } from './quirks.ts';

export function moved(arena: Arena, touchable: number[][], quirks: Quirks): CellTable {
  const { x, y, radius, range, colour } = arena.cells;
  const after = { x: x.slice(), y: y.slice(), radius, range, colour };
  const obstacles = quirks.moveOrder === 'all-at-once' ? arena : { ...arena, cells: after };
  const roundsMoves = !['nothing', 'each-tick'].includes(quirks.singlePrecision);
  for (let turn = 0; turn < colour.length; turn++) {
    const id = quirks.moveOrder === 'highest-id-first' ? colour.length - 1 - turn : turn;
    const travel = travelOf(id, obstacles, touchable[id], quirks);
    if (travel === 0) continue;
    const heading = HEADINGS[colour[id]];
    const along = heading.x === 0 ? after.y : after.x;
    const end = along[id] + (heading.x + heading.y) * travel;
    along[id] = roundsMoves ? Math.fround(end) : end;
  }
  return after;
}

/** How far one cell goes, with the `others` where `cells` has them. */
export function travelOf(
  id: number,
  { width, height, cells }: Arena,
  others: number[],
  quirks: Quirks,
): number {
  const { radius } = cells;
  const { slack, skipsWalls } = quirks;
  const heading = HEADINGS[cells.colour[id]];
  const isVertical = heading.x === 0;
  const sign = heading.x + heading.y;
  const along = isVertical ? cells.y : cells.x;
  const across = isVertical ? cells.x : cells.y;

  const hasWalls = skipsWalls === 'never' || (skipsWalls === 'when-alone' && radius.length > 1);
  const margin = (quirks.wallIgnoresRadius ? 0 : radius[id]) + slack;
  const size = isVertical ? height : width;
  const toWall = !hasWalls ? Infinity : sign > 0 ? size - margin - along[id] : along[id] - margin;
  const freeTravel = Math.min(STEP, toWall);
  const tested = quirks.testsOnlyEndOf === 'full-step' ? STEP : freeTravel;
  let toCell = Infinity;
  for (const other of others) {
    const reach = radius[id] + radius[other] + slack;
    const side = Math.abs(across[other] - across[id]);
    const ahead = (along[other] - along[id]) * sign;
    if (!isInPath(ahead + slack, side, reach, quirks)) continue;
    if (!isFound(ahead, side, 2 * radius[id] + slack, quirks)) continue;
    if (quirks.testsOnlyEndOf !== 'nothing' && !overlaps(ahead - tested, side, reach)) continue;
    const gap = ahead - Math.sqrt(Math.max(reach * reach - side * side, 0));
    toCell = Math.min(toCell, gap);
  }
  const travel = Math.min(freeTravel, toCell);
  return travel <= 0 || (travel < STEP && stopsShort(toCell, toWall, quirks)) ? 0 : travel;
}

function stopsShort(toCell: number, toWall: number, quirks: Quirks): boolean {
  switch (quirks.stopsShortOf) {
    case 'nothing':
      return false;
    case 'anything':
      return true;
    case 'cell':
      return toCell < STEP;
    case 'cell-first':
      return toCell < toWall;
    case 'wall':
      return toWall < STEP;
    case 'wall-first':
      return toWall <= toCell;
  }
}

function isInPath(ahead: number, side: number, reach: number, quirks: Quirks): boolean {
  if (side > reach + EPSILON || ahead < 0 || (ahead === 0 && !quirks.abreastBlocks)) return false;
  switch (quirks.inPath) {
    case '< reach - EPS':
      return side < reach - EPSILON;
    case '< reach':
      return side < reach;
    case '<= reach':
      return side <= reach;
    case '< reach + EPS':
      return side < reach + EPSILON;
  }
}

function isFound(ahead: number, side: number, ownWidth: number, quirks: Quirks): boolean {
  const { obstacleSearch: search } = quirks;
  if (search === 'everywhere' || search === 'nowhere') return search === 'everywhere';
  const length = ownWidth + STEP;
  return ahead <= length && side <= (search === 'lane' ? ownWidth : length);
}

function overlaps(ahead: number, side: number, reach: number): boolean {
  return ahead * ahead + side * side < reach * reach;
}
