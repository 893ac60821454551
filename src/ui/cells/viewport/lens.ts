import type { CellLens, CellTypes } from '#shared/cells/types.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { prefersReducedMotion, requestFrame } from '#ui/kit/drawing.ts';

/** Under reduced motion a running world is shown as stills, fewer than three a second. */
const STILL_MS = 400;

/** Pictures that cost no more than this are drawn as often as the display can show them. */
const CHEAP_DRAW_MS = 8;
const GAP_PER_COST = 2;
const LONGEST_GAP_MS = 200;

/**
 * What the page wants the worker to put in its frames. A drag changes it faster than a large world
 * ticks, so only the latest is sent.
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

  /**
   * Asks for frames no more often than they are worth drawing. At full speed with every core
   * simulating, the `cpuMs` that the CPU renderer spends on each is taken from the ticks, and a gap
   * between frames keeps that to half of one core.
   */
  spaceFrames({ speed, threads }: RunStatus, cpuMs: number): void {
    const takesFromTicks = speed === 'full' && threads >= navigator.hardwareConcurrency;
    const isCostly = takesFromTicks && cpuMs > CHEAP_DRAW_MS;
    const gapMs = isCostly ? Math.min(GAP_PER_COST * cpuMs, LONGEST_GAP_MS) : 0;
    const frameGapMs = prefersReducedMotion() ? STILL_MS : gapMs;
    const current = this.wanted.frameGapMs ?? 0;
    // The gap varies with every measurement, and each new lens costs a frame.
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
