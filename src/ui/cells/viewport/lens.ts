import type { CellLens, CellTypes } from '#shared/cells/types.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { prefersReducedMotion, requestFrame } from '#ui/kit/drawing.ts';
import type { RendererName } from '../render/picture.ts';

/** Under reduced motion a running world is shown as stills, fewer than three a second. */
const STILL_MS = 400;

/** Pictures that cost no more than this are drawn as often as the display can show them. */
const CHEAP_DRAW_MS = 8;
const GAP_PER_COST = 2;
const LONGEST_GAP_MS = 200;

/**
 * What the page wants the worker to put in its frames. A drag changes it faster than a large world ticks, so only the latest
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

  /** Asks for frames no more often than they are worth drawing, at a cost of `drawMs` each. */
  spaceFrames(status: RunStatus, renderer: RendererName, drawMs: number): void {
    const frameGapMs = prefersReducedMotion() ? STILL_MS : gapForTicks(status, renderer, drawMs);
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

/**
 * At full speed with every core simulating, the time that the CPU renderer spends is taken from the
 * ticks. A gap between frames keeps it to half of one core.
 */
function gapForTicks(
  { speed, threads }: RunStatus,
  renderer: RendererName,
  drawMs: number,
): number {
  const hasSpareCore = threads < navigator.hardwareConcurrency;
  if (speed !== 'full' || hasSpareCore || renderer !== 'cpu') return 0;
  return drawMs > CHEAP_DRAW_MS ? Math.min(GAP_PER_COST * drawMs, LONGEST_GAP_MS) : 0;
}
