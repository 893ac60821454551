import type { Phrase } from '../phrase.ts';
import { figure } from './grammar.ts';

const PACES: Partial<Record<number, string>> = { 0.25: '¼×', 0.5: '½×', 1: 'Real time' };

const inMegabytes = (bytes: number): string =>
  `${(bytes / 1e6).toLocaleString('en', { maximumSignificantDigits: 2 })} MB`;

function inSeconds(seconds: number): string {
  const digits = seconds < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 };
  const unit = { style: 'unit', unit: 'second', unitDisplay: 'long' } as const;
  return seconds.toLocaleString('en', { ...unit, ...digits });
}

/** Exporting a video. A format is MP4, WebM or GIF. */
export const video = {
  'video.title': 'Video',
  'video.from': 'From tick',
  'video.to': 'To tick',
  'video.range': 'Stretch',
  'video.fromStart': 'From the start',
  'video.aroundNow': 'Around now',
  'video.speed': 'Speed',
  'video.pace': (timesRealTime: number) => PACES[timesRealTime] ?? `${timesRealTime}×`,
  'video.format': 'Format',
  'video.pictureSize': 'Size',
  'video.small': (width: number, height: number) => `Small, ${width} × ${height}`,
  'video.medium': (width: number, height: number) => `Medium, ${width} × ${height}`,
  'video.large': (width: number, height: number) => `Large, ${width} × ${height}`,
  'video.gifOnly':
    'This browser offers the page no encoder for MP4 or WebM, so it records GIF only.',

  // What the form would give.
  'video.length': (seconds: number, proviso: Phrase | undefined) =>
    `About ${inSeconds(seconds)} of what is in view${proviso ? `, ${proviso}` : ''}.`,
  'video.unsteered': (length: Phrase, tick: number) =>
    `${length} Nobody steers after tick ${tick}: play first, or switch Autopilot on.`,
  'video.fileSize': 'File size',
  'video.sizeAtMost': (bytes: number) =>
    `Up to about ${inMegabytes(bytes)}, and far less if little moves.`,
  'video.estimating': 'Estimating the size…',
  'video.sizeSoFar': (bytes: number) => `Estimating the size: perhaps ${inMegabytes(bytes)}…`,
  'video.size': (bytes: number, postable: number) =>
    `About ${inMegabytes(bytes)}.${bytes > postable ? ` Many sites take at most ${inMegabytes(postable)}.` : ''}`,

  'video.record': 'Record',
  'video.recording': 'Recording',
  'video.starting': 'Starting',
  'video.seeking': (tick: number) => `Going to tick ${tick}`,
  'video.atTick': (tick: number, last: number) => `Tick ${tick} of ${last}`,
  'video.recorded': (from: number, to: number, seconds: number, bytes: number) =>
    `Recorded ticks ${from} to ${to}: ${inSeconds(seconds)}, ${inMegabytes(bytes)}.`,
  'video.cancelled': 'Cancelled. Nothing was saved.',

  // Refusals. The last two are names for `page.notFetched`.
  'video.notATick': (field: Phrase, min: number, max: number) =>
    `${field} must be a whole number from ${min} up to ${figure(max)}.`,
  'video.reversed': (from: number) => `To tick must come after From tick, which is ${from}.`,
  'video.tooLong': (format: string, seconds: number, tick: number) =>
    `As ${format}, a video lasts at most ${seconds} seconds. End it by tick ${tick}, or change the speed or the format.`,
  'video.tooLarge': (bytes: number, tick: number) =>
    `The file passed ${bytes / 1e6} MB at tick ${tick}. End it sooner, or choose a smaller size.`,
  'video.cannotEncode': (format: string, width: number, height: number) =>
    `This browser cannot encode ${format} at ${width} × ${height}. Choose another size or format.`,
  'video.recorder': 'The video recorder',
  'video.encoder': (format: string) => `The ${format} encoder`,
};
