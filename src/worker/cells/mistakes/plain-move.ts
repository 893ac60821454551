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
    let travel = toWall < STEP && quirks.stopsShortOfWalls ? 0 : freeTravel;
    for (let at = starts[id]; at < starts[id + 1]; at++) {
      const other = ids[at];
      const reach = radius[id] + radius[other];
      const side = Math.abs(across[other] - across[id]);
      const ahead = (along[other] - along[id]) * sign;
      if (!isInPath(ahead, side, reach, quirks)) continue;
      if (!isFound(ahead, side, radius[id], quirks)) continue;
      if (quirks.testsEndOfStepOnly && !overlaps(ahead - freeTravel, side, reach)) continue;
      const gap = ahead - Math.sqrt(Math.max(reach * reach - side * side, 0));
      travel = Math.min(travel, gap < STEP && quirks.stopsShortOfCells ? 0 : gap);
    }
    if (travel <= 0) continue;
    const end = along[id] + sign * travel;
    (isVertical ? after.y : after.x)[id] =
      quirks.singlePrecision === 'nothing' ? end : Math.fround(end);
  }
  return after;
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

function isFound(ahead: number, side: number, ownRadius: number, quirks: Quirks): boolean {
  if (quirks.obstacleSearch === 'everywhere') return true;
  const length = 2 * ownRadius + STEP;
  return ahead <= length && side <= (quirks.obstacleSearch === 'lane' ? 2 * ownRadius : length);
}

function overlaps(ahead: number, side: number, reach: number): boolean {
  return ahead * ahead + side * side < reach * reach;
}
