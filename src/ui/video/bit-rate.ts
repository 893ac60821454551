import type { Size } from '#shared/geometry/index.ts';
import { MAX_VIDEO_BYTES } from '#shared/limits.ts';

/** Several times what filmed video needs, since thousands of small sharp dots are hard to compress. */
const BITS_PER_PIXEL = 0.5;
/** An encoder keeps only roughly to its bit rate, so a long video aims at this share of the limit. */
const SHARE_OF_LIMIT = 0.7;

/** What an MP4 or a WebM is allowed. An encoder uses less where little moves. */
export function bitsPerSecond(size: Size, framesPerSecond: number, seconds: number): number {
  const wanted = BITS_PER_PIXEL * size.width * size.height * framesPerSecond;
  return Math.ceil(Math.min(wanted, (SHARE_OF_LIMIT * 8 * MAX_VIDEO_BYTES) / seconds));
}
