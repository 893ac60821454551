import { FEWEST_KEYFRAMES } from '#shared/limits.ts';
import type { WorldTypes } from '#shared/protocol.ts';
import { compareMoments, type Moment } from '#shared/session/session.ts';
import type { WorldKind } from './world.ts';

export interface Keyframe extends Moment {
  snapshot: unknown;
  /** The hash of its saved form, worked out when it is first needed. */
  hash?: number;
}

/** Keeps the choice of a keyframe to drop cheap, however small the states are. */
const MAX_KEYFRAMES = 256;

const MAX_CHECKPOINTS = 16;
const MAX_CHECKPOINT_BYTES = 2 ** 25;

/**
 * Snapshots to replay from, within a budget. They lie close together near the latest one and
 * ever further apart away from it, so the cost of a seek grows with its distance.
 */
export class Keyframes {
  readonly #kind: WorldKind<WorldTypes>;
  readonly #budgetBytes: number;
  /** In order. The first is the start of the history, and always stays. */
  #frames: Keyframe[];
  #setAsideBytes = 0;
  /** The tick of the one that was added last. */
  #nearTick = 0;

  constructor(kind: WorldKind<WorldTypes>, start: Keyframe, budgetBytes: number) {
    this.#kind = kind;
    this.#frames = [start];
    this.#budgetBytes = budgetBytes;
  }

  get start(): Keyframe {
    return this.#frames[0];
  }

  /** An array that several of them share counts once. */
  get byteLength(): number {
    const arrays = this.#frames.flatMap(({ snapshot }) => this.#kind.arraysOf(snapshot));
    const buffers = new Set(arrays.map(({ buffer }) => buffer));
    return [...buffers].reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  /** The last one at or before `tick`, or else the start. */
  latestBy(tick: number): Keyframe {
    return this.#frames.findLast((frame) => frame.tick <= tick) ?? this.start;
  }

  add(frame: Keyframe): void {
    const before = this.#frames.findLastIndex((other) => compareMoments(other, frame) <= 0);
    if (compareMoments(this.#frames[before], frame) === 0) return;
    this.#frames.splice(before + 1, 0, frame);
    this.#nearTick = frame.tick;
    this.#makeRoom();
  }

  /** Leaves this much of the budget for something else. */
  setAside(bytes: number): void {
    this.#setAsideBytes = bytes;
    this.#makeRoom();
  }

  keepOnly(isValid: (moment: Moment) => boolean): void {
    this.#frames = this.#frames.filter((frame) => frame === this.start || isValid(frame));
  }

  /** A few keyframes spread over the history, for a save to hash: fewer when states are large. */
  checkpoints(): Keyframe[] {
    const later = this.#frames.slice(1);
    const stateBytes = this.#kind.writeState(this.start.snapshot).byteLength;
    const affordable = Math.floor(MAX_CHECKPOINT_BYTES / stateBytes);
    const count = Math.min(later.length, MAX_CHECKPOINTS, affordable);
    return Array.from({ length: count }, (_, at) => later[Math.floor((at * later.length) / count)]);
  }

  #makeRoom(): void {
    while (this.#frames.length > 1 + FEWEST_KEYFRAMES && this.#isOverfull()) {
      this.#frames.splice(this.#cheapestToDrop(), 1);
    }
  }

  #isOverfull(): boolean {
    return (
      this.#frames.length > MAX_KEYFRAMES ||
      this.byteLength + this.#setAsideBytes > this.#budgetBytes
    );
  }

  /** The one that leaves the smallest gap for its distance from the one added last. */
  #cheapestToDrop(): number {
    const frames = this.#frames;
    let least = { at: 1, loss: Infinity };
    for (let at = 1; at < frames.length; at++) {
      const gapEnd = at + 1 < frames.length ? frames[at + 1].tick : frames[at].tick + 1;
      const loss =
        (gapEnd - frames[at - 1].tick) / (Math.abs(frames[at].tick - this.#nearTick) + 1);
      if (loss < least.loss) least = { at, loss };
    }
    return least.at;
  }
}
