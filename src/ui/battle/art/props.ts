/** Tombstones, and the guests of the victory screens. */
import type { Side } from '#shared/battle/roster.ts';
import { BROTHER_COLOURS } from './brothers.ts';
import {
  INK,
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
