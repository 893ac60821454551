import { InputError } from '#shared/input-error.ts';
import { MAX_VIDEO_BYTES } from '#shared/limits.ts';
import type { DrawnWorld } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { secondsOf, type Clip } from './clip.ts';
import type { VideoSubject } from './subject.ts';

export interface RecordOptions {
  signal: AbortSignal;
  onProgress(label: string, fraction: number): void;
}

export interface Recorded {
  file: Blob;
  seconds: number;
  /** Before the clip's own end, if a game was over sooner. */
  lastTick: number;
}

/** Paints and encodes each frame as the worker makes it, however long that takes. */
export async function recordClip<T extends WorldTypes>(
  simulation: Simulation<T>,
  subject: VideoSubject<T>,
  clip: Clip,
  options: RecordOptions,
): Promise<Recorded> {
  const { fromTick, toTick, pace, format } = clip;
  const { framesPerSecond } = format;
  const { signal } = options;
  const painter = subject.createPainter(clip.size);
  const seconds = secondsOf(clip, subject.ticksPerSecond);
  const encoder = await format.createEncoder({ canvas: painter.canvas, framesPerSecond, seconds });
  const frames = simulation.record(
    { fromTick, toTick, pace, framesPerSecond, lens: painter.lens },
    { signal, onProgress: (fraction) => options.onProgress(`Going to tick ${fromTick}`, fraction) },
  );

  let drawn: DrawnWorld<T> | undefined;
  let [frameCount, lastTick] = [0, fromTick];
  try {
    signal.throwIfAborted();
    for await (const frame of frames) {
      signal.throwIfAborted();
      drawn = frame.drawn ?? drawn;
      if (drawn) painter.paint(drawn, frame, (1000 * frameCount) / framesPerSecond);
      await encoder.addFrame();
      frameCount++;
      lastTick = frame.tick;
      checkFileSize(encoder.byteLength(), lastTick);
      const fraction = (lastTick - fromTick) / (toTick - fromTick);
      options.onProgress(`Tick ${lastTick} of ${toTick}`, fraction);
    }
  } catch (error) {
    await encoder.discard?.();
    throw error;
  }
  return { file: await encoder.finish(), seconds: frameCount / framesPerSecond, lastTick };
}

function checkFileSize(byteLength: number, tick: number): void {
  if (byteLength <= MAX_VIDEO_BYTES) return;
  throw new InputError(
    `The file passed ${MAX_VIDEO_BYTES / 1e6} MB at tick ${tick}. End it sooner, or choose a smaller size.`,
  );
}
