import type { CellCommand } from '#shared/cells/commands.ts';
import { COLOUR_COUNT, STEP } from '#shared/cells/constants.ts';
import type { Recipe } from '#shared/cells/patterns/recipe.ts';
import { HEADINGS, type CellTable, type Queries } from '#shared/cells/scene.ts';
import type { Difference } from '#worker/runtime/world.ts';
import { RowIds } from './engine/columns.ts';
import type { CellEngine, CellState } from './engine/engine.ts';

export interface CellSnapshot extends CellState {
  /** They name cells by id, and may name removed ones. */
  queries: Queries;
  /** How the world was generated; null for any other, and once its cells have been edited. */
  recipe: Recipe | null;
}

/** The edits that leave every radius and range as it was, as ticks do. */
const KEEP_SIZES = new Set<CellCommand['type']>(['recolour', 'shiftColour', 'move', 'setRule']);

export function arraysOf({ cells, ids, queries }: CellSnapshot): ArrayBufferView[] {
  const { x, y, radius, range, colour } = cells;
  return [x, y, radius, range, colour, queries.seconds, queries.id, ...(ids ? [ids.byRow] : [])];
}

/** Takes snapshots of an engine. Each shares with the one before it all that has not changed. */
export class SnapshotTaker {
  #last: CellSnapshot;
  #recipe: CellSnapshot['recipe'];
  #isLastCurrent = true;
  #areSizesCurrent = true;

  /** The engine must be in this state. */
  constructor(state: CellSnapshot) {
    this.#last = state;
    this.#recipe = state.recipe;
  }

  noteTick(): void {
    this.#isLastCurrent = false;
  }

  noteEdit({ type }: CellCommand): void {
    this.#isLastCurrent = false;
    this.#areSizesCurrent &&= KEEP_SIZES.has(type);
    if (type !== 'setRule') this.#recipe = null;
  }

