/** No figure needs more of the limit than this, however few there are. */
const LARGEST_SHARE = 0.2;

/** Shares a time limit among figures that are taken in turn. What one leaves goes to the others. */
export class TimeBudget {
  readonly nowMs: () => number;
  readonly #limitMs: number;
  readonly #figures: number;
  #figuresDone = 0;
  #endMs: number;

  constructor(limitMs: number, figures: number, nowMs: () => number) {
    this.nowMs = nowMs;
    this.#limitMs = limitMs;
    this.#figures = figures;
    this.#endMs = nowMs() + limitMs;
  }

  get progress(): number {
    return this.#figuresDone / this.#figures;
  }

  /** How long the figure in hand may take from now. */
  get shareMs(): number {
    const evenShareMs = this.#leftMs / (this.#figures - this.#figuresDone);
    return Math.min(evenShareMs, LARGEST_SHARE * this.#limitMs);
  }

  /**
   * One whole tick is worth more than a share, since without it a figure is only an estimate. Half is
   * kept back, for later figures and in case the tick takes longer than was expected.
   */
  get longestTickMs(): number {
    return this.#leftMs / 2;
  }

  countFigure(): void {
    this.#figuresDone++;
  }

  /** Does work that is not part of the measuring, and so not of its limit. */
  exempt<Value>(work: () => Value): Value {
    const startMs = this.nowMs();
    const value = work();
    this.#endMs += this.nowMs() - startMs;
    return value;
  }

  get #leftMs(): number {
    return this.#endMs - this.nowMs();
  }
}
