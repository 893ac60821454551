import { Index, LEAF_SIZE, Pass } from '#build/cells-kernel.ts';
import type { IndexName } from '#shared/cells/scene.ts';
import { ForecastSchedule } from './forecast-schedule.ts';
import { reserve, type KernelExports } from './kernel.ts';
import type { Passes } from './passes.ts';
import {
  hasScattered,
  hasStretched,
  measureLeaves,
  setScale,
  ticksInSkin,
  widestLeafFor,
  type LeafSizes,
} from './scale.ts';

/** Past one edit for this many leaves, it is quicker to find everything afresh than to go to each. */
const LEAVES_PER_LOCAL_EDIT = 16;
const LOCAL_EDITS_ALWAYS = 32;

/** Builds and refits the tree in the kernel's memory, with a forecast. `tick.ts` says when. */
export class TreeUpkeep {
  index: IndexName;
  /** What must be done to the tree before the next tick. */
  due: 'nothing' | 'refit' | 'rebuild' = 'nothing';
  /** Of this tree's leaves, when they were smallest. The fast paths are fitted to them. */
  leafSizes!: LeafSizes;
  readonly #passes: Passes;
  readonly #cellsPerSlice: number | undefined;
  #forecast!: ForecastSchedule;
  #widestLeaf: number | undefined;
  #editsSinceTick = 0;
  #wantsTree = false;
  #draft: TreeDraft | undefined;

  constructor(index: IndexName, passes: Passes, cellsPerSlice?: number) {
    this.#cellsPerSlice = cellsPerSlice;
    this.index = index;
    this.#passes = passes;
  }

  /** The costliest upkeep that the next tick begins with. */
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

