import { message } from '#messages/message.ts';
import { MAX_GIF_SECONDS, MAX_VIDEO_SECONDS } from '#shared/limits.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import type { Format } from './clip.ts';

export const GIF: Format = {
  name: 'GIF',
  extension: 'gif',
  // A GIF's frame lasts a whole number of hundredths of a second.
  framesPerSecond: 20,
  usualSeconds: 5,
  maxSeconds: MAX_GIF_SECONDS,
  async createEncoder(options) {
    const code = await fetchCode(message('video.encoder', 'GIF'), import('./gif-encoder.ts'));
    return code.createGifEncoder(options);
  },
};

/** With the codec that a browser must have for each, in the words of WebCodecs. */
const MOVIE_FORMATS = [
  { format: movieFormat('MP4'), codec: 'avc1.42001f' },
  { format: movieFormat('WebM'), codec: 'vp8' },
];

/** What this browser can encode, the most widely played first. No encoder is fetched to find out. */
export async function availableFormats(): Promise<Format[]> {
  if (typeof VideoEncoder === 'undefined') return [GIF];
  // WebKitGTK 2.50 crashes if it is asked about an encoder before its media library has started.
  document.createElement('video').canPlayType('video/webm');
  const formats: Format[] = [];
  for (const { format, codec } of MOVIE_FORMATS) {
    const { supported } = await VideoEncoder.isConfigSupported({ codec, width: 640, height: 480 });
    if (supported) formats.push(format);
  }
  return [...formats, GIF];
}

function movieFormat(name: 'MP4' | 'WebM'): Format {
  return {
    name,
    extension: name.toLowerCase(),
    framesPerSecond: 30,
    usualSeconds: 10,
    maxSeconds: MAX_VIDEO_SECONDS,
    async createEncoder(options) {
      const code = await fetchCode(message('video.encoder', name), import('./movie-encoder.ts'));
      return code.createMovieEncoder(name, options);
    },
  };
}
