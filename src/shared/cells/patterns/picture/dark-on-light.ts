import type { Pixels } from './inks.ts';

/** A pixel is black if no channel is above the first, and white if none is below the second. */
const BLACK_UP_TO = 80;
const WHITE_FROM = 190;
const CLEAR_BELOW = 128;

/** Paper makes up most of a drawing's edge, and a good part of the whole. */
const PAPER_SHARE_OF_EDGE = 0.7;
const PAPER_SHARE_OF_WHOLE = 0.45;

/** Skin and cloth have soft colours, whose channels differ this much. They look wrong in negative. */
const SOFT_SPREAD = { least: 25, most: 150 };
const SOFT_SHARE_OF_A_PHOTOGRAPH = 0.1;

/** Enough pixels to judge by. */
const SAMPLES_PER_SIDE = 200;

type Tone = 'clear' | 'black' | 'white' | 'soft' | 'other';
type Tally = Record<Tone | 'all', number>;

/**
 * Whether a picture is best inverted. The world's floor is dark, so a drawing on paper would be a
 * slab with cracks in it, and a black logo on nothing would not show at all.
 */
export function isDarkOnLight(pixels: Pixels): boolean {
  const { whole, edge } = tallyTones(pixels);
  if (whole.black + whole.clear === whole.all) return whole.clear > 0;
  if (whole.white === whole.all) return false;
  if (edge.clear > edge.all / 2) return whole.black > whole.white + (whole.soft + whole.other) / 4;
  if (whole.soft >= SOFT_SHARE_OF_A_PHOTOGRAPH * whole.all) return false;
  return (
    edge.white >= PAPER_SHARE_OF_EDGE * edge.all && whole.white >= PAPER_SHARE_OF_WHOLE * whole.all
  );
}

function tallyTones({ width, height, data }: Pixels): { whole: Tally; edge: Tally } {
  const whole = { clear: 0, black: 0, white: 0, soft: 0, other: 0, all: 0 };
  const edge = { ...whole };
  const last = SAMPLES_PER_SIDE - 1;
  for (let row = 0; row <= last; row++) {
    for (let column = 0; column <= last; column++) {
      const x = Math.round((column / last) * (width - 1));
      const y = Math.round((row / last) * (height - 1));
      const tone = toneAt(data, 4 * (y * width + x));
      const isOnEdge = row % last === 0 || column % last === 0;
      for (const tally of isOnEdge ? [whole, edge] : [whole]) {
        tally[tone]++;
        tally.all++;
      }
    }
  }
  return { whole, edge };
}

function toneAt(data: Uint8ClampedArray, at: number): Tone {
  if (data[at + 3] < CLEAR_BELOW) return 'clear';
  const channels = data.subarray(at, at + 3);
  const [least, most] = [Math.min(...channels), Math.max(...channels)];
  if (most <= BLACK_UP_TO) return 'black';
  if (least >= WHITE_FROM) return 'white';
  return most - least >= SOFT_SPREAD.least && most - least <= SOFT_SPREAD.most ? 'soft' : 'other';
}
