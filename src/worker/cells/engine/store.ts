import { LEAF_SIZE, Pass } from '#build/cells-kernel.ts';
import { DELETED, type Cell, type CellTable, type IndexName } from '#shared/cells/scene.ts';
import { Pool } from '#worker/threads/pool.ts';
import {
  CELL_FIELDS,
  copyOf,
  firstRows,
  viewResults,
  viewRows,
  viewSlots,
  type RowColumns,
  type SlotColumns,
} from './columns.ts';
import { reserve, type Bounds, type KernelExports } from './kernel.ts';
import { Mirror } from './mirror.ts';
import { Passes } from './passes.ts';
import { TreeUpkeep } from './tree-upkeep.ts';

/** Cells added in one place make a long branch. It is rebuilt before a tick, or else at once. */
const DEEPEST_LEAF = { inTick: 256, ever: 2048 };

export interface EngineOptions {
  index?: IndexName;
  pool?: Pool;
  /** The cells are read from a mirror, and are never drawn. */
  hasMirror?: boolean;
  /** Lets a small world make its forecasts in slices, as a large one does. */
  cellsPerSlice?: number;
}

/** The cells in the kernel's memory: by id in rows, and in the tree's order in slots. */
export class CellStore {
  readonly passes: Passes;
  readonly tree: TreeUpkeep;
  readonly mirror: Mirror | undefined;
  rows!: RowColumns;
  slots!: SlotColumns;
  rowCount = 0;
  #rowCapacity = 0;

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

  get slotCount(): number {
    return this.kernel.leafCount() * LEAF_SIZE;
  }

  load(table: CellTable): void {
    this.rowCount = table.x.length;
    this.#rowCapacity = this.rowCount + spareFor(this.rowCount);
    const hasMirror = this.mirror !== undefined;
    reserve(this.passes.kernel, this.kernel.layOutRows(this.#rowCapacity, hasMirror));
    this.mirror?.forget();
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
    for (const column of CELL_FIELDS) this.rows[column].set(table[column]);
    this.tree.forgetWorld();
    this.#buildTree();
  }

  /** The cells by id, in the kernel's own memory. */
  viewTable(): CellTable {
    this.#updateRows();
    return firstRows(this.rows, this.rowCount);
  }

  has(id: number): boolean {
    return (
      Number.isInteger(id) && id >= 0 && id < this.rowCount && this.rows.colour[id] !== DELETED
    );
  }

  cellAt(slot: number): Cell {
    const { x, y, radius, range, colour } = this.slots;
    return {
      x: x[slot],
      y: y[slot],
      radius: radius[slot],
      range: range[slot],
      colour: colour[slot],
    };
  }

  add(cell: Cell): number {
    if (this.rowCount === this.#rowCapacity) this.load(copyOf(this.viewTable()));
    const id = this.rowCount++;
    this.#insert(id, cell);
    return id;
  }

  remove(id: number): void {
    this.tree.noteEditOf(id);
    this.kernel.removeCell(id);
    this.#writeRow(id, { x: 0, y: 0, radius: 0, range: 0, colour: DELETED });
  }

  replace(id: number, cell: Cell): void {
    const { x, y, radius, range } = this.cellAt(this.rows.slot[id]);
    if ([x, y, radius, range].every((was, i) => Object.is(was, cell[CELL_FIELDS[i]]))) {
      this.tree.noteEditOf(id);
      this.#writeRow(id, cell);
      this.kernel.repaintCell(id);
    } else {
      this.remove(id);
      this.#insert(id, cell);
    }
  }

  /** The occupied slots whose discs' bounding squares meet a box, in no particular order. */
  slotsIn(...[minX, minY, maxX, maxY]: Bounds): number[] {
    const { x, y, radius } = this.slots;
    const found: number[] = [];
    const consider = (slot: number): void => {
      const meetsOnX = x[slot] + radius[slot] >= minX && x[slot] - radius[slot] <= maxX;
      const meetsOnY = y[slot] + radius[slot] >= minY && y[slot] - radius[slot] <= maxY;
      if (meetsOnX && meetsOnY) found.push(slot);
    };
    const count = this.kernel.listSlotsNear(minX, minY, maxX, maxY);
    viewResults(this.passes.kernel, count).forEach(consider);
    return found;
  }

  /** Builds the tree anew from where the cells are now. */
  rebuildTree(): void {
    this.#updateRows();
    this.#buildTree();
  }

  unpark(): void {
    this.passes.unpark();
    this.#view();
  }

  #writeRow(id: number, cell: Cell): void {
    for (const column of CELL_FIELDS) this.rows[column][id] = cell[column];
    this.mirror?.noteEdit(id, cell);
  }

  #insert(id: number, cell: Cell): void {
    this.#writeRow(id, cell);
    const depth = this.kernel.hasSpareLeaf() ? this.kernel.insertCell(id) : Infinity;
    if (depth > DEEPEST_LEAF.ever) {
      this.tree.wakeEveryone();
      this.rebuildTree();
      return;
    }
    if (depth > DEEPEST_LEAF.inTick) this.tree.due = 'rebuild';
    this.tree.noteEditOf(id);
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
    this.slots = viewSlots(this.passes.kernel, this.kernel.leafCapacity() * LEAF_SIZE);
  }
}

/** Room for cells that edits add. Unless the world is parked, it costs no memory until it is used. */
function spareFor(rowCount: number): number {
  return Math.min(16 + rowCount, 256) + Math.ceil(rowCount / 16);
}
