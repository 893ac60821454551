import type { Size } from '#shared/geometry/index.ts';
import type { DrawnWorld, RecordedFrame } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';

/** What a view tells the video export of its world, as that is at the moment of asking. */
export interface VideoSubject<T extends WorldTypes> {
  /** The picture's proportions, in any unit. */
  shape: Size;
  ticksPerSecond: number;
  /** A person steers, so nobody does past the furthest tick reached. */
  isPlayedByHand?: boolean;
  /** Ends the sentence that estimates a video's length: "if the match lasts", say. */
  proviso?: string;
  /** The size may be of other proportions than `shape`, all of which is still to be shown. */
  createPainter(size: Size): VideoPainter<T>;
}

/** Draws a video's frames on an opaque canvas of its own, which is not on the page. */
export interface VideoPainter<T extends WorldTypes> {
  canvas: HTMLCanvasElement;
  lens?: T['lens'];
  /** `timeMs` is when the frame is shown, from the start of the video. */
  paint(drawn: DrawnWorld<T>, when: Pick<RecordedFrame, 'tick' | 'glide'>, timeMs: number): void;
}
