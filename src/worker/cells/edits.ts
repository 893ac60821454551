/** The engine changes cells without asking questions. Here each edit is checked first. */
import { message, type Message } from '#messages/message.ts';
import type { CellCommand, CommandOf } from '#shared/cells/commands.ts';
import { EPSILON } from '#shared/cells/constants.ts';
import type { DrawnCell } from '#shared/cells/frame.ts';
import { isSameRule } from '#shared/cells/rule.ts';
import { COLOUR_NAMES, type Cell, type Disc } from '#shared/cells/scene.ts';
import {
  boxAround,
  contains,
  distance,
  nearestRim,
  strokeMeets,
  type Box,
  type Point,
  type Stroke,
} from '#shared/cells/shapes.ts';
import { MAX_CELLS, MAX_IDS, MAX_PASTED_CELLS } from '#shared/limits.ts';
import { Random } from '#shared/random.ts';
import type { Result } from '#shared/result.ts';
import { freeGridPoints } from './brush.ts';
import type { CellEngine } from './engine/engine.ts';

/** Why an edit was declined, having changed nothing; undefined if it was made. */
export type Objection = Message | undefined;

export function edit(engine: CellEngine, command: CellCommand): Objection {
  if ('id' in command) return editCell(engine, command);
  switch (command.type) {
    case 'clear':
      return removeAll(engine, cellsCentredIn(engine, command.box));
    case 'erase':
      return removeAll(engine, cellsUnder(engine, command.stroke));
    case 'add':
      return addAll(engine, command.cells);
    case 'brush':
      return brush(engine, command);
    case 'setRule':
      engine.rule = command.rule;
      return undefined;
  }
}

/** Whether a command asks for what is so already. False if its cell is gone, so that it is declined. */
export function changesNothing(engine: CellEngine, command: CellCommand): boolean {
  const cell = 'id' in command ? engine.cell(command.id) : undefined;
  if (command.type === 'recolour') return cell?.colour === command.colour;
  if (command.type === 'move') return cell?.x === command.to.x && cell.y === command.to.y;
  if (command.type === 'resize') {
    return cell?.radius === command.radius && cell.range === command.range;
  }
  return command.type === 'setRule' && isSameRule(engine.rule, command.rule);
}

export function copyCells(engine: CellEngine, box: Box): Result<Cell[]> {
  const ids = cellsCentredIn(engine, box);
  if (ids.length === 0) return { ok: false, reason: message('edit.emptySelection') };
  if (ids.length > MAX_PASTED_CELLS) {
    return { ok: false, reason: message('edit.selectionTooLarge', ids.length, MAX_PASTED_CELLS) };
  }
  return { ok: true, value: ids.flatMap((id) => engine.cell(id) ?? []) };
}

function cellsCentredIn(engine: CellEngine, box: Box): number[] {
  return engine.idsInBox(box, (cell) => contains(box, cell));
}

/** The cell under `point`, or else the one whose rim is nearest, if that is within `slack`. */
export function cellNear(engine: CellEngine, point: Point, slack: number): DrawnCell | undefined {
  const near = engine.idsInBox(boxAround(point, point, slack)).flatMap((id) => {
    const cell = engine.cell(id);
    return cell ? { id, ...cell } : [];
  });
  return nearestRim(near, point, slack);
}

function cellsUnder(engine: CellEngine, stroke: Stroke): number[] {
  const box = boxAround(stroke.from, stroke.to, stroke.reach);
  return engine.idsInBox(box, (cell) => strokeMeets(stroke, cell));
}

function editCell(engine: CellEngine, command: Extract<CellCommand, { id: number }>): Objection {
  const { id } = command;
  const cell = engine.cell(id);
  if (!cell) return message('edit.noSuchCell', id);

  const change = (changes: Partial<Cell>): Objection =>
    replaceCell(engine, id, { ...cell, ...changes });
  switch (command.type) {
    case 'recolour':
      return change({ colour: command.colour });
    case 'shiftColour':
      return change({ colour: (cell.colour + command.steps) % COLOUR_NAMES.length });
    case 'move':
      return change(command.to);
    case 'resize':
      return change({ radius: command.radius, range: command.range });
    case 'remove':
      return removeAll(engine, [id]);
  }
}

/** A cell that a file put in an illegal position may still be recoloured or shrunk where it is. */
export function replaceCell(engine: CellEngine, id: number, cell: Cell): Objection {
  const old = engine.cell(id);
  const staysWithin = old?.x === cell.x && old.y === cell.y && cell.radius <= old.radius;
  const objection = staysWithin ? undefined : lackOfRoom(engine, cell, id);
  if (objection === undefined) engine.replace(id, cell);
  return objection;
}

function removeAll(engine: CellEngine, ids: number[]): Objection {
  if (ids.length === 0) return message('edit.noCells');
  for (const id of ids) engine.remove(id);
  return undefined;
}

