import { Lanes } from '#build/cells-kernel.ts';
import type { Explanation, FullExplanation, Misplaced } from '#shared/cells/explanation.ts';
import type { Arena, Cell, Disc, IndexName, Rule } from '#shared/cells/scene.ts';
import type { SearchCounts } from '#shared/cells/search.ts';
import type { Box } from '#shared/cells/shapes.ts';
import type { Sizes } from './columns.ts';
import { CycleFinder, comparisonOf } from './cycle-finder.ts';
import { Drawing } from './draw.ts';
import { releaseKernel } from './kernel.ts';
import { countSearch, traceSearch, type SearchTrace, type TraceLimits } from './search.ts';
import { CellStore, type EngineOptions, type LivingCells, type Mirror } from './store.ts';
import {
  cutAtWalls,
  explainLastTick,
  findMisplaced,
  idsOf,
  idsOverlapping,
  idsSeenInLastTick,
  listRegions,
  placesSeenBy,
} from './survey.ts';
import { tick } from './tick.ts';

export interface CellState extends Arena, LivingCells {
  rule: Rule;
}

/**
 * A world of cells that can be stepped, read and edited. It trusts its input: sizes within
 * `limits.ts`, percentages from 0 to 100, and ids of living cells. Overlaps are allowed.
 */
export class CellEngine {
  /** The walls, which only `load` sets. */
  width = 0;
  height = 0;
  /** Rises whenever the world changes other than by a tick. */
  edits = 0;
  readonly drawing: Drawing;
  readonly #store: CellStore;
  #rule!: Rule;
  #isFrozen = false;
  /** Whether the places still hold what the last tick left in them. */
  #canExplain = false;
  readonly #cycles: CycleFinder;
  #isDisposed = false;