  take(engine: CellEngine): CellSnapshot {
    if (this.#isLastCurrent) return this.#last;
    const state = engine.snapshot(this.#areSizesCurrent ? this.#last.cells : undefined);
    this.#last = { ...state, queries: this.#last.queries, recipe: this.#recipe };
    this.#isLastCurrent = this.#areSizesCurrent = true;
    return this.#last;
  }
}

/*
 * A difference undoes one tick, in half a byte for most cells: the colour that a cell had, and
 * whether it then stayed or took a full step. Any other change is listed in full.
 */

/** A code is one of these plus the colour. */
const STAYED = 0;
const STEPPED = COLOUR_COUNT;
const LISTED = 2 * COLOUR_COUNT;

/** The move that each code below `LISTED` stands for. */
const MOVE_X = Float64Array.from([0, STEP].flatMap((step) => HEADINGS.map(({ x }) => x * step)));
const MOVE_Y = Float64Array.from([0, STEP].flatMap((step) => HEADINGS.map(({ y }) => y * step)));

type Positions = Pick<CellTable, 'x' | 'y'>;

interface Moves {
  rows: number;
  /** Two to a byte, the even row in the low half. */
  codes: Uint8Array;
  /** The x and y of each listed cell. */
  positions: Float64Array;
}

/** What edits did to the earlier rows. Cells that they added come after those, and are left out. */
interface RowEdits {
  removedRows: number[];
  /** The row, id, radius and range of each cell that was removed or resized. */
  listed: Float64Array;
  /** Absent if the earlier snapshot has no list of ids. */
  nextId: number | undefined;
}

export function difference(later: CellSnapshot, earlier: CellSnapshot): Difference<CellSnapshot> {
  const { width, height, rule, recipe, cells } = earlier;
  const sharesSizes = cells.radius === later.cells.radius && cells.range === later.cells.range;
  const edits = sharesSizes ? undefined : findRowEdits(later, earlier);
  const to = edits ? undoRowEdits(later, edits, cells.x.length) : later;
  return asDifference({ width, height, rule, recipe }, findMoves(to.cells, cells), edits);
}

/** Apart from `difference`, so that the closure does not keep either snapshot alive. */
function asDifference(
  description: Partial<CellSnapshot>,
  moves: Moves,
  edits: RowEdits | undefined,
): Difference<CellSnapshot> {
  return {
    byteLength:
      moves.codes.byteLength + moves.positions.byteLength + (edits?.listed.byteLength ?? 0),
    applyTo(later) {
      const to = edits ? undoRowEdits(later, edits, moves.rows) : later;
      return { ...to, ...description, cells: { ...to.cells, ...undoMoves(to.cells, moves) } };
    },
  };
}

function findMoves({ x: toX, y: toY }: Positions, { x, y, colour }: CellTable): Moves {
  const rows = colour.length;
  const codes = new Uint8Array(Math.ceil(rows / 2));
  const positions: number[] = [];
  const leadsBack = (code: number, row: number): boolean =>
    Object.is(toX[row] - MOVE_X[code], x[row]) && Object.is(toY[row] - MOVE_Y[code], y[row]);

  for (let row = 0; row < rows; row++) {
    let code = STEPPED + colour[row];
    if (!leadsBack(code, row)) code = STAYED + colour[row];
    if (code < STEPPED && !leadsBack(code, row)) {
      code = LISTED + colour[row];
      positions.push(x[row], y[row]);
    }
    codes[row >> 1] |= code << (4 * (row & 1));
  }
  return { rows, codes, positions: Float64Array.from(positions) };
}

function undoMoves(
  { x: toX, y: toY }: Positions,
  { rows, codes, positions }: Moves,
): Pick<CellTable, 'x' | 'y' | 'colour'> {
  const x = new Float64Array(rows);
  const y = new Float64Array(rows);
  const colour = new Uint8Array(rows);
  let listed = 0;
  for (let row = 0; row < rows; row++) {
    const code = (codes[row >> 1] >> (4 * (row & 1))) & 0xf;
    colour[row] = code % COLOUR_COUNT;
    x[row] = code < LISTED ? toX[row] - MOVE_X[code] : positions[listed++];
    y[row] = code < LISTED ? toY[row] - MOVE_Y[code] : positions[listed++];
  }
  return { x, y, colour };
}

function findRowEdits(later: CellSnapshot, earlier: CellSnapshot): RowEdits {
  const [laterIds, earlierIds] = [new RowIds(later.ids), new RowIds(earlier.ids)];
  const { radius, range } = earlier.cells;
  const removedRows: number[] = [];
  const listed: number[] = [];
  for (let row = 0; row < radius.length; row++) {
    const id = earlierIds.idOf(row);
    const laterRow = row - removedRows.length;
    const isKept = laterRow < later.cells.x.length && laterIds.idOf(laterRow) === id;
    const isSame =
      isKept &&
      Object.is(radius[row], later.cells.radius[laterRow]) &&
      Object.is(range[row], later.cells.range[laterRow]);
    if (!isKept) removedRows.push(row);
    if (!isSame) listed.push(row, id, radius[row], range[row]);
  }
  return { removedRows, listed: Float64Array.from(listed), nextId: earlier.ids?.next };
}

/** The later positions in the earlier rows, with the earlier sizes and ids. Its colours mean nothing. */
function undoRowEdits(later: CellSnapshot, edits: RowEdits, rows: number): CellSnapshot {
  const { removedRows, listed, nextId } = edits;
  const { cells } = later;
  const laterIds = new RowIds(later.ids).list(cells.x.length);
  const [x, y, radius, range, byRow] = [cells.x, cells.y, cells.radius, cells.range, laterIds].map(
    (column) => withGaps(column, removedRows, rows),
  );
  for (let at = 0; at < listed.length; at += 4) {
    const row = listed[at];
    [byRow[row], radius[row], range[row]] = listed.subarray(at + 1, at + 4);
  }
  const ids = nextId === undefined ? undefined : { byRow, next: nextId };
  return { ...later, ids, cells: { ...cells, x, y, radius, range } };
}

function withGaps(column: Float64Array, gaps: number[], rows: number): Float64Array {
  const spread = new Float64Array(rows);
  let start = 0;
  for (const [gapsBefore, end] of [...gaps, rows].entries()) {
    spread.set(column.subarray(start - gapsBefore, end - gapsBefore), start);
    start = end + 1;
  }
  return spread;
}
