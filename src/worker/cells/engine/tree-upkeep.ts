import { Index, LEAF_SIZE, Pass } from '#build/cells-kernel.ts';
import type { IndexName } from '#shared/cells/scene.ts';
import { ForecastSchedule } from './forecast-schedule.ts';
import { reserve, type KernelExports } from './kernel.ts';
import type { Passes } from './passes.ts';
import { hasStretched, measureLeaves, setScale, widestLeafFor, type LeafSizes } from './scale.ts';

/** Past one edit for this many leaves, it is quicker to find everything afresh than to go to each. */
const LEAVES_PER_LOCAL_EDIT = 16;
const LOCAL_EDITS_ALWAYS = 32;

/** Builds and refits the tree in the kernel's memory, with a forecast. `tick.ts` says when. */
export class TreeUpkeep {
  index: IndexName;
  /** What must be done to the tree before the next tick. */
  due: 'nothing' | 'refit' | 'rebuild' = 'nothing';
  readonly #passes: Passes;
  #leavesAsBuilt!: LeafSizes;
  readonly #cellsPerSlice: number | undefined;
  #forecast!: ForecastSchedule;
  #widestLeaf: number | undefined;
  #editsSinceTick = 0;

  constructor(index: IndexName, passes: Passes, cellsPerSlice?: number) {
    this.#cellsPerSlice = cellsPerSlice;
    this.index = index;
    this.#passes = passes;
  }

  /** The dearest upkeep that the next tick begins with. */
  get pending(): string | undefined {
    if (this.due !== 'nothing') return this.due;
    return this.#forecast.isComplete ? undefined : 'forecast';
  }

  /** Call when other cells have been loaded. */
  forgetWorld(): void {
    this.#widestLeaf = undefined;
    this.#forecast = new ForecastSchedule(this.#cellsPerSlice);
    this.wakeEveryone();
  }

  /** Sorts the living rows into a new tree, which gives every cell a new slot. */
  build(rowCount: number, spareLeaves: number): void {
    const passes = this.#passes;
    passes.prepareFor(rowCount);
    passes.run(() => {
      const { kernel, taskDepth } = passes;
      kernel.exports.beginTree(Index[this.index], rowCount, this.#widestLeaf ?? Infinity);
      for (let depth = 0; depth < taskDepth; depth++) passes.overSubtrees(Pass.splitOnce, depth);
      passes.overSubtrees(Pass.splitFully);

      reserve(kernel, kernel.exports.layOutSlots(spareLeaves, passes.pool.size));
      kernel.exports.numberLeaves();
      passes.overLeaves(Pass.fillSlots);
      passes.overLeaves(Pass.restoreKnowledge);
    });

    this.#leavesAsBuilt = measureLeaves(passes.kernel.exports);
    // It only grows, or else the leaves that it had split would lower it, and split more.
    this.#widestLeaf = Math.max(this.#widestLeaf ?? 0, widestLeafFor(this.#leavesAsBuilt));
    this.refit();
  }

  /** Fits the boxes to where the cells are now, and begins a forecast if one would pay. Slots stay. */
  refit(): void {
    const forecast = this.#forecast;
    this.due = 'nothing';
    forecast.begin(this.#leavesAsBuilt, this.#kernel.leafCount() * LEAF_SIZE);
    this.#kernel.setHorizon(forecast.horizon, forecast.overlap > 0);
    setScale(this.#kernel, this.#leavesAsBuilt, forecast.horizon);
    this.#fitBoxes();
  }

  /** Makes the forecast that the last refit began, or its next slice. Call before each tick. */
  forecast(): void {
    const slice = this.#forecast.takeSlice();
    if (slice === undefined) return;
    this.#kernel.setSlice(slice, this.#forecast.slices);
    this.#passes.run((passes) => passes.overLeaves(Pass.forecast));
  }

  /** For a tick with no forecast, in which a cell has left its skin. */
  refitWithinTick(): void {
    this.#fitBoxes();
    this.#passes.run((passes) => passes.overLeaves(Pass.listNeighbours));
    // A rebuild would give cells new slots in the middle of the tick, so it waits for the next.
    if (this.#hasStretched()) this.due = 'rebuild';
  }

  /** Notes the upkeep that a tick has made due. Returns whether any proof may outlast the tick. */
  countTick(): boolean {
    this.#editsSinceTick = 0;
    if (this.#forecast.countTick(this.#kernel, this.#leavesAsBuilt)) {
      this.#require(this.#hasStretched() ? 'rebuild' : 'refit');
    }
    this.#kernel.setTicksLeft(this.#forecast.ticksLeft);
    return this.#forecast.ticksLeft > 0;
  }

  /** Call before a cell is removed or repainted, and after one is inserted. */
  noteEditOf(id: number): void {
    const most = LOCAL_EDITS_ALWAYS + this.#kernel.leafCount() / LEAVES_PER_LOCAL_EDIT;
    if (++this.#editsSinceTick < most) {
      this.#kernel.alertLeavesAround(id);
    } else {
      this.wakeEveryone();
      this.#require('refit');
    }
  }

  /** Nothing that the last tick found may be relied on: no cell sleeps, and no forecast stands. */
  wakeEveryone(): void {
    this.#kernel.setEveryoneAwake(true);
    this.#forecast.distrust();
    if (this.#forecast.horizon > 0) this.#require('refit');
  }

  get #kernel(): KernelExports {
    return this.#passes.kernel.exports;
  }

  #require(upkeep: 'refit' | 'rebuild'): void {
    if (this.due !== 'rebuild') this.due = upkeep;
  }

  #fitBoxes(): void {
    // An edit alerted its watchers by the old boxes and the old near range: see ../kernel/sleep.ts.
    if (this.#editsSinceTick > 0) this.#kernel.makeEveryoneRecount();
    this.#passes.run((passes) => {
      passes.overSubtrees(Pass.refit);
      passes.kernel.exports.refitTop();
    });
  }

  /** Whether the cells of a leaf have drifted so far apart that a new tree would be quicker. */
  #hasStretched(): boolean {
    return hasStretched(this.#leavesAsBuilt, measureLeaves(this.#kernel));
  }
}