  /** Sorts the living rows into a new tree, and lays out the places for it. */
  build(rowCount: number, spareLeaves: number): void {
    const passes = this.#passes;
    passes.prepareFor(rowCount);
    passes.run(() => {
      const { kernel, taskDepth } = passes;
      kernel.exports.draftFromRows(Index[this.index], rowCount, this.#widestLeaf ?? Infinity);
      for (const step of splittingSteps(passes, taskDepth, 1)) step();
      reserve(kernel, kernel.exports.layOutPlaces(spareLeaves, passes.pool.size));
      kernel.exports.numberLeaves();
      kernel.exports.adoptDraft();
      passes.overSubtrees(Pass.fillPlaces);
    });
    this.wakeEveryone();
    this.#takeUpTree();
  }

  /**
   * Gives the places what the rows now hold, and keeps the tree. Returns false if the cells have gone
   * too far from its leaves, and it must be built anew.
   */
  refill(): boolean {
    const passes = this.#passes;
    this.#draft = undefined;
    passes.run(() => passes.overLeaves(Pass.refillPlaces));
    if (hasScattered(this.leafSizes, measureLeaves(this.#kernel))) return false;
    this.refit();
    return true;
  }

  /**
   * Moves the cells to the places of a new tree, with all that is known of them. Returns false,
   * having changed nothing, if there are too few places for it.
   */
  rebuild(): boolean {
    const passes = this.#passes;
    const draft = this.#draft?.isStale === false ? this.#draft : this.#beginDraft(0);
    draft.advance(1);
    if (!draft.fits) return false;
    passes.run(() => passes.overSubtrees(Pass.pack));
    this.#kernel.adoptDraft();
    passes.run(() => passes.overLeaves(Pass.unpack));
    this.#takeUpTree();
    return true;
  }

  /** Fits the boxes to where the cells are now, and begins a forecast if one would pay. Places stay. */
  refit(): void {
    const forecast = this.#forecast;
    this.due = 'nothing';
    forecast.begin(this.leafSizes, this.#kernel.leafCount() * LEAF_SIZE);
    this.#kernel.setHorizon(forecast.horizon, forecast.overlap > 0);
    setScale(this.#kernel, this.leafSizes, forecast.horizon);
    this.#fitBoxes();
  }

  /** Makes the next slice of the forecast, or else some of the next tree. Call before each tick. */
  lookAhead(): void {
    const forecast = this.#forecast;
    if (forecast.isComplete) {
      // A tree lasts for about three forecasts, and is fitted to the middle of them.
      const ticksAhead = forecast.ticksToRefit + forecast.horizon;
      if (this.#wantsTree) this.#draft ??= this.#beginDraft(ticksAhead);
      this.#draft?.advance(this.#ticksForDraft);
    }
    const slice = forecast.takeSlice();
    if (slice === undefined) return;
    this.#kernel.setSlice(slice, forecast.slices);
    this.#passes.run((passes) => passes.overLeaves(Pass.forecast));
  }

  /** For a tick with no forecast, in which a cell has left its skin. */
  refitWithinTick(): void {
    this.#fitBoxes();
    this.#passes.run((passes) => passes.overLeaves(Pass.listNeighbours));
    this.#checkStretch();
  }

  /** Notes the upkeep that a tick has made due. Returns whether any proof may outlast the tick. */
  countTick(): boolean {
    this.#editsSinceTick = 0;
    const isRefitDue = this.#forecast.countTick(this.#kernel, this.leafSizes);
    if (this.#draft?.isOver && (isRefitDue || this.#forecast.horizon === 0)) {
      this.#require('rebuild');
    } else if (isRefitDue) {
      this.#checkStretch();
      this.#require('refit');
    }
    this.#kernel.setTicksLeft(this.#forecast.ticksLeft);
    return this.#forecast.ticksLeft > 0;
  }

  /** Call before a cell is removed or repainted, and after one is inserted. */
  noteEditOf(id: number): void {
    if (this.#draft) this.#draft.isStale = true;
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

  /** The ticks that a forecast leaves free. With none, few enough that a draft is fresh at their end. */
  get #ticksForDraft(): number {
    const { horizon, freeTicks } = this.#forecast;
    return Math.max(1, horizon > 0 ? freeTicks : Math.floor(ticksInSkin(this.leafSizes) / 2));
  }

  #beginDraft(ticksAhead: number): TreeDraft {
    return new TreeDraft(this.#passes, ticksAhead, this.#widestLeaf ?? Infinity);
  }

  #takeUpTree(): void {
    this.#draft = undefined;
    this.#wantsTree = false;
    this.leafSizes = measureLeaves(this.#kernel);
    // It only grows, or else the leaves that it had split would lower it, and split more.
    this.#widestLeaf = Math.max(this.#widestLeaf ?? 0, widestLeafFor(this.leafSizes));
    this.refit();
  }

  /** Notes whether the cells of a leaf have drifted so far apart that a new tree would be quicker. */
  #checkStretch(): void {
    const now = measureLeaves(this.#kernel);
    if (now.mean < this.leafSizes.mean) this.leafSizes = now;
    this.#wantsTree ||= hasStretched(this.leafSizes, now);
    if (this.#wantsTree && this.#ticksForDraft <= 1) this.#require('rebuild');
  }
}

/** The lower levels of a draft are split in `2 ** PART_DEPTH` parts. */
const PART_DEPTH = 2;

/** Splits a draft level by level down to `depth`, and then all below that, in so many `parts`. */
function splittingSteps(passes: Passes, depth: number, parts: number): (() => void)[] {
  const levels = Array.from({ length: depth }, (_, level) => () => {
    passes.overSubtrees(Pass.splitOnce, level);
  });
  const rest = Array.from({ length: parts }, (_, part) => () => {
    passes.overSubtrees(Pass.splitFully, depth, part, parts);
  });
  return [...levels, ...rest];
}

/**
 * The next tree, made in small steps beside the running ticks, so that none of them takes long. It is
 * fitted to where the cells are heading, and so lasts longer. See ../kernel/carry-over.ts.
 */
class TreeDraft {
  /** An edit since it began may be missing. So a world edited in every tick rebuilds all at once. */
  isStale = false;
  /** It is finished, and there are places enough for its leaves. */
  fits = false;
  readonly #passes: Passes;
  readonly #steps: (() => void)[];
  #done = 0;

  constructor(passes: Passes, ticksAhead: number, widestLeaf: number) {
    this.#passes = passes;
    this.#steps = [
      () => passes.kernel.exports.draftFromPlaces(ticksAhead, widestLeaf),
      ...splittingSteps(passes, passes.taskDepth + PART_DEPTH, 2 ** PART_DEPTH),
      () => (this.fits = passes.kernel.exports.numberLeaves() === 1),
    ];
  }

  get isOver(): boolean {
    return this.isStale || this.#done === this.#steps.length;
  }

  /** Takes one of so many equal shares of the steps. */
  advance(shares: number): void {
    if (this.isOver) return;
    const end = Math.min(this.#done + Math.ceil(this.#steps.length / shares), this.#steps.length);
    this.#passes.run(() => {
      // A helper that is lost may leave the points half swapped, so then all is done again.
      const from = this.#done;
      this.#done = 0;
      for (const step of this.#steps.slice(from, end)) step();
      this.#done = end;
    });
  }
}
