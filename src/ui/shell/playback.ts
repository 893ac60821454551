import type { RunStatus, Speed } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';

export const REAL_TIME = 1;
/** Multiples of real time, slowest first. Full speed comes after the last. */
export const PACES = [1 / 16, 1 / 4, 1 / 2, REAL_TIME, 2, 4, 16];

/** What the transport's controls and keys do. */
export class Playback {
  readonly #simulation: Simulation;
  readonly #play: () => void;
  readonly #whenIdle: (call: () => void) => void;
  #status?: RunStatus;
  /** The speed to come back to from full speed. */
  #pace = REAL_TIME;

  /** `whenIdle` holds a call while a world is opening, so that the call reaches that world. */
  constructor(simulation: Simulation, play: () => void, whenIdle: (call: () => void) => void) {
    this.#simulation = simulation;
    this.#play = play;
    this.#whenIdle = whenIdle;
  }

  update(status: RunStatus): void {
    this.#status = status;
    if (status.speed !== 'full') this.#pace = status.speed;
  }

  get pace(): number {
    return this.#pace;
  }

  toggle(): void {
    if (this.#status?.playing) this.pause();
    else this.#whenIdle(this.#play);
  }

  pause(): void {
    this.#whenIdle(() => void this.#simulation.pause());
  }

  step(): void {
    this.#whenIdle(() => void this.#simulation.step());
  }

  stepBack(): void {
    this.#whenIdle(() => void this.#simulation.stepBack());
  }

  goTo(tick: number): void {
    this.#whenIdle(() => void this.#simulation.seek(tick));
  }

  goToStart(): void {
    this.goTo(this.#status?.firstTick ?? 0);
  }

  goToEnd(): void {
    this.goTo(this.#status?.lastTick ?? 0);
  }

  setSpeed(speed: Speed): void {
    this.#whenIdle(() => void this.#simulation.setSpeed(speed));
  }

  toggleFullSpeed(): void {
    this.setSpeed(this.#status?.speed === 'full' ? this.#pace : 'full');
  }

  faster(): void {
    if (this.#status?.speed === 'full') return;
    this.setSpeed(PACES.find((pace) => pace > this.#pace) ?? 'full');
  }

  slower(): void {
    const from = this.#status?.speed === 'full' ? Infinity : this.#pace;
    this.setSpeed(PACES.findLast((pace) => pace < from) ?? PACES[0]);
  }
}
