import { sampleWith } from '#shared/cells/patterns/samples.ts';
import type { CellSetup, CellTypes } from '#shared/cells/types.ts';
import type { RunStatus, Speed } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { REAL_TIME } from '#ui/shell/playback.ts';

/** Slows a sample that asks for it. Unlike a pace that the user chose, that ends with the sample. */
export class SamplePace {
  readonly #simulation: Simulation<CellTypes>;
  #ofSample: number | undefined;
  #inForce: Speed = REAL_TIME;

  constructor(simulation: Simulation<CellTypes>) {
    this.#simulation = simulation;
  }

  /** Call as a world opens. A session has no setup. */
  open(setup: CellSetup | undefined): void {
    const wasSlowed = this.#inForce === this.#ofSample;
    this.#ofSample = setup?.from === 'recipe' ? sampleWith(setup.recipe)?.pace : undefined;
    if (this.#ofSample || wasSlowed) void this.#simulation.setSpeed(this.#ofSample ?? REAL_TIME);
  }

  update({ speed }: RunStatus): void {
    this.#inForce = speed;
  }
}
