/** Prints a picture in runners on circuits: the brighter a place, the larger the cell on it. */
import { TICKS_PER_SECOND } from '../constants.ts';
import type { Pose } from '../explanation.ts';
import type { Arena } from '../scene.ts';
import {
  MAX_RUNNER_RADIUS,
  RUNNER_RANGE,
  SPECKS_PER_CIRCUIT,
  addSignposts,
  runnerAt,
  type Circuit,
} from './circuit.ts';
import { Layout } from './layout.ts';

/** A circuit with evenly spaced places, any of which can hold a runner without a collision. */
export interface Track extends Circuit {
  places: number;
  firstTick: number;
  ticksApart: number;
}

/** All the tracks of a pattern, inside their walls. Lengths are in steps. */
export interface Network {
  width: number;
  height: number;
  tracks: Track[];
}

export interface Halftone {
  /** The network at each size from 1, growing with it. */
  network(size: number): Network;
  /** The share of places that hold a runner. The darkest stay empty. */
  fill: number;
  /** From 0 to 1. */
  brightness(runner: Pose, track: Track, network: Network): number;
}

/** With fewer cells, signposts would use up nearly all, so the runners just run to the walls. */
const FEWEST_WITH_SIGNPOSTS = 2000;

const MIN_RUNNER_RADIUS = 0.8;

/** Runners cover little ground at best, so the brightest part of the range is all at full size. */
const FULL_SIZE_FROM = 0.7;

/** Brightness is rounded to a whole level up to this, so that levels can be counted, not sorted. */
const TOP_LEVEL = 0xffff;

export function printHalftone(count: number, halftone: Halftone): Arena {
  const specksPerTrack = count >= FEWEST_WITH_SIGNPOSTS ? SPECKS_PER_CIRCUIT : 0;
  const network = smallestNetwork(count, halftone, specksPerTrack);
  const runnerCount = count - specksPerTrack * network.tracks.length;

  const levels = new Uint16Array(countPlaces(network));
  forEachPlace(network, (index, track, tick) => {
    levels[index] = TOP_LEVEL * halftone.brightness(runnerAt(track, tick), track, network);
  });
  const { darkest, keeps } = chooseBrightest(levels, runnerCount);

  const layout = new Layout(count, TICKS_PER_SECOND);
  forEachPlace(network, (index, track, tick) => {
    const level = levels[index];
    if (!keeps(level)) return;
    const { x, y, colour } = runnerAt(track, tick);
    layout.add(x, y, radiusAt(level, darkest), RUNNER_RANGE, colour);
  });
  if (specksPerTrack > 0) for (const track of network.tracks) addSignposts(layout, track);
  return layout.enclose(network.width, network.height);
}

function smallestNetwork(count: number, halftone: Halftone, specksPerTrack: number): Network {
  const isLargeEnough = (size: number): boolean => {
    const network = halftone.network(size);
    return halftone.fill * countPlaces(network) + specksPerTrack * network.tracks.length >= count;
  };
  let size = 1;
  while (!isLargeEnough(size)) size *= 2;
  for (let step = size / 4; step >= 1; step /= 2) {
    if (isLargeEnough(size - step)) size -= step;
  }
  return halftone.network(size);
}

function countPlaces({ tracks }: Network): number {
  return tracks.reduce((sum, track) => sum + track.places, 0);
}

function forEachPlace(
  { tracks }: Network,
  visit: (index: number, track: Track, tick: number) => void,
): void {
  let index = 0;
  for (const track of tracks) {
    for (let place = 0; place < track.places; place++) {
      visit(index++, track, track.firstTick + Math.floor(place * track.ticksApart));
    }
  }
}

/** Call `keeps` once for each place, in order. It keeps `count`, and of equally dark ones the first. */
export function chooseBrightest(
  levels: Uint16Array,
  count: number,
): { darkest: number; keeps: (level: number) => boolean } {
  const placesAt = new Uint32Array(TOP_LEVEL + 1);
  for (const level of levels) placesAt[level]++;
  let darkest = TOP_LEVEL;
  let ties = count;
  while (placesAt[darkest] < ties) ties -= placesAt[darkest--];
  return { darkest, keeps: (level) => level > darkest || (level === darkest && ties-- > 0) };
}

/** The eye reads a disc's area, so the radius goes with the root of the brightness. */
function radiusAt(level: number, darkestLevel: number): number {
  const share = (level + 1 - darkestLevel) / (TOP_LEVEL + 1 - darkestLevel);
  const size = Math.sqrt(Math.min(share / FULL_SIZE_FROM, 1));
  return MIN_RUNNER_RADIUS + (MAX_RUNNER_RADIUS - MIN_RUNNER_RADIUS) * size;
}
