import type { WorldTypes } from '#shared/world-types.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { bitsPerSecond } from './bit-rate.ts';
import { secondsOf, type Clip } from './clip.ts';
import { GIF } from './formats.ts';
import { paintFrames } from './record-clip.ts';
import type { VideoSubject } from './subject.ts';

/** One frame in so many is encoded. A prime does not fall in step with the ticks. */
const SAMPLE_STRIDE = 7;

/** What many chat and code hosting sites take. */
const POSTABLE_BYTES = 10_000_000;

/** Says how large the file will be, each time more exactly. */
export async function* describeSize<T extends WorldTypes>(
  simulation: Simulation<T>,
  subject: VideoSubject<T>,
  clip: Clip,
  signal: AbortSignal,
): AsyncGenerator<string, void> {
  if (clip.format !== GIF) {
    const seconds = secondsOf(clip, subject.ticksPerSecond);
    const bytes = (seconds * bitsPerSecond(clip.size, clip.format.framesPerSecond, seconds)) / 8;
    yield `Up to about ${inMegabytes(bytes)}, and far less if little moves.`;
    return;
  }
  yield 'Estimating the size…';
  for await (const { bytes, isFinal } of estimateGif(simulation, subject, clip, signal)) {
    const size = inMegabytes(bytes);
    if (!isFinal) yield `Estimating the size: perhaps ${size}…`;
    else if (bytes <= POSTABLE_BYTES) yield `About ${size}.`;
    else yield `About ${size}. Many sites take at most ${inMegabytes(POSTABLE_BYTES)}.`;
  }
}

export function inMegabytes(bytes: number): string {
  return `${(bytes / 1e6).toLocaleString('en', { maximumSignificantDigits: 2 })} MB`;
}

/**
 * The size of a GIF depends on how much moves in it, a hundredfold. So this paints the very clip,
 * and encodes a sample of its frames. Until the last, those to come are taken to be like the rest.
 */
async function* estimateGif<T extends WorldTypes>(
  simulation: Simulation<T>,
  subject: VideoSubject<T>,
  clip: Clip,
  signal: AbortSignal,
): AsyncGenerator<{ bytes: number; isFinal: boolean }, void> {
  const { framesPerSecond } = clip.format;
  const painter = subject.createPainter(clip.size);
  const seconds = secondsOf(clip, subject.ticksPerSecond);
  const encoder = await clip.format.createEncoder({
    canvas: painter.canvas,
    framesPerSecond,
    seconds,
  });

  // The first frame is whole, and each later one holds what has changed.
  let [firstBytes, samples] = [0, 0];
  const bytesWith = (laterFrames: number): number =>
    firstBytes + ((encoder.byteLength() - firstBytes) * laterFrames) / Math.max(samples, 1);

  const frames = paintFrames(simulation, painter, clip, { signal, onProgress: () => undefined });
  for await (const { index, isLast } of frames) {
    const isSample = index % SAMPLE_STRIDE === 1;
    if (index === 0 || isSample) await encoder.addFrame();
    else if (index % SAMPLE_STRIDE === 0) encoder.skipFrame?.();
    if (index === 0) firstBytes = encoder.byteLength();
    if (isSample) samples++;

    if (isLast) yield { bytes: bytesWith(index), isFinal: true };
    else if (isSample) yield { bytes: bytesWith(seconds * framesPerSecond), isFinal: false };
  }
}
