import { LEAF_SIZE, Pass, TableAt } from '#build/cells-kernel.ts';
import { DELETED } from '#shared/cells/constants.ts';
import { setCell, type Cell, type CellTable, type IndexName } from '#shared/cells/scene.ts';
import type { Box } from '#shared/cells/shapes.ts';
import { Pool } from '#worker/threads/pool.ts';
import {
  CELL_FIELDS,
  RowIds,
  copyOf,
  pickNumbers,
  spreadById,
  viewPlaces,
  viewResults,
  viewRows,
  viewTable,
  type Ids,
  type PlaceColumns,
  type RowColumns,
  type Sizes,
} from './columns.ts';
import { reserve, type KernelExports } from './kernel.ts';
import { Passes } from './passes.ts';
import { TreeUpkeep } from './tree-upkeep.ts';

/** Cells added at one spot make a long branch. It is rebuilt before a tick, or else at once. */
const DEEPEST_LEAF = { inTick: 256, ever: 2048 };

/** Rows close up once the dead outnumber the living by this many, so that removals pay for it. */
const SPARE_DEAD_ROWS = 64;

/** Cells with no dead row among them. */
export interface LivingCells {
  cells: CellTable;
  /** Absent if no cell has ever been removed, so that each cell's id is its row. */
  ids?: Ids;
}

export interface EngineOptions {
  index?: IndexName;
  pool?: Pool;
  /** The cells are read from a mirror, and are never drawn. */
  hasMirror?: boolean;
  /** Lets a small world make its forecasts in slices, as a large one does. */
  cellsPerSlice?: number;
}

/**
 * The cells in the kernel's memory, kept in two orders. A cell's row is its index in id order, and
 * its place is its index in the tree's order, which is the one that ticks use. A removed cell
 * leaves a dead row, with the colour `DELETED`, until the next load.
 */
export class CellStore {
  readonly passes: Passes;
  readonly tree: TreeUpkeep;
  readonly mirror: Mirror | undefined;
  rows!: RowColumns;
  places!: PlaceColumns;
  rowIds!: RowIds;
  rowCount = 0;
  /** The number of living cells. */
  count = 0;
  #rowCapacity = 0;
  /** What `living` gave, until a cell comes or goes. */
  #living: { rows?: Uint32Array; ids?: Ids } | undefined;

  constructor({ index = 'kd', pool = new Pool(), hasMirror, cellsPerSlice }: EngineOptions) {
    this.passes = new Passes(pool, () => {
      this.#view();
      this.tree.wakeEveryone();
    });
    this.tree = new TreeUpkeep(index, this.passes, cellsPerSlice);
    this.mirror = hasMirror ? new Mirror(this) : undefined;
  }

  get kernel(): KernelExports {
    return this.passes.kernel.exports;
  }

  /** The kernel's memory, until that grows or moves. */
  get buffer(): ArrayBuffer {
    return this.passes.kernel.program.memory.buffer;
  }

  get placeCount(): number {
    return this.kernel.leafCount() * LEAF_SIZE;
  }

  get nextId(): number {
    return this.rowIds.idOf(this.rowCount);
  }

