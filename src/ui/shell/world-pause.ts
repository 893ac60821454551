import type { RunStatus } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';

/** One task's hold on the pause. */
export interface Hold {
  /** Resolves once the world has stopped. */
  readonly begun: Promise<void>;
  /** The user pressed Play meanwhile. */
  hasRun: boolean;
  release(): void;
}

/**
 * Keeps the world paused for as long as any task needs that, and then plays it again if it was
 * playing, unless the user has taken over meanwhile.
 */
export class WorldPause {
  readonly #simulation: Pick<Simulation, 'play' | 'pause'>;
  readonly #holds = new Set<Hold>();
  #status: RunStatus | undefined;
  #shouldResume = false;
  #pausedAtTick: number | undefined;

  constructor(simulation: Pick<Simulation, 'play' | 'pause'>) {
    this.#simulation = simulation;
  }

  hold(): Hold {
    const isPlaying = this.#status?.playing ?? false;
    this.#shouldResume = isPlaying || (this.#holds.size > 0 && this.#shouldResume);
    this.#pausedAtTick = isPlaying ? undefined : this.#status?.tick;
    const hold: Hold = {
      begun: this.#simulation.pause(),
      hasRun: false,
      release: () => {
        const wasLast = this.#holds.delete(hold) && this.#holds.size === 0;
        if (wasLast && this.#shouldResume) void this.#simulation.play();
      },
    };
    this.#holds.add(hold);
    return hold;
  }

  /** Leaves the world paused when the holds of this moment end. */
  stayPaused(): void {
    this.#shouldResume = false;
  }

  /** Call with each new frame. Those from before the pause took effect do not count. */
  note(status: RunStatus): void {
    this.#status = status;
    if (this.#holds.size === 0) return;
    const { playing, tick } = status;
    if (!playing) this.#pausedAtTick ??= tick;
    if (this.#pausedAtTick === undefined) return;
    for (const hold of this.#holds) hold.hasRun ||= playing;
    if (playing || tick !== this.#pausedAtTick) this.stayPaused();
  }

  /** Call as another world opens, which no earlier hold may set playing. */
  reset(): void {
    this.#holds.clear();
    this.#status = undefined;
  }
}
