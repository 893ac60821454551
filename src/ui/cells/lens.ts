import type { CellLens, CellTypes } from '#shared/cells/types.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { requestFrame } from '#ui/kit/index.ts';

/**
 * What the page wants to see. A drag changes it faster than a large world ticks, so only the latest
 * is sent.
 */
export class Lens {
  wanted: CellLens = { index: 'kd', indexBoxes: null, inspectedId: null };
  readonly #simulation: Simulation<CellTypes>;
  #isStale = false;
  #isSending = false;

  constructor(simulation: Simulation<CellTypes>) {
    this.#simulation = simulation;
  }

  change(changes: Partial<CellLens>): void {
    this.wanted = { ...this.wanted, ...changes };
    this.#isStale = true;
    requestFrame();
  }

  /** Ignores small changes: the gap varies with every measurement, and each new lens costs a frame. */
  spaceFrames(frameGapMs: number): void {
    const current = this.wanted.frameGapMs ?? 0;
    if (Math.abs(frameGapMs - current) > current / 3) this.change({ frameGapMs });
  }

  /** Called on each frame, and so only while the open world is a cell world. */
  flush(): void {
    if (!this.#isStale || this.#isSending) return;
    this.#isStale = false;
    this.#isSending = true;
    void this.#simulation.look(this.wanted).finally(() => {
      this.#isSending = false;
      if (this.#isStale) requestFrame();
    });
  }
}
