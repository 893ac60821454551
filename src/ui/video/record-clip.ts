import { InputError } from '#shared/input-error.ts';
import { MAX_VIDEO_BYTES } from '#shared/limits.ts';
import type { DrawnWorld } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { JobOptions, Simulation } from '#ui/connection/simulation.ts';
import { secondsOf, type Clip } from './clip.ts';
import type { VideoPainter, VideoSubject } from './subject.ts';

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
  const { fromTick, toTick, format } = clip;
  const { framesPerSecond } = format;
  const painter = subject.createPainter(clip.size);
  const seconds = secondsOf(clip, subject.ticksPerSecond);
  const encoder = await format.createEncoder({ canvas: painter.canvas, framesPerSecond, seconds });
  const frames = paintFrames(simulation, painter, clip, {
    signal: options.signal,
    onProgress: (fraction) => options.onProgress(`Going to tick ${fromTick}`, fraction),
  });

  let [frameCount, lastTick] = [0, fromTick];
  try {
    for await (const { tick } of frames) {
      await encoder.addFrame();
      frameCount++;
      lastTick = tick;
      checkFileSize(encoder.byteLength(), tick);
      options.onProgress(`Tick ${tick} of ${toTick}`, (tick - fromTick) / (toTick - fromTick));
    }
  } catch (error) {
    await encoder.discard?.();
    throw error;
  }
  return { file: await encoder.finish(), seconds: frameCount / framesPerSecond, lastTick };
}

/** Yields each time that the next frame is on the painter's canvas. */
export async function* paintFrames<T extends WorldTypes>(
  simulation: Simulation<T>,
  painter: VideoPainter<T>,
  { fromTick, toTick, pace, format: { framesPerSecond } }: Clip,
  job: JobOptions,
): AsyncGenerator<{ index: number; tick: number; isLast: boolean }, void> {
  const request = { fromTick, toTick, pace, framesPerSecond, lens: painter.lens };
  let drawn: DrawnWorld<T> | undefined;
  let index = 0;
  job.signal.throwIfAborted();
  for await (const frame of simulation.record(request, job)) {
    job.signal.throwIfAborted();
    drawn = frame.drawn ?? drawn;
    if (drawn) painter.paint(drawn, frame, (1000 * index) / framesPerSecond);
    yield { index: index++, tick: frame.tick, isLast: frame.isLast };
  }
}

function checkFileSize(byteLength: number, tick: number): void {
  if (byteLength <= MAX_VIDEO_BYTES) return;
  throw new InputError(
    `The file passed ${MAX_VIDEO_BYTES / 1e6} MB at tick ${tick}. End it sooner, or choose a smaller size.`,
  );
}
