/** The move of docs/rules.md, as a student would write it, with room for each mistake. */
import { EPSILON, HEADINGS, STEP, type Arena, type CellTable } from '#shared/cells/scene.ts';
import type { Lists } from './nearby-cells.ts';
import type { Quirks } from './quirks.ts';

export function moved(
  { width, height, cells }: Arena,
  { starts, ids }: Lists,
  quirks: Quirks,
): CellTable {
  const { radius, range, colour } = cells;
  const after = { x: cells.x.slice(), y: cells.y.slice(), radius, range, colour };
  const obstacles = quirks.movesAtOnce ? cells : after;
  const roundsMoves = !['nothing', 'each tick'].includes(quirks.singlePrecision);
  for (let id = 0; id < colour.length; id++) {
    const heading = HEADINGS[colour[id]];
    const isVertical = heading.x === 0;
    const sign = heading.x + heading.y;
    const along = isVertical ? obstacles.y : obstacles.x;
    const across = isVertical ? obstacles.x : obstacles.y;

    const margin = quirks.wallIgnoresRadius ? 0 : radius[id];
    const size = isVertical ? height : width;
    const toWall = sign > 0 ? size - margin - along[id] : along[id] - margin;
    const freeTravel = Math.min(STEP, toWall);
    const tested = quirks.testsOnlyEndOf === 'the full step' ? STEP : freeTravel;
    let toCell = Infinity;
    for (let at = starts[id]; at < starts[id + 1]; at++) {
      const other = ids[at];
      const reach = radius[id] + radius[other];
      const side = Math.abs(across[other] - across[id]);
      const ahead = (along[other] - along[id]) * sign;
      if (!isInPath(ahead, side, reach, quirks)) continue;
      if (!isFound(ahead, side, radius[id], quirks)) continue;
      if (quirks.testsOnlyEndOf !== 'nothing' && !overlaps(ahead - tested, side, reach)) continue;
      const gap = ahead - Math.sqrt(Math.max(reach * reach - side * side, 0));
      toCell = Math.min(toCell, gap);
    }
    const travel = Math.min(freeTravel, toCell);
    if (travel <= 0 || (travel < STEP && stopsShort(toCell, toWall, quirks))) continue;
    const end = along[id] + sign * travel;
    (isVertical ? after.y : after.x)[id] = roundsMoves ? Math.fround(end) : end;
  }
  return after;
}

function stopsShort(toCell: number, toWall: number, quirks: Quirks): boolean {
  switch (quirks.stopsShortOf) {
    case 'nothing':
      return false;
    case 'anything':
      return true;
    case 'a cell':
      return toCell < STEP;
    case 'a cell first':
      return toCell < toWall;
    case 'a wall':
      return toWall < STEP;
    case 'a wall first':
      return toWall <= toCell;
  }
}

function isInPath(ahead: number, side: number, reach: number, quirks: Quirks): boolean {
  if (side > reach + EPSILON || ahead < 0 || (ahead === 0 && !quirks.abreastBlocks)) return false;
  switch (quirks.inPath) {
    case '< reach - EPS':
      return side < reach - quirks.epsilon;
    case '< reach':
      return side < reach;
    case '<= reach':
      return side <= reach;
    case '< reach + EPS':
      return side < reach + EPSILON;
  }
}

function isFound(ahead: number, side: number, ownRadius: number, quirks: Quirks): boolean {
  if (quirks.obstacleSearch === 'everywhere') return true;
  const length = 2 * ownRadius + STEP;
  return ahead <= length && side <= (quirks.obstacleSearch === 'lane' ? 2 * ownRadius : length);
}

function overlaps(ahead: number, side: number, reach: number): boolean {
  return ahead * ahead + side * side < reach * reach;
}