export function addAll(engine: CellEngine, cells: Cell[]): Objection {
  const excess = overLimit(engine, cells.length);
  if (excess !== undefined) return excess;
  for (const cell of cells) {
    const objection = lackOfRoom(engine, cell);
    if (objection !== undefined) return objection;
  }
  if (anyOverlap(cells)) return message('edit.overlapsItself');
  for (const cell of cells) engine.add(cell);
  return undefined;
}

function brush(engine: CellEngine, command: CommandOf<'brush'>): Objection {
  const { pitch, radius, range, ink } = command;
  if (pitch < 2 * radius) return message('edit.brushTooDense');
  const points = freeGridPoints(engine, command);
  if (!points) return message('edit.brushTooLarge');
  if (points.length === 0) return message('edit.noRoomToBrush');
  const excess = overLimit(engine, points.length);
  if (excess !== undefined) return excess;

  const nextColour = colourSource(ink);
  for (const { x, y } of points) engine.add({ x, y, radius, range, colour: nextColour() });
  return undefined;
}

function colourSource(ink: CommandOf<'brush'>['ink']): () => number {
  if ('colour' in ink) return () => ink.colour;
  const random = Random.fromSeed(ink.seed);
  return () => random.below(COLOUR_NAMES.length);
}

function overLimit(engine: CellEngine, added: number): Objection {
  if (engine.count + added > MAX_CELLS) return message('edit.tooManyCells', MAX_CELLS);
  if (engine.nextId + added > MAX_IDS) return message('edit.tooManyIds', MAX_IDS);
  return undefined;
}

function lackOfRoom(engine: CellEngine, disc: Disc, ownId?: number): Objection {
  const { x, y, radius } = disc;
  const gapToWall = Math.min(x, y, engine.width - x, engine.height - y) - radius;
  if (gapToWall < -EPSILON) return message('edit.crossesWall');
  const otherId = engine.overlapping(disc).find((id) => id !== ownId);
  return otherId === undefined ? undefined : message('edit.overlapsCell', otherId);
}

/** Sweeps from left to right, so that each disc meets only those that share some of its x. */
function anyOverlap(discs: Disc[]): boolean {
  const sorted = discs.toSorted((a, b) => a.x - a.radius - (b.x - b.radius));
  return sorted.some((disc, at) => {
    for (let next = at + 1; next < sorted.length; next++) {
      const other = sorted[next];
      if (other.x - other.radius >= disc.x + disc.radius) break;
      if (distance(disc, other) < disc.radius + other.radius - EPSILON) return true;
    }
    return false;
  });
}

/** Where an edit that is about to be made will show: undefined if nowhere in particular. */
export function editedBox(engine: CellEngine, command: CellCommand): Box | undefined {
  if ('box' in command) return command.box;
  if ('cells' in command) return boxOfDiscs(command.cells);
  if ('stroke' in command) {
    const { from, to, reach } = command.stroke;
    return boxAround(from, to, reach + ('radius' in command ? command.radius : 0));
  }
  const cell = 'id' in command && engine.cell(command.id);
  if (!cell) return undefined;
  return boxOfDiscs([cell, { ...cell, ...('to' in command ? command.to : command) }]);
}

function boxOfDiscs(discs: readonly Disc[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y, radius } of discs) {
    box.minX = Math.min(box.minX, x - radius);
    box.minY = Math.min(box.minY, y - radius);
    box.maxX = Math.max(box.maxX, x + radius);
    box.maxY = Math.max(box.maxY, y + radius);
  }
  return box;
}

/** A held cell can hold back this many others, since each costs an edit in the log on every tick. */
const MOST_CELLS_HELD_UP = 64;

/**
 * The moves that put a held cell back after a tick in which others followed it into its position.
 * They go back to where they stood, as do those that followed them. There are none if that makes no
 * room.
 */
export function movesBack(engine: CellEngine, held: CommandOf<'move'>): CellCommand[] {
  const heldCell = engine.cell(held.id);
  if (!heldCell) return [];
  const position = { ...held.to, radius: heldCell.radius };
  const positions = new Map<number, Disc>([[held.id, position]]);

  // A Map's iterator also visits the entries that are added on the way.
  for (const wanted of positions.values()) {
    for (const id of engine.overlapping(wanted).filter((other) => !positions.has(other))) {
      const lastTick = engine.explain(id);
      if (!lastTick || positions.size > MOST_CELLS_HELD_UP) return [];
      const before = { ...lastTick.before, radius: lastTick.radius };
      if (distance(before, position) < before.radius + position.radius - EPSILON) return [];
      positions.set(id, before);
    }
  }
  // Cells moved in the order of their ids, so in the reverse order each finds its position free.
  return [...positions]
    .sort(([a], [b]) => b - a)
    .map(([id, { x, y }]) => ({ type: 'move', id, to: { x, y } }));
}
