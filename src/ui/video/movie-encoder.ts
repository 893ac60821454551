import {
  BufferTarget,
  CanvasSource,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
  type OutputFormat,
  type VideoCodec,
} from 'mediabunny';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { Encoder, EncoderOptions } from './clip.ts';

const CONTAINERS = {
  MP4: { codecs: ['avc'], create: () => new Mp4OutputFormat() },
  WebM: { codecs: ['vp9', 'vp8'], create: () => new WebMOutputFormat() },
} satisfies Record<string, { codecs: VideoCodec[]; create(): OutputFormat }>;

export async function createMovieEncoder(
  name: keyof typeof CONTAINERS,
  { canvas, framesPerSecond: frameRate, bitsPerSecond }: EncoderOptions,
): Promise<Encoder> {
  const { width, height } = canvas;
  const { codecs, create } = CONTAINERS[name];
  const quality = new Quality({ bitrate: bitsPerSecond });
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, quality, frameRate });
  if (!codec) throw new InputError(message('video.cannotEncode', name, width, height));

  let [frameCount, byteLength] = [0, 0];
  const source = new CanvasSource(canvas, {
    codec,
    quality,
    onEncodedPacket: (packet) => (byteLength += packet.byteLength),
  });
  const output = new Output({ format: create(), target: new BufferTarget() });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  return {
    byteLength: () => byteLength,
    addFrame: () => source.add(frameCount++ / frameRate, 1 / frameRate),
    async finish() {
      await output.finalize();
      const { buffer } = output.target;
      if (!buffer) throw new Error('The encoder gave no file.');
      return new Blob([buffer], { type: output.format.mimeType });
    },
    discard: () => output.cancel(),
  };
}
