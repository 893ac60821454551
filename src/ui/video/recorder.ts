/** Paints and encodes a clip, each frame as the worker makes it, in a format that the browser has. */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_GIF_SECONDS, MAX_VIDEO_BYTES, MAX_VIDEO_SECONDS } from '#shared/limits.ts';
import type { DrawnWorld } from '#shared/protocol.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import type { JobContext } from '#ui/kit/job.ts';
import { secondsOf, type Clip, type Encoder, type Format } from './clip.ts';
import type { VideoPainter, VideoSubject } from './subject.ts';

/** Several times what filmed video needs, since thousands of small sharp dots are hard to compress. */
const BITS_PER_PIXEL = 0.5;
/** An encoder keeps only roughly to its bit rate, so a long video aims at this share of the limit. */
const SHARE_OF_LIMIT = 0.7;
/** To estimate a GIF, one frame in so many is encoded. A prime does not keep step with the ticks. */
const SAMPLE_STRIDE = 7;
/** What many chat and code hosting sites take. */
const POSTABLE_BYTES = 10_000_000;

export const GIF: Format = {
  name: 'GIF',
  // A GIF's frame lasts a whole number of hundredths of a second.
  framesPerSecond: 20,
  usualSeconds: 5,
  maxSeconds: MAX_GIF_SECONDS,
};

/** With the codec that a browser must have for each, in the words of WebCodecs. */
const MOVIES = [
  { name: 'MP4', codec: 'avc1.42001f' },
  { name: 'WebM', codec: 'vp8' },
] as const;
const MOVIE_TIMING = { framesPerSecond: 30, usualSeconds: 10, maxSeconds: MAX_VIDEO_SECONDS };

/** What this browser can encode, the most widely played first. No encoder is fetched to find out. */
export async function availableFormats(): Promise<Format[]> {
  if (typeof VideoEncoder === 'undefined') return [GIF];
  // WebKitGTK 2.50 crashes if it is asked about an encoder before its media library has started.
  document.createElement('video').canPlayType('video/webm');
  const formats: Format[] = [];
  for (const { name, codec } of MOVIES) {
    const { supported } = await VideoEncoder.isConfigSupported({ codec, width: 640, height: 480 });
    if (supported) formats.push({ name, ...MOVIE_TIMING });
  }
  return [...formats, GIF];
}

/** One run through a clip. `onStatus` is told, again and again, how it is going. */
export interface Recording extends JobContext {
  simulation: Simulation;
  subject: VideoSubject;
  clip: Clip;
  onStatus: (status: Message) => void;
}

/** `lastTick` is before the clip's own end, if a game was over sooner. */
export async function recordClip(
  recording: Recording,
): Promise<{ file: Blob; seconds: number; lastTick: number }> {
  const { fromTick, toTick, format } = recording.clip;
  recording.onStatus(message('video.starting'));
  const [painter, encoder] = await prepare(recording);
  const frames = paintFrames(recording, painter, (fraction) => {
    recording.onStatus(message('video.seeking', fromTick));
    recording.onProgress(fraction);
  });

  let [frameCount, lastTick] = [0, fromTick];
  try {
    for await (const { tick } of frames) {
      await encoder.addFrame();
      frameCount++;
      lastTick = tick;
      if (encoder.byteLength() > MAX_VIDEO_BYTES) {
        throw new InputError(message('video.tooLarge', MAX_VIDEO_BYTES, tick));
      }
      recording.onStatus(message('video.atTick', tick, toTick));
      recording.onProgress((tick - fromTick) / (toTick - fromTick));
    }
  } catch (error) {
    await encoder.discard?.();
    throw error;
  }
  return { file: await encoder.finish(), seconds: frameCount / format.framesPerSecond, lastTick };
}

/**
 * A movie's size is bounded by its bit rate. A GIF's varies a hundredfold with how much moves in it,
 * so this paints the whole clip and encodes a sample of its frames.
 */
export async function estimateSize(recording: Recording): Promise<void> {
  const { clip, subject, onStatus } = recording;
  const seconds = secondsOf(clip, subject.ticksPerSecond);
  if (clip.format !== GIF) {
    onStatus(message('video.sizeAtMost', (seconds * bitRateOf(recording)) / 8));
    return;
  }
  onStatus(message('video.estimating'));
  const [painter, encoder] = await prepare(recording);

  // The first frame is whole, and each later one holds what has changed.
  let [firstBytes, samples] = [0, 0];
  const bytesWith = (laterFrames: number): number =>
    firstBytes + ((encoder.byteLength() - firstBytes) * laterFrames) / Math.max(samples, 1);

  for await (const { index, isLast } of paintFrames(recording, painter, recording.onProgress)) {
    const isSample = index % SAMPLE_STRIDE === 1;
    if (index === 0 || isSample) await encoder.addFrame();
    else if (index % SAMPLE_STRIDE === 0) encoder.skipFrame?.();
    if (index === 0) firstBytes = encoder.byteLength();
    if (isSample) samples++;

    const bytes = bytesWith(isLast ? index : seconds * GIF.framesPerSecond);
    if (isLast) onStatus(message('video.size', bytes, POSTABLE_BYTES));
    else if (isSample) onStatus(message('video.sizeSoFar', bytes));
  }
}

function bitRateOf({ clip, subject }: Recording): number {
  const wanted = BITS_PER_PIXEL * clip.size.width * clip.size.height * clip.format.framesPerSecond;
  const allowed = (SHARE_OF_LIMIT * 8 * MAX_VIDEO_BYTES) / secondsOf(clip, subject.ticksPerSecond);
  return Math.ceil(Math.min(wanted, allowed));
}

/** Fetches the encoder's code, if this is its first use. */
async function prepare(recording: Recording): Promise<[VideoPainter, Encoder]> {
  const { name, framesPerSecond } = recording.clip.format;
  const painter = recording.subject.createPainter(recording.clip.size);
  const options = { canvas: painter.canvas, framesPerSecond, bitsPerSecond: bitRateOf(recording) };
  const what = message('video.encoder', name);
  if (name === 'GIF') {
    const { createGifEncoder } = await fetchCode(what, import('./gif-encoder.ts'));
    return [painter, createGifEncoder(options)];
  }
  const { createMovieEncoder } = await fetchCode(what, import('./movie-encoder.ts'));
  return [painter, await createMovieEncoder(name, options)];
}

/** Yields each time that the next frame is on the canvas. `onProgress` follows the seek to the first. */
async function* paintFrames(
  { simulation, clip, signal }: Recording,
  painter: VideoPainter,
  onProgress: (fraction: number) => void,
): AsyncGenerator<{ index: number; tick: number; isLast: boolean }, void> {
  const { fromTick, toTick, pace } = clip;
  const { framesPerSecond } = clip.format;
  const request = { fromTick, toTick, pace, framesPerSecond, lens: painter.lens };
  let drawn: DrawnWorld | undefined;
  let index = 0;
  signal.throwIfAborted();
  for await (const frame of simulation.record(request, { signal, onProgress })) {
    signal.throwIfAborted();
    drawn = frame.drawn ?? drawn;
    if (drawn) painter.paint(drawn, frame, (1000 * index) / framesPerSecond);
    yield { index: index++, tick: frame.tick, isLast: frame.isLast };
  }
}