  /** The rows that are alive, unless all are, and their ids. */
  get living(): { rows?: Uint32Array; ids?: Ids } {
    return (this.#living ??= this.#findLiving());
  }

  load({ cells, ids }: LivingCells, mayKeepTree = false): void {
    const hasSameRows = this.count === this.rowCount && this.count === cells.x.length;
    this.rowCount = this.count = cells.x.length;
    this.rowIds = new RowIds(ids);
    this.#living = { ids };
    const keepsRows = mayKeepTree && hasSameRows;
    if (!keepsRows) this.#layOutRows();
    this.mirror?.forget();
    for (const column of CELL_FIELDS) this.rows[column].set(cells[column]);
    this.tree.forgetWorld();
    if (!keepsRows || !this.tree.refill()) this.#buildTree();
  }

  /** The rows, dead ones too, in the kernel's own memory. */
  viewTable(): CellTable {
    this.#updateRows();
    return viewTable(this.buffer, TableAt.rows, this.rowCount);
  }

  copyLiving(sizes?: Sizes): LivingCells {
    const { rows, ids } = this.living;
    return { cells: copyOf(this.viewTable(), rows, sizes), ids };
  }

  /** The same, but in the kernel's own memory if no row is dead. */
  viewLiving(): LivingCells {
    const { rows, ids } = this.living;
    return rows ? this.copyLiving() : { cells: this.viewTable(), ids };
  }

  has(id: number): boolean {
    if (!Number.isInteger(id)) return false;
    const row = this.rowIds.rowOf(id);
    return row >= 0 && row < this.rowCount && this.rows.colour[row] !== DELETED;
  }

  placeOf(id: number): number {
    return this.rows.place[this.rowIds.rowOf(id)];
  }

  idAt(place: number): number {
    return this.rowIds.idOf(this.places.row[place]);
  }

  cellAt(place: number): Cell {
    const { x, y, radius, range, colour } = this.places;
    return {
      x: x[place],
      y: y[place],
      radius: radius[place],
      range: range[place],
      colour: colour[place],
    };
  }

  add(cell: Cell): number {
    if (this.rowCount === this.#rowCapacity) this.load(this.copyLiving());
    const row = this.rowCount++;
    this.count++;
    this.#living = undefined;
    this.#insert(row, cell);
    return this.rowIds.idOf(row);
  }

  remove(id: number): void {
    this.#vacate(this.rowIds.rowOf(id));
    this.count--;
    this.#living = undefined;
    if (this.rowCount > 2 * this.count + SPARE_DEAD_ROWS) this.load(this.copyLiving());
  }

  replace(id: number, cell: Cell): void {
    const row = this.rowIds.rowOf(id);
    const { x, y, radius, range } = this.cellAt(this.rows.place[row]);
    if ([x, y, radius, range].every((was, i) => Object.is(was, cell[CELL_FIELDS[i]]))) {
      this.tree.noteEditOf(row);
      this.#writeRow(row, cell);
      this.kernel.repaintCell(row);
    } else {
      this.#vacate(row);
      this.#insert(row, cell);
    }
  }

  /** The occupied places whose discs' bounding squares meet a box, in no particular order. */
  placesIn({ minX, minY, maxX, maxY }: Box): number[] {
    const { x, y, radius } = this.places;
    const found: number[] = [];
    const consider = (place: number): void => {
      const meetsOnX = x[place] + radius[place] >= minX && x[place] - radius[place] <= maxX;
      const meetsOnY = y[place] + radius[place] >= minY && y[place] - radius[place] <= maxY;
      if (meetsOnX && meetsOnY) found.push(place);
    };
    const count = this.kernel.listPlacesNear(minX, minY, maxX, maxY);
    viewResults(this.passes.kernel, count).forEach(consider);
    return found;
  }

  /** Builds the tree anew from where the cells are now. */
  rebuildTree(): void {
    this.#updateRows();
    this.#buildTree();
  }

  #layOutRows(): void {
    this.#rowCapacity = this.rowCount + spareFor(this.rowCount);
    const hasMirror = this.mirror !== undefined;
    reserve(this.passes.kernel, this.kernel.layOutRows(this.#rowCapacity, hasMirror));
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
  }

  #findLiving(): { rows?: Uint32Array; ids?: Ids } {
    const { count, rowCount, nextId: next } = this;
    if (count === next) return {};
    const byRow = this.rowIds.list(rowCount);
    if (count === rowCount) return { ids: { byRow, next } };

    const { colour } = this.rows;
    const rows = new Uint32Array(count);
    for (let row = 0, found = 0; found < count; row++) {
      if (colour[row] !== DELETED) rows[found++] = row;
    }
    return { rows, ids: { byRow: pickNumbers(byRow, rows), next } };
  }

  #writeRow(row: number, cell: Cell): void {
    setCell(this.rows, row, cell);
    this.mirror?.noteEdit(row, cell);
  }

  #vacate(row: number): void {
    this.tree.noteEditOf(row);
    this.kernel.removeCell(row);
    this.#writeRow(row, { x: 0, y: 0, radius: 0, range: 0, colour: DELETED });
  }

