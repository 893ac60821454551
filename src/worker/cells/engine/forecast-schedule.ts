/** Says when to make a forecast, and how far ahead. Nothing here can change a result. */
import { Lanes } from '#build/cells-kernel.ts';
import { STEP } from '#shared/cells/constants.ts';
import type { KernelExports } from './kernel.ts';
import type { LeafSizes } from './scale.ts';

const SAMPLED_LEAVES = 128;

/** A longer forecast is made less often, but has more neighbours to consider and proves less. */
const HORIZON_PER_EXTENT = 0.36;
const SHORTEST_HORIZON = 4;
const LONGEST_HORIZON = 20;

/** Where part of a world is much denser than the rest, a long path there meets too many leaves. */
const HORIZON_PER_SMALL_EXTENT = 0.5;

/** A forecast pays if enough of the cells go on as they were, and some of them travel. */
const LEAST_CALM_SHARE = 0.4;
const LEAST_TRAVELLING_SHARE = 0.002;

/** Where none travels, lists last for ever, and sleeping is cheaper unless nearly all are jammed. */
const LEAST_JAMMED_SHARE = 0.9;

/** What a cell that is wrongly taken for erratic costs in a tick, in forecasts of one cell. */
const COST_OF_CALMED_CELL = 4;

/**
 * So that no tick of a large world takes long, its refit has a tick to itself, and its forecast is
 * made in slices in the ticks after that. It has to begin that much sooner, while the last one's
 * proofs stand.
 */
const CELLS_PER_SLICE = 220_000;
const MOST_SLICES = 5;

export class ForecastSchedule {
  /** How many ticks the forecast covers; 0 if there is none. */
  horizon = 0;
  ticksLeft = 0;
  /** For how many ticks the last forecast's proofs outlive the refit. */
  overlap = 0;
  /** Negative in the tick that the refit has to itself. */
  #nextSlice = 1;
  readonly #cellsPerSlice: number;
  #nextOverlap = 0;
  #wouldPay = false;
  /** What the forecast has lost on cells that have calmed down, as a share of a new one's cost. */
  #waste = 0;

  constructor(cellsPerSlice = CELLS_PER_SLICE) {
    this.#cellsPerSlice = cellsPerSlice;
  }

  /** The forecast is made in this many slices. */
  get slices(): number {
    return Math.max(1, this.overlap);
  }

  get isComplete(): boolean {
    return this.#nextSlice === this.slices;
  }

  /** How many ticks between two refits have no slice to make. */
  get freeTicks(): number {
    return this.horizon - this.#nextOverlap - (this.overlap > 0 ? 1 : 0) - this.slices;
  }

  get ticksToRefit(): number {
    return this.ticksLeft - this.#nextOverlap;
  }

  /** Call at each refit between ticks. */
  begin(sizes: LeafSizes, cells: number): void {
    const lastStands = this.isComplete && this.ticksLeft >= this.#nextOverlap;
    this.horizon = this.#horizonFor(sizes);
    this.overlap = this.horizon > 0 && lastStands ? this.#nextOverlap : 0;
    if (this.horizon === 0) this.#nextSlice = this.slices;
    else this.#nextSlice = this.overlap > 0 ? -1 : 0;
    this.ticksLeft = this.horizon;
    this.#waste = 0;

    const wanted = cells > this.#cellsPerSlice ? Math.ceil(cells / this.#cellsPerSlice) : 0;
    const affordable = this.horizon < 2 * SHORTEST_HORIZON ? 0 : Math.floor(this.horizon / 4);
    this.#nextOverlap = Math.min(wanted, affordable, MOST_SLICES);
  }

  /** Call before each tick. Returns the slice to make, if one is due. */
  takeSlice(): number | undefined {
    if (this.isComplete) return undefined;
    const slice = this.#nextSlice++;
    return slice >= 0 ? slice : undefined;
  }

  /** The next refit must keep no proof. */
  distrust(): void {
    this.#nextOverlap = 0;
  }

  /** Call after each tick. Returns whether the forecast is to be ended, renewed or first made. */
  countTick(kernel: KernelExports, sizes: LeafSizes): boolean {
    const share = (kind: number): number => kernel.shareOfLanes(kind, SAMPLED_LEAVES);
    this.#wouldPay =
      share(Lanes.travelling) > LEAST_TRAVELLING_SHARE
        ? share(Lanes.calm) > LEAST_CALM_SHARE
        : share(Lanes.jammed) > LEAST_JAMMED_SHARE;
    if (this.horizon === 0) return this.#horizonFor(sizes) > 0;
    this.#waste += COST_OF_CALMED_CELL * share(Lanes.calmedDown);
    this.ticksLeft--;
    return this.ticksToRefit <= 0 || this.#waste > 1;
  }

  #horizonFor({ small, median }: LeafSizes): number {
    const forMost = (HORIZON_PER_EXTENT * median) / STEP;
    const forDense = Math.max((HORIZON_PER_SMALL_EXTENT * small) / STEP, SHORTEST_HORIZON);
    const ticks = Math.floor(Math.min(forMost, forDense, LONGEST_HORIZON));
    return this.#wouldPay && ticks >= SHORTEST_HORIZON ? ticks : 0;
  }
}
