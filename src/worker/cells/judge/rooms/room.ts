/**
 * A room is a few cells that ask one question. Rooms are put side by side on a sheet, too far apart
 * to meet or see each other, so that one run of the program answers hundreds.
 */
import type { Cell } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import type { Random } from '#shared/random.ts';
import { enclosed, shifted, type Layout } from '../layout.ts';
import type { TestName } from '../topics.ts';

export interface Room extends Layout {
  test: TestName;
  /** The colour of the cell that it is about. Programs often have a branch for each. */
  colour: number;
  /** The cells whose answers count, and which part of them does. */
  asked: number[];
  shows: 'place' | 'colour';
  ticks: number;
  /** Rooms share a run with those that have the same name here. */
  sheet: string;
  /** Its walls or coordinates matter, so it is not moved. Such rooms must not overlap each other. */
  isFixed: boolean;
}

/** A room on a sheet: the id of its first cell there, and how far it was moved. */
export interface Place {
  room: Room;
  firstId: number;
  offset: Point;
}

export interface Sheet {
  name: string;
  layout: Layout;
  places: Place[];
}

/** More than the rounding error of a position on a sheet, and less than any epsilon in use. */
export const ROUNDING = 5e-13;
/** Far more than the rules' epsilon, and less than some programs allow for rounding. */
export const NEAR_MISS = 0.0005;

/** Testing every pair of these takes a slow language about a second. */
export const MOST_CELLS = 750;

/** `cells` lie around (0, 0). The first of `asked` is the one that the room is about. */
export function createRoom(
  test: TestName,
  cells: Cell[],
  asked: Cell[],
  more: Pick<Room, 'shows' | 'sheet'> & Partial<Room>,
): Room {
  const ids = asked.map((cell) => cells.indexOf(cell));
  const { colour } = asked[0];
  return { ...enclosed(cells), test, colour, asked: ids, ticks: 1, isFixed: false, ...more };
}

/** As few sheets as hold the rooms. */
export function sheetsOf(rooms: readonly Room[], random: Random): Sheet[] {
  return [...new Set(rooms.map(({ sheet }) => sheet))].flatMap((name) => {
    const own = rooms.filter(({ sheet }) => sheet === name);
    const cellCount = own.reduce((sum, { cells }) => sum + cells.length, 0);
    const parts = Array.from({ length: Math.ceil(cellCount / MOST_CELLS) }, (): Room[] => []);
    own.forEach((room, at) => parts[at % parts.length].push(room));
    return parts.map((part, at) =>
      sheetOf(parts.length > 1 ? `${name}-${at + 1}` : name, part, random),
    );
  });
}

export function sheetOf(name: string, rooms: readonly Room[], random: Random): Sheet {
  const side = 1 + Math.max(...rooms.map(({ width }) => width));
  const columns = Math.ceil(Math.sqrt(rooms.length));
  const plots = [...rooms.keys()];
  random.shuffle(plots);
  // Each room is off the grid by its own amount, since shared coordinates would test the index.
  const along = (plot: number): number => plot * side + random.below(4096) / 4096;
  const cells: Cell[] = [];
  const places = rooms.map((room, at) => {
    const plot = { x: along(plots[at] % columns), y: along(Math.floor(plots[at] / columns)) };
    const place = { room, firstId: cells.length, offset: room.isFixed ? { x: 0, y: 0 } : plot };
    cells.push(...room.cells.map((cell) => shifted(cell, place.offset)));
    return place;
  });
  const tiled = { width: columns * side, height: columns * side };
  const { width, height } = rooms[0].isFixed ? rooms[0] : tiled;
  return { name, layout: { width, height, cells }, places };
}