  #insert(row: number, cell: Cell): void {
    this.#writeRow(row, cell);
    const depth = this.kernel.hasSpareLeaf() ? this.kernel.insertCell(row) : Infinity;
    if (depth > DEEPEST_LEAF.ever) {
      this.tree.wakeEveryone();
      this.rebuildTree();
      return;
    }
    if (depth > DEEPEST_LEAF.inTick) this.tree.due = 'rebuild';
    this.tree.noteEditOf(row);
  }

  #updateRows(): void {
    this.passes.run((passes) => passes.overLeaves(Pass.updateRows));
  }

  #buildTree(): void {
    this.tree.build(this.rowCount, Math.ceil(spareFor(this.rowCount) / LEAF_SIZE));
    this.#view();
  }

  #view(): void {
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
    this.places = viewPlaces(this.passes.kernel, this.kernel.leafCapacity() * LEAF_SIZE);
  }
}

/** Room for cells that edits add. It costs no memory until it is used. */
function spareFor(rowCount: number): number {
  return Math.min(16 + rowCount, 256) + Math.ceil(rowCount / 16);
}

const REMOVED: Cell = { x: NaN, y: NaN, radius: NaN, range: NaN, colour: DELETED };

/**
 * The rows again, for a reader outside the engine. While they are read after every tick, the ticks
 * keep them up to date, which is quicker than gathering them each time; see ../kernel/mirror.ts.
 * Readers get copies, since a tick writes only what it changes, and would not undo what a reader
 * wrote.
 */
export class Mirror {
  readonly #store: CellStore;
  /** Sizes change only by edits, so they can be right while positions and colours are not. */
  #holds: 'nothing' | 'sizes' | 'all' = 'nothing';
  #isReadSinceTick = false;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** A copy with an entry for every id. A removed one has the colour `DELETED`, and NaN. */
  byId(): CellTable {
    const { rowIds, rowCount, nextId: next } = this.#store;
    if (next === rowCount) return copyOf(this.#read());
    return spreadById(this.#read(), { byRow: rowIds.list(rowCount), next }, NaN);
  }

  /** A copy with an entry for every living cell. */
  compact(): CellTable & { id: Float64Array } {
    const { living, rowIds, rowCount } = this.#store;
    const id = living.ids?.byRow.slice() ?? rowIds.list(rowCount);
    return { id, ...copyOf(this.#read(), living.rows) };
  }

  /** Call before each tick. Returns whether the tick is to write its changes here. */
  followsNextTick(): boolean {
    if (this.#holds === 'all' && !this.#isReadSinceTick) this.#holds = 'sizes';
    this.#isReadSinceTick = false;
    return this.#holds === 'all';
  }

  noteEdit(row: number, cell: Cell): void {
    if (this.#holds === 'nothing') return;
    setCell(this.#view(), row, cell.colour === DELETED ? REMOVED : cell);
  }

  /** Call when the rows have been laid out anew. */
  forget(): void {
    this.#holds = 'nothing';
  }

  #read(): CellTable {
    if (this.#holds === 'nothing') this.#copySizes();
    if (this.#holds !== 'all') this.#store.passes.run((passes) => passes.overLeaves(Pass.mirror));
    this.#holds = 'all';
    this.#isReadSinceTick = true;
    return this.#view();
  }

  #copySizes(): void {
    const { buffer, rowCount } = this.#store;
    const { radius, range, colour } = viewTable(buffer, TableAt.rows, rowCount);
    const table = this.#view();
    table.radius.set(radius);
    table.range.set(range);
    for (let row = colour.indexOf(DELETED); row >= 0; row = colour.indexOf(DELETED, row + 1)) {
      setCell(table, row, REMOVED);
    }
  }

  #view(): CellTable {
    return viewTable(this.#store.buffer, TableAt.mirror, this.#store.rowCount);
  }
}
