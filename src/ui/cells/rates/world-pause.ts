import type { RunStatus } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';

/** Pauses the world for a while, and then plays it again, unless the user has taken over meanwhile. */
export class WorldPause {
  /** The user pressed Play during the pause. */
  hasRun = false;
  readonly #simulation: Pick<Simulation, 'play' | 'pause'>;
  #shouldResume: boolean;
  #pausedAtTick: number | undefined;

  constructor(simulation: Pick<Simulation, 'play' | 'pause'>, status: RunStatus) {
    this.#simulation = simulation;
    this.#shouldResume = status.playing;
    this.note(status);
  }

  begin(): Promise<void> {
    return this.#simulation.pause();
  }

  /** Call with each frame. Those from before the pause took effect do not count. */
  note({ playing, tick }: RunStatus): void {
    if (!playing) this.#pausedAtTick ??= tick;
    if (this.#pausedAtTick === undefined) return;
    this.hasRun ||= playing;
    if (playing || tick !== this.#pausedAtTick) this.#shouldResume = false;
  }

  end(): void {
    if (this.#shouldResume) void this.#simulation.play();
  }
}
