import type { RunStatus, Speed } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';

export const REAL_TIME = 1;
/** Multiples of real time, slowest first. Full speed comes after the last. */
export const PACES = [1 / 16, 1 / 4, 1 / 2, REAL_TIME, 2, 4, 16];

/** How often to repaint figures: as often as they can be read, unless that would slow the ticks. */
export function refreshMs({ isMachineBusy, playing }: RunStatus): number {
  return isMachineBusy && playing ? 2500 : 500;
}

/** A value that the worker has been asked for, and that the frame on screen may not show yet. */
export class Asked<Value> {
  value: Value | undefined;
  #unanswered = 0;

  async ask(value: Value | undefined, call: () => Promise<void>): Promise<void> {
    this.value = value;
    this.#unanswered++;
    await call().finally(() => this.#unanswered--);
  }

  /** Call with each new frame. Once every call has been answered, the frame has the real value. */
  noteFrame(): void {
    if (this.#unanswered === 0) this.value = undefined;
  }
}

/**
 * What the controls and keys for time do. Frames lag behind quick presses, so each press counts from
 * what the one before asked for.
 */
export class Playback {
  /** Whether the timeline is being dragged, which starts one seek after another. */
  isScrubbing = false;
  /** Whether a long seek is under way. Controls that would have to wait for it are disabled. */
  isBusy = false;

  readonly #simulation: Simulation;
  readonly #play: () => void;
  readonly #whenIdle: (call: () => void) => void;
  readonly #askedTick = new Asked<number>();
  readonly #askedSpeed = new Asked<Speed>();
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
    // A seek shows a frame only a few times a second, so one that is in two frames is a long one.
    this.isBusy = Boolean(status.seeking && this.#status?.seeking) && !this.isScrubbing;
    this.#status = status;
    this.#askedTick.noteFrame();
    this.#askedSpeed.noteFrame();
    if (this.speed !== 'full') this.#pace = this.speed;
  }

  get speed(): Speed {
    return this.#askedSpeed.value ?? this.#status?.speed ?? REAL_TIME;
  }

  /** The tick that the world is at, or on its way to. */
  get goalTick(): number {
    return this.#askedTick.value ?? this.#status?.seeking?.toTick ?? this.#status?.tick ?? 0;
  }

  readonly toggle = (): void => {
    if (this.#status?.playing) this.pause();
    else if (!this.isBusy) this.#whenIdle(this.#play);
  };

  readonly pause = (): void => {
    this.#whenIdle(() => void this.#askedTick.ask(undefined, () => this.#simulation.pause()));
  };

  readonly step = (): void => this.#stepBy(1, () => this.#simulation.step());
  readonly stepBack = (): void => this.#stepBy(-1, () => this.#simulation.stepBack());
  readonly goToStart = (): void => this.goTo(this.#status?.firstTick ?? 0);
  readonly goToEnd = (): void => this.goTo(this.#status?.lastTick ?? 0);

  readonly goTo = (tick: number): void => {
    this.#whenIdle(() => void this.#askedTick.ask(tick, () => this.#simulation.seek(tick)));
  };

  readonly setSpeed = (speed: Speed): void => {
    if (speed !== 'full') this.#pace = speed;
    this.#whenIdle(() => void this.#askedSpeed.ask(speed, () => this.#simulation.setSpeed(speed)));
  };

  readonly toggleFullSpeed = (): void => this.setSpeed(this.speed === 'full' ? this.#pace : 'full');

  readonly faster = (): void => {
    const { speed } = this;
    if (speed !== 'full') this.setSpeed(PACES.find((pace) => pace > speed) ?? 'full');
  };

  readonly slower = (): void => {
    const from = this.speed === 'full' ? Infinity : this.speed;
    this.setSpeed(PACES.findLast((pace) => pace < from) ?? PACES[0]);
  };

  /** The worker's own step would wait for a seek, so during one the seek's goal moves instead. */
  #stepBy(ticks: number, step: () => Promise<void>): void {
    this.#whenIdle(() => {
      const tick = Math.max(this.#status?.firstTick ?? 0, this.goalTick + ticks);
      if (this.#status?.seeking) this.goTo(tick);
      else void this.#askedTick.ask(tick, step);
    });
  }
}
