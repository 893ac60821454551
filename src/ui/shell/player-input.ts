import { message } from '#messages/message.ts';
import type { RunStatus, WorldTypes } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { REAL_TIME } from './playback.ts';
import type { Shell } from './view.ts';

/** Whether the ticks to come have been recorded already. */
export function isReplay({ tick, lastTick }: RunStatus): boolean {
  return tick < lastTick;
}

/**
 * How a player's commands reach a game. Keys, pads and swipes are easily hit by accident, so they
 * never cut off a replay that is being watched. One that is paused may be steered on from.
 */
export class PlayerInput<T extends WorldTypes> {
  readonly #shell: Shell<T>;
  #status: RunStatus | undefined;
  #gesture = 0;
  /** Once the player has taken over a replay, all commands are one gesture, so that one Undo brings it back. */
  #hasCutReplay = false;

  constructor(shell: Shell<T>) {
    this.#shell = shell;
  }

  get isReplay(): boolean {
    return this.#status !== undefined && isReplay(this.#status);
  }

  /** Whether steering now means "play on from here". */
  get wouldTakeOver(): boolean {
    return this.isReplay && !this.#status?.playing && !this.#hasCutReplay;
  }

  update(status: RunStatus): void {
    if (status.epoch !== this.#status?.epoch) this.#hasCutReplay = false;
    this.#status = status;
  }

  /** What is sent from now on is undone apart from what went before. */
  beginGesture(): void {
    if (!this.#hasCutReplay) this.#gesture++;
  }

  /** For a key, a pad or a swipe. */
  sendUnlessReplay(command: T['command']): Promise<Result<unknown>> {
    return this.#shell.simulation.send(command, { gesture: this.#gesture, keepsFuture: true });
  }

  /** For a deliberate act. In a replay it sets the later ticks aside. */
  send(command: T['command']): Promise<Result<unknown>> {
    this.beginGesture();
    this.#hasCutReplay ||= this.isReplay;
    return this.#shell.simulation.send(command, { gesture: this.#gesture });
  }

  explainReplay(): void {
    this.#shell.notify(message('player.cannotSteerReplay'));
  }

  /** Nobody can steer at a speed that was chosen for watching. A slow pace is left alone. */
  slowToRealTime(): void {
    const speed = this.#status?.speed ?? REAL_TIME;
    if (speed !== 'full' && speed <= REAL_TIME) return;
    void this.#shell.simulation.setSpeed(REAL_TIME);
    this.#shell.notify(message('player.realTime'));
  }
}