  constructor(state: CellState, options: EngineOptions = {}) {
    this.#store = new CellStore(options);
    this.#cycles = new CycleFinder(this.#store);
    this.drawing = new Drawing(this.#store);
    this.load(state);
  }

  /** Another state of the same world may be able to keep the tree, which is several times quicker. */
  load({ width, height, cells, ids, rule }: CellState, { mayKeepTree = false } = {}): void {
    this.width = width;
    this.height = height;
    this.#store.kernel.setWalls(width, height);
    this.#store.load({ cells, ids }, mayKeepTree);
    this.rule = rule;
  }

  /** A copy of the state. Given `sizes` from an earlier snapshot, it shares them and copies less. */
  snapshot(sizes?: Sizes): CellState {
    const { width, height, rule } = this;
    return { width, height, rule, ...this.#store.copyLiving(sizes) };
  }

  /** A snapshot that may not be a copy, valid until the next call that changes the engine. */
  view(): CellState {
    const { width, height, rule } = this;
    return { width, height, rule, ...this.#store.viewLiving() };
  }

  get mirror(): Mirror {
    if (!this.#store.mirror) throw new Error('This engine has no mirror.');
    return this.#store.mirror;
  }

  /** Blocks until the helpers that have been started are running, or for ten seconds. */
  waitForHelpers(): void {
    const { pool, kernel } = this.#store.passes;
    pool.waitForHelpers(kernel.program);
  }

  /** Hands the memory on to the next engine. This one must not be used again. */
  dispose(): void {
    if (!this.#isDisposed) releaseKernel(this.#store.passes.kernel);
    this.#isDisposed = true;
  }

  /** The number of living cells. */
  get count(): number {
    return this.#store.count;
  }

  get nextId(): number {
    return this.#store.nextId;
  }

  /** How many threads a tick would run on now: a helper that is not alive does not count. */
  get threads(): number {
    return this.#store.passes.threads;
  }

  /** Names the upkeep of the tree (a refit, rebuild or forecast) that the next tick begins with. */
  get upkeep(): string | undefined {
    return this.#store.tree.pending;
  }

  /** The last tick changed nothing, and so will every tick until the next edit. */
  get frozen(): boolean {
    return this.#isFrozen;
  }

  /** The length of a cycle that the world has been found to be in, or else Infinity. */
  get period(): number {
    return this.#cycles.period;
  }

  /** The period that users are shown, in which a frozen world has 1. */
  get knownPeriod(): number | undefined {
    if (this.#isFrozen) return 1;
    return Number.isFinite(this.period) ? this.period : undefined;
  }

  get rule(): Rule {
    return { ...this.#rule };
  }

  set rule(rule: Rule) {
    const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = rule;
    this.#rule = { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent };
    this.#store.kernel.setRule(ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent);
    this.#store.tree.wakeEveryone();
    this.#forgetLastTick();
  }

  get index(): IndexName {
    return this.#store.tree.index;
  }

  set index(index: IndexName) {
    if (index === this.#store.tree.index) return;
    this.#store.tree.index = index;
    this.#store.rebuildTree();
    this.#canExplain = false;
  }

  step(): void {
    if (this.#isFrozen && this.#canExplain) return;
    this.#isFrozen = !tick(this.#store);
    this.#canExplain = true;
    this.#cycles.observe();
  }

  /** The same as `ticks` steps, but it jumps ahead once the world freezes or repeats itself. */
  advance(ticks: number, onProgress?: (ticksDone: number) => void): void {
    for (const ticksDone of this.advanceInSteps(ticks)) onProgress?.(ticksDone);
  }

  /** `advance`, pausing after each tick that is really run, with the number of ticks done. */
  *advanceInSteps(ticks: number): Generator<number, void, undefined> {
    let left = ticks % this.period;
    while (left > 0 && !this.frozen) {
      this.step();
      left = (left - 1) % this.period;
      yield ticks - left;
    }
  }

  cell(id: number): Cell | undefined {
    return this.#store.has(id) ? this.#store.cellAt(this.#store.placeOf(id)) : undefined;
  }

  populations(): [red: number, green: number, blue: number, yellow: number] {
    const count = (colour: number): number =>
      this.#store.kernel.countColour(colour, this.#store.placeCount);
    return [count(0), count(1), count(2), count(3)];
  }

  /** How many cells the last tick changed. Ask before any edit. */
  changes(): Record<'moved' | 'recoloured', number> {
    const { kernel } = this.#store;
    return { moved: kernel.countChanged(false), recoloured: kernel.countChanged(true) };
  }

  /**
   * A test of whether this world and another that was loaded with the same cells are now in the
   * same state.
   */
  comparisonWith(other: CellEngine): () => boolean {
    const equals = comparisonOf(this.#store);
    return () => equals(other.#store.places, other.#store.rows.place);
  }

  /** The share of the cells for which the forecast now holds each of its proofs, or assumes nothing. */
  proven(): Record<'coasting' | 'jammed' | 'keepingColour' | 'erratic', number> {
    const { kernel, placeCount } = this.#store;
    const share = (kind: number): number =>
      (kernel.shareOfLanes(kind, kernel.leafCount()) * placeCount) / Math.max(this.count, 1);
    return {
      coasting: share(Lanes.coasting),
      jammed: share(Lanes.jammed),
      keepingColour: share(Lanes.keepingColour),
      erratic: share(Lanes.erratic),
    };
  }

  /** Returns the new cell's id. */
  add(cell: Cell): number {
    this.#forgetLastTick();
    return this.#store.add(cell);
  }

  remove(id: number): void {
    this.#forgetLastTick();
    this.#store.remove(id);
  }

  replace(id: number, cell: Cell): void {
    this.#forgetLastTick();
    this.#store.replace(id, cell);
  }

  /** The cells whose discs' bounding squares meet a box. Lists of ids are always ascending. */
  idsInBox(box: Box, isWanted?: (cell: Cell) => boolean): number[] {
    const store = this.#store;
    const places = store.placesIn(box);
    return idsOf(store, isWanted ? places.filter((at) => isWanted(store.cellAt(at))) : places);
  }

  /** The cells in a box, in no particular order. For thousands, it is much quicker than going by id. */
  cellsInBox(box: Box): Cell[] {
    return this.#store.placesIn(box).map((place) => this.#store.cellAt(place));
  }

  /** Up to this many ids, spread evenly over the living cells. */
  sampleOfIds(most: number): number[] {
    const { count, rowIds, living } = this.#store;
    const length = Math.min(most, count);
    return Array.from({ length }, (_, part) => {
      const at = Math.floor((part * count) / length);
      return rowIds.idOf(living.rows?.[at] ?? at);
    });
  }

  overlapping(disc: Disc): number[] {
    return idsOverlapping(this.#store, disc);
  }

  seenBy(id: number): number[] {
    if (!this.#store.has(id)) return [];
    return idsOf(this.#store, placesSeenBy(this.#store, this.#store.placeOf(id)));
  }

  /** Counts the nodes and cells that a living cell's sight query visits, on the tree as it stands. */
  countSearch(id: number): SearchCounts {
    return countSearch(this.#store, id);
  }

  /** `countSearch`, with the steps of the search too. */
  traceSearch(id: number, limits: TraceLimits): SearchTrace {
    return traceSearch(this.#store, id, limits);
  }

  misplaced(): Misplaced {
    this.#forgetLastTick();
    return findMisplaced(this.#store);
  }

  /** What a cell did in the last tick, unless the world has been loaded, edited or indexed since. */
  explain(id: number): Explanation | undefined {
    if (!this.#canExplain || !this.#store.has(id)) return undefined;
    return explainLastTick(this.#store, id);
  }

  explainInFull(id: number): FullExplanation | undefined {
    const explanation = this.explain(id);
    return explanation && { ...explanation, seenIds: idsSeenInLastTick(this.#store, id) };
  }

  /** minX, minY, maxX, maxY and depth of each region of the index in view, down to `minSize`. */
  indexBoxes(view: Box, minSize: number): Float64Array {
    return cutAtWalls(listRegions(this.#store, view, minSize), this.width, this.height);
  }

  #forgetLastTick(): void {
    this.#isFrozen = this.#canExplain = false;
    this.#cycles.reset();
    this.edits++;
  }
}
