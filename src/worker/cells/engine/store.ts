import {
  DELETED,
  INDEX_NAMES,
  type Cell,
  type CellTable,
  type IndexName,
} from '#shared/cells/scene.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { viewResults, viewRows, viewSlots, type RowColumns, type SlotColumns } from './columns.ts';
import { LEAF_SIZE, Pass, reserve, type Bounds, type KernelExports } from './kernel.ts';
import { Passes } from './passes.ts';
import { hasStretched, measureLeaves, setScale, type LeafSizes } from './scale.ts';

/** Below these sizes a tick is over before a second thread could help. */
const CELLS_WORTH_SHARING: Record<IndexName, number> = { kd: 6000, quad: 6000, brute: 500 };

const COLUMNS = ['x', 'y', 'radius', 'range', 'colour'] as const;

/**
 * The cells in the kernel's memory, and the upkeep of the index over them.
 *
 * An edit takes effect at once, but the index catches up only before the next tick. Until then, a
 * cell that was added or moved is loose: it sits in a spare slot outside the tree.
 */
export class CellStore {
  readonly passes: Passes;
  rows!: RowColumns;
  slots!: SlotColumns;
  rowCount = 0;
  #index: IndexName;
  #rowCapacity = 0;
  #spareSlots = 0;
  #treeSlots = 0;
  #looseSlots = 0;
  #leavesAsBuilt!: LeafSizes;
  #due: 'nothing' | 'refit' | 'rebuild' = 'nothing';

  constructor(index: IndexName, pool: Pool) {
    this.#index = index;
    this.passes = new Passes(pool, () => this.#view());
  }

  get kernel(): KernelExports {
    return this.passes.kernel.exports;
  }

  get slotCount(): number {
    return this.#treeSlots + this.#looseSlots;
  }

  get index(): IndexName {
    return this.#index;
  }

  set index(index: IndexName) {
    this.#index = index;
    this.#rebuild();
  }

  load(table: CellTable): void {
    this.rowCount = table.x.length;
    // Balances scanning the loose cells at each edit against rebuilding when they run out.
    this.#spareSlots = 256 + 16 * Math.ceil(Math.sqrt(this.rowCount));
    this.#rowCapacity = this.rowCount + this.#spareSlots;
    reserve(this.passes.kernel, this.kernel.layOutRows(this.#rowCapacity));
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
    for (const column of COLUMNS) this.rows[column].set(table[column]);
    this.#build();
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
      if (isResized && this.#due === 'nothing') this.#due = 'refit';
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

  catchUpWithEdits(): void {
    if (this.#due === 'rebuild') this.#rebuild();
    else if (this.#due === 'refit') this.passes.run(refit);
    this.#due = 'nothing';
  }

  /** Refits the boxes in the middle of a tick. A rebuild would move cells, so it waits for the next. */
  followMoves(): void {
    this.passes.run(refit);
    if (hasStretched(this.#leavesAsBuilt, measureLeaves(this.kernel))) this.#due = 'rebuild';
  }

  #writeRow(id: number, cell: Cell): void {
    for (const column of COLUMNS) this.rows[column][id] = cell[column];
    this.kernel.setEveryoneAwake(true);
  }

  #placeLoose(id: number, cell: Cell): void {
    if (this.#looseSlots === this.#spareSlots) this.#rebuild();
    this.#writeRow(id, cell);
    this.kernel.fillSlot(this.#treeSlots + this.#looseSlots++, id);
    this.#due = 'rebuild';
  }

  #updateRows(): void {
    this.passes.run((passes) => passes.overLeaves(Pass.updateRows));
  }

  #rebuild(): void {
    this.#updateRows();
    this.#build();
  }

  #build(): void {
    const { passes } = this;
    passes.worthSharing = this.rowCount >= CELLS_WORTH_SHARING[this.#index];
    passes.run(() => {
      this.kernel.beginTree(INDEX_NAMES.indexOf(this.#index), this.rowCount);
      for (let depth = 0; depth < passes.taskDepth; depth++) {
        passes.overSubtrees(Pass.splitOnce, depth);
      }
      passes.overSubtrees(Pass.splitFully);

      reserve(passes.kernel, this.kernel.layOutSlots(this.#spareSlots, passes.pool.threads));
      this.kernel.numberLeaves();
      passes.overLeaves(Pass.fillSlots);
    });

    this.#looseSlots = 0;
    this.#view();
    this.#leavesAsBuilt = measureLeaves(this.kernel);
    setScale(this.kernel, this.#leavesAsBuilt);
    passes.run(refit);
    this.kernel.setEveryoneAwake(true);
    this.#due = 'nothing';
  }

  #view(): void {
    this.#treeSlots = this.kernel.leafCount() * LEAF_SIZE;
    this.rows = viewRows(this.passes.kernel, this.#rowCapacity);
    this.slots = viewSlots(this.passes.kernel, this.#treeSlots + this.#spareSlots);
  }
}

function refit(passes: Passes): void {
  passes.overSubtrees(Pass.refit);
  passes.kernel.exports.refitTop();
  passes.overLeaves(Pass.listNeighbours);
}
