/** What each figure throws, then the tombstones and the guests of a victory. */
import type { Figure, Side } from '#shared/battle/roster.ts';
import {
  INK,
  WHITE,
  drawing,
  gourd,
  limb,
  line,
  oval,
  paired,
  patch,
  shape,
  sparkle,
  type Drawing,
} from './drawing.ts';
import { BROTHER_COLOURS } from './figures.ts';

/** What stands for a figure from far away: the brothers are bright and the demons dark. */
export const DOT_COLOURS: Record<Figure, string> = {
  ...BROTHER_COLOURS,
  grandfather: '#f4ecd0',
  snake: '#ff4fa3',
  scorpion: '#b02a3c',
  toad: '#3a2a1c',
  bat: '#2c1648',
};

/** `glow` is the colour of its magic. */
export const WEAPONS: Record<Figure, { missile: Drawing; glow: string }> = {
  grandfather: {
    missile: drawing(
      shape('#a5f06e', 'M-16 0Q0-17 18 0Q0 17-16 0z'),
      line('#2f7a2a', 2, 'M-22 0h32'),
    ),
    glow: '#c8ff9e',
  },
  red: {
    missile: drawing(
      shape('#c9705a', 'M-14-8l10-8 14 3 7 12-6 13-15 4-11-9z'),
      line('#7c3326', 2, 'M-4-7l5 7 8 1'),
    ),
    glow: '#ff8a70',
  },
  orange: {
    missile: shape('#ffb347', 'M-26-2l22-9-2 7 30 4-24 11 2-8z'),
    glow: '#ffc26b',
  },
  yellow: {
    missile: drawing(
      shape('#ffe566', 'M0-18l5 13 13 5-13 5-5 13-5-13-13-5 13-5z'),
      shape('#cbd6e2', oval(0, 0, 4)),
    ),
    glow: '#fff08a',
  },
  green: {
    missile: drawing(
      patch('#ff5a1f', 'M4-12A12 12 0 0 1 4 12Q-10 13-24 7l9-3L-32-2l17-3-6-6z'),
      patch('#ffd84a', 'M5-7A7 7 0 0 1 5 7Q-4 7-15 0Q-4-7 5-7z'),
    ),
    glow: '#ff9d3c',
  },
  cyan: {
    missile: drawing(
      shape('#5cc8ff', 'M5-11A11 11 0 0 1 5 11Q-8 10-24 0Q-8-10 5-11z'),
      patch(WHITE, oval(6, -4, 4, 2.4)),
    ),
    glow: '#8fe3ff',
  },
  blue: {
    missile: drawing(
      line('#b9d2ff', 2.4, 'M-30 0h6M-19 0h5'),
      shape('#7fa9ff', 'M20 0L-12-10l6 10-6 10z'),
    ),
    glow: '#a9c6ff',
  },
  purple: {
    missile: drawing(gourd('#cf8bff', 0, 13, 26), patch(WHITE, sparkle(-18, 0, 7))),
    glow: '#dfadff',
  },
  snake: {
    missile: drawing(
      line('#7df5cf', 5, 'M-28 0q6-10 12 0t12 0t10 0'),
      shape('#7df5cf', 'M2 0Q8-12 21 0Q8 12 2 0z'),
      patch('#e0245e', oval(12, -2, 2)),
    ),
    glow: '#7df5cf',
  },
  scorpion: {
    missile: drawing(
      shape('#ff5468', 'M-18 0C-18-14 6-16 22 2Q8-4 2 0C2 12-18 12-18 0z'),
      patch('#ffd23f', oval(-8, -1, 4)),
    ),
    glow: '#ff7d8e',
  },
  toad: {
    missile: drawing(
      shape('#b78be0', oval(4, 0, 10, 9)),
      patch('#b78be0', oval(-13, 2, 4) + oval(-22, -1, 2.6)),
    ),
    glow: '#d3b0f5',
  },
  bat: {
    missile: line('#ff9ad5', 4, 'M6-14q12 14 0 28M-4-10q8 10 0 20M-13-5q4 5 0 10'),
    glow: '#ff9ad5',
  },
};

