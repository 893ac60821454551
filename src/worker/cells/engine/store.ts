import { LEAF_SIZE, Pass } from '#build/cells-kernel.ts';
import { DELETED, type Cell, type CellTable, type IndexName } from '#shared/cells/scene.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { viewResults, viewRows, viewSlots, type RowColumns, type SlotColumns } from './columns.ts';
import { reserve, type Bounds, type KernelExports } from './kernel.ts';
import { Passes } from './passes.ts';
import { TreeUpkeep } from './tree-upkeep.ts';

const COLUMNS = ['x', 'y', 'radius', 'range', 'colour'] as const;

/**
 * The cells in the kernel's memory: by id in rows, and in the tree's order in slots.
 *
 * An edit takes effect at once, but the tree catches up only before the next tick. Until then, a
 * cell that was added or moved is loose: it sits in a spare slot outside the tree.
 */
export class CellStore {
  readonly passes: Passes;
  readonly tree: TreeUpkeep;
  rows!: RowColumns;
  slots!: SlotColumns;
  rowCount = 0;
  #rowCapacity = 0;
  #spareSlots = 0;
  #treeSlots = 0;
  #looseSlots = 0;

  constructor(index: IndexName, pool: Pool) {
    this.passes = new Passes(pool, () => this.#view());
    this.tree = new TreeUpkeep(index, this.passes);
  }

  get kernel(): KernelExports {
    return this.passes.kernel.exports;
  }

  get slotCount(): number {
    return this.#treeSlots + this.#looseSlots;
  }

  load(table: CellTable): void {
    this.rowCount = table.x.length;
    // More spare slots make each edit scan more loose cells; fewer force more rebuilds.
    this.#spareSlots = 256 + 16 * Math.ceil(Math.sqrt(this.rowCount));
    this.#rowCapacity = this.rowCount + this.#spareSlots;
    reserve(this.passes.kernel, this.kernel.layOutRows(this.#rowCapacity));
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
    for (const column of COLUMNS) this.rows[column].set(table[column]);
    this.#buildTree();
  }

  /** The cells by id, in the kernel's own memory. */
  viewTable(): CellTable {
    this.#updateRows();
    const { rows, rowCount } = this;
    return {
      x: rows.x.subarray(0, rowCount),
      y: rows.y.subarray(0, rowCount),
      radius: rows.radius.subarray(0, rowCount),
      range: rows.range.subarray(0, rowCount),
      colour: rows.colour.subarray(0, rowCount),
    };
  }

  copyTable(): CellTable {
    const { x, y, radius, range, colour } = this.viewTable();
    return {
      x: x.slice(),
      y: y.slice(),
      radius: radius.slice(),
      range: range.slice(),
      colour: colour.slice(),
    };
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
    if (this.rowCount === this.#rowCapacity) this.load(this.copyTable());
    this.#placeLoose(this.rowCount, cell);
    return this.rowCount++;
  }

  remove(id: number): void {
    this.kernel.vacateSlot(this.rows.slot[id]);
    this.#writeRow(id, { x: 0, y: 0, radius: 0, range: 0, colour: DELETED });
  }

  replace(id: number, cell: Cell): void {
    const slot = this.rows.slot[id];
    const { x, y, radius, range } = this.cellAt(slot);
    if (slot >= this.#treeSlots || (cell.x === x && cell.y === y && cell.radius <= radius)) {
      this.#writeRow(id, cell);
      this.kernel.fillSlot(slot, id);
      const isResized = cell.radius !== radius || cell.range !== range;
      if (isResized && this.tree.due === 'nothing') this.tree.due = 'refit';
    } else {
      this.remove(id);
      this.#placeLoose(id, cell);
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
    for (let slot = this.#treeSlots; slot < this.slotCount; slot++) consider(slot);
    return found;
  }

  /** Builds the tree anew from where the cells are now, the loose ones included. */
  rebuildTree(): void {
    this.#updateRows();
    this.#buildTree();
  }

  #writeRow(id: number, cell: Cell): void {
    for (const column of COLUMNS) this.rows[column][id] = cell[column];
    // A sleeping cell would not notice the edit.
    this.kernel.setEveryoneAwake(true);
  }

  #placeLoose(id: number, cell: Cell): void {
    if (this.#looseSlots === this.#spareSlots) this.rebuildTree();
    this.#writeRow(id, cell);
    this.kernel.fillSlot(this.#treeSlots + this.#looseSlots++, id);
    this.tree.due = 'rebuild';
  }

  #updateRows(): void {
    this.passes.run((passes) => passes.overLeaves(Pass.updateRows));
  }

  #buildTree(): void {
    this.tree.build(this.rowCount, this.#spareSlots);
    this.#looseSlots = 0;
    this.#view();
  }

  #view(): void {
    this.#treeSlots = this.kernel.leafCount() * LEAF_SIZE;
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
    this.slots = viewSlots(this.passes.kernel, this.#treeSlots + this.#spareSlots);
  }
}
