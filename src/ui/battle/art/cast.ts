/** What each figure looks like, and what it throws. */
import type { Figure } from '#shared/battle/roster.ts';
import * as brothers from './brothers.ts';
import * as demons from './demons.ts';
import {
  WHITE,
  drawing,
  gourd,
  line,
  oval,
  patch,
  shape,
  sparkle,
  type Drawing,
} from './drawing.ts';

interface Character {
  body: Drawing;
  missile: Drawing;
  /** Stands for it from far away: the brothers are bright and the demons dark. */
  colour: string;
  /** The colour of its magic. */
  glow: string;
}

export const CAST: Record<Figure, Character> = {
  grandfather: {
    body: brothers.grandfather,
    missile: drawing(
      shape('#a5f06e', 'M-16 0Q0-17 18 0Q0 17-16 0z'),
      line('#2f7a2a', 2, 'M-22 0h32'),
    ),
    colour: '#f4ecd0',
    glow: '#c8ff9e',
  },
  red: {
    body: brothers.strongman,
    missile: drawing(
      shape('#c9705a', 'M-14-8l10-8 14 3 7 12-6 13-15 4-11-9z'),
      line('#7c3326', 2, 'M-4-7l5 7 8 1'),
    ),
    colour: brothers.BROTHER_COLOURS.red,
    glow: '#ff8a70',
  },
  orange: {
    body: brothers.watcher,
    missile: shape('#ffb347', 'M-26-2l22-9-2 7 30 4-24 11 2-8z'),
    colour: brothers.BROTHER_COLOURS.orange,
    glow: '#ffc26b',
  },
  yellow: {
    body: brothers.ironclad,
    missile: drawing(
      shape('#ffe566', 'M0-18l5 13 13 5-13 5-5 13-5-13-13-5 13-5z'),
      shape('#cbd6e2', oval(0, 0, 4)),
    ),
    colour: brothers.BROTHER_COLOURS.yellow,
    glow: '#fff08a',
  },
  green: {
    body: brothers.fireBreather,
    missile: drawing(
      patch('#ff5a1f', 'M4-12A12 12 0 0 1 4 12Q-10 13-24 7l9-3L-32-2l17-3-6-6z'),
      patch('#ffd84a', 'M5-7A7 7 0 0 1 5 7Q-4 7-15 0Q-4-7 5-7z'),
    ),
    colour: brothers.BROTHER_COLOURS.green,
    glow: '#ff9d3c',
  },
  cyan: {
    body: brothers.waveRider,
    missile: drawing(
      shape('#5cc8ff', 'M5-11A11 11 0 0 1 5 11Q-8 10-24 0Q-8-10 5-11z'),
      patch(WHITE, oval(6, -4, 4, 2.4)),
    ),
    colour: brothers.BROTHER_COLOURS.cyan,
    glow: '#8fe3ff',
  },
  blue: {
    body: brothers.vanisher,
    missile: drawing(
      line('#b9d2ff', 2.4, 'M-30 0h6M-19 0h5'),
      shape('#7fa9ff', 'M20 0L-12-10l6 10-6 10z'),
    ),
    colour: brothers.BROTHER_COLOURS.blue,
    glow: '#a9c6ff',
  },
  purple: {
    body: brothers.gourdBearer,
    missile: drawing(gourd('#cf8bff', 0, 13, 26), patch(WHITE, sparkle(-18, 0, 7))),
    colour: brothers.BROTHER_COLOURS.purple,
    glow: '#dfadff',
  },
  snake: {
    body: demons.snake,
    missile: drawing(
      line('#7df5cf', 5, 'M-28 0q6-10 12 0t12 0t10 0'),
      shape('#7df5cf', 'M2 0Q8-12 21 0Q8 12 2 0z'),
      patch('#e0245e', oval(12, -2, 2)),
    ),
    colour: '#ff4fa3',
    glow: '#7df5cf',
  },
  scorpion: {
    body: demons.scorpion,
    missile: drawing(
      shape('#ff5468', 'M-18 0C-18-14 6-16 22 2Q8-4 2 0C2 12-18 12-18 0z'),
      patch('#ffd23f', oval(-8, -1, 4)),
    ),
    colour: '#b02a3c',
    glow: '#ff7d8e',
  },
  toad: {
    body: demons.toad,
    missile: drawing(
      shape('#b78be0', oval(4, 0, 10, 9)),
      patch('#b78be0', oval(-13, 2, 4) + oval(-22, -1, 2.6)),
    ),
    colour: '#3a2a1c',
    glow: '#d3b0f5',
  },
  bat: {
    body: demons.bat,
    missile: line('#ff9ad5', 4, 'M6-14q12 14 0 28M-4-10q8 10 0 20M-13-5q4 5 0 10'),
    colour: '#2c1648',
    glow: '#ff9ad5',
  },
};