function tombstone(stone: string, emblem: Drawing): Drawing {
  return drawing(
    shape('#5a452c', oval(0, 36, 32, 9)),
    shape(stone, 'M-22 36V-6C-22-34 22-34 22-6V36z'),
    patch('#00000026', 'M13 35V-6q0-11-7-19Q21-22 21-6V35z'),
    line(INK, 1.6, 'M-21 2l6 3-2 6'),
    emblem,
    patch('#5cab45', 'M-28 39l2-13 4 8 4-11 3 11 5-5 1 11zM14 40l4-10 3 6 5-8 1 11z'),
  );
}

export const TOMBSTONES: Record<Side, Drawing> = {
  brothers: tombstone(
    '#c3c8c4',
    patch('#6d7873', oval(-1, 12, 10, 9) + oval(-1, -2, 6) + oval(0, -10, 1.5, 4)),
  ),
  demons: tombstone(
    '#77718a',
    drawing(
      patch('#ddd8e8', `${oval(-1, 0, 11, 10)}M-7 7v9h12v-9z`),
      patch('#3c3650', oval(-5.5, 1, 3) + oval(3.5, 1, 3)),
    ),
  ),
};

export const RAINBOW = drawing(
  ...Object.values(BROTHER_COLOURS).map((colour, band) => {
    const radius = 58 - 3.4 * band;
    return line(colour, 3.6, `M${-radius} 44a${radius} ${radius} 0 0 1 ${2 * radius} 0`);
  }),
);

/** The Snake Spirit, small enough for the magic gourd and cross about it. */
export const CAPTIVE = drawing(
  limb('#2fae8c', 9, 'M0-14C-10-28 8-32 4-44'),
  shape('#2fae8c', oval(7, -48, 14, 10)),
  shape('#ffd23f', 'M-2-56l-2-10 6 4 4-6 3 6 6-3-2 9z'),
  patch('#d9f75b', oval(3, -49, 3.4) + oval(13, -49, 3.4)),
  line(INK, 2, 'M-1-54l7 3M17-54l-7 3M3-49v1M13-49v1M4-42q4-2 8 0'),
  line('#e0245e', 1.8, 'M20-45l9 1 4-3M29-44l4 3'),
  gourd(BROTHER_COLOURS.purple, 0, 48, 66),
  patch('#ffd92e', sparkle(0, 27, 11) + sparkle(-32, -20, 7) + sparkle(36, -8, 6)),
);

const PLATES = '#b98552';
/** The brothers' friend in the tale, making off with a seed that has already sprouted. */
export const PANGOLIN = drawing(
  shape(PLATES, 'M-14 40Q-46 48-58 22Q-40 32-24 18z'),
  paired(shape('#8a5d36', oval(11, 43, 9, 4.5))),
  shape(PLATES, 'M-22 40C-38 10-24-22 4-22L18 10Q22 44-22 40z'),
  line(
    '#6f4524',
    2,
    'M-24 4q5 7 11 1M-26 18q6 7 12 1M-22 31q6 6 11 0M-17-9q5 6 10 1M-13 12q5 6 10 0',
  ),
  shape('#f3d9b1', 'M2 4Q22 6 18 28Q14 42-2 40Q-6 20 2 4z'),
  shape('#f3d9b1', 'M-4-20Q10-32 22-18L40-8Q30 4 8 3Q-6-2-4-20z'),
  shape(PLATES, 'M-8-14Q-6-32 16-25Q6-22 3-10z'),
  patch(INK, oval(17, -12, 2.6) + oval(39, -8, 2.6)),
  line(INK, 1.8, 'M17-4q5 3 10 1'),
  line('#52d13c', 3, 'M40 16q-2-10 8-18'),
  shape('#52d13c', 'M47-1q0-14 13-14q0 13-13 14z'),
  gourd('#ffd92e', 36, 34, 24),
  limb('#f3d9b1', 5, 'M10 16l16 9'),
);
