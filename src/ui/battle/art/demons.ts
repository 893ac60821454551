import { INK, WHITE, drawing, limb, line, oval, paired, patch, shape, sparkle } from './drawing.ts';

const GOLD = '#ffd23f';

const SCALES = '#2fae8c';
const PALE = '#eef3ee';
export const snake = drawing(
  limb(SCALES, 6, 'M-24 36C-48 34-36 16-46 6'),
  shape(SCALES, oval(0, 36, 33, 10)),
  shape(SCALES, oval(2, 26, 24, 9)),
  line(
    '#c9f2a6',
    2.4,
    'M-24 38l3 4M-12 40l1 4M1 41v3M14 40l-1 4M25 37l-2 4M-10 28l1 4M3 29v4M15 27l-1 4',
  ),
  shape('#241c3d', 'M-20-28C-34-8-28 8-18 14H18C28 8 34-8 20-28z'),
  shape('#c21f6b', 'M-13-1h26q-6 13 0 25q-13 5-26 0q6-12 0-25z'),
  line(GOLD, 3, 'M-9 14h18M-7 1l7 8 7-8'),
  limb(GOLD, 3, 'M31 20L41-14'),
  shape('#7df5cf', 'M42-12C28-14 32-28 39-25C42-34 54-29 51-22C58-18 52-8 42-12z'),
  limb(PALE, 4.5, 'M13 3l9 11 11-3M-13 3l-10 9 11 5'),
  paired(shape('#241c3d', oval(14, -46, 11, 13)), line('#5b4c8f', 2, 'M12-53q8 1 7 11')),
  shape(PALE, 'M-20-24C-20-46 20-46 20-24Q17-8 1 2Q-17-8-20-24z'),
  shape('#241c3d', 'M-21-21C-26-50 26-50 21-21Q16-35 0-29Q-16-35-21-21z'),
  shape(GOLD, 'M-11-38l-2-11 8 5 5-13 5 13 8-5-2 11q-11-3-22 0z'),
  patch('#e0245e', oval(0, -43, 2.6)),
  paired(
    patch('#b067d9', 'M3-18Q8-28 19-26L14-18z'),
    shape('#d9f75b', 'M4-17Q9-24 17-23Q14-14 4-17z'),
    line(INK, 2.2, 'M10.5-21v4'),
  ),
  line('#e0245e', 1.6, 'M2-6l7 4 4-1M9-2l2 4'),
  patch('#e0245e', 'M-5-9q6 2 12-1q-5 8-12 1z'),
  patch(WHITE, sparkle(54, -33, 6)),
);

const SHELL = '#a8323a';
const DARK_SHELL = '#5e2140';
export const scorpion = drawing(
  limb(DARK_SHELL, 9, 'M-14 26C-50 16-52-40-22-52'),
  shape(SHELL, oval(-37, 3, 7) + oval(-41, -14, 7) + oval(-38, -31, 7) + oval(-28, -46, 7)),
  shape(GOLD, 'M-22-46C-28-64 0-70 10-50Q0-56-6-54C-6-44-18-40-22-46z'),
  paired(limb(DARK_SHELL, 3.4, 'M14 26l18 2 7 15M12 32l10 3 3 10')),
  shape(SHELL, 'M-21 0h42C24 24 14 40 0 40S-24 24-21 0z'),
  shape('#e9a15c', 'M-11 6h22C12 22 8 35 0 35S-12 22-11 6z'),
  line(INK, 1.6, 'M-11 15h22M-9 24h18'),
  paired(
    limb(DARK_SHELL, 7, 'M19 7l11 10 8-5'),
    shape(SHELL, 'M38 17C22 12 25-10 35-15Q34-4 40 0Q46-6 45-18C60-8 56 16 38 17z'),
    line('#ff9d8a', 2.2, 'M50-3q1 10-6 14'),
    shape(GOLD, 'M10-30Q20-34 21-45Q29-32 19-22z'),
  ),
  shape('#8a6a9c', oval(0, -13, 21, 19)),
  shape(DARK_SHELL, 'M-22-14C-26-42 26-42 22-14Q14-25 0-18Q-14-25-22-14z'),
  paired(
    shape(GOLD, 'M4-15l12-5q1 10-7 9z'),
    patch(INK, oval(10.5, -14.5, 2)),
    line(INK, 3.4, 'M1-7q9-3 15 3'),
  ),
  shape(WHITE, 'M-8-3h16l-2 6-3-3-3 3-3-3-3 3z'),
);

const TOAD_SKIN = '#9a8a3c';
export const toad = drawing(
  limb('#7a5230', 3, 'M36 44V-24'),
  shape('#dfe6ee', 'M36-44l7 18-7 5-7-5z'),
  line('#e0245e', 3.4, 'M31-19h10l3 7'),
  paired(shape(TOAD_SKIN, oval(23, 32, 11, 10)), shape(TOAD_SKIN, 'M13 38h14l9 7H11z')),
  shape(TOAD_SKIN, 'M0-14C24-14 31 4 29 18S16 42 0 42S-27 32-29 18S-24-14 0-14z'),
  patch('#f1e2a8', oval(1, 27, 18, 13)),
  paired(shape(TOAD_SKIN, oval(14, -14, 11)), shape('#ffb02e', oval(14, -14, 7))),
  paired(line(INK, 3.4, 'M11-13h6'), line(INK, 3, 'M5-18l17-5')),
  patch('#6b5f24', oval(-22, 0, 2.4) + oval(-24, 16, 2) + oval(21, -1, 2) + oval(0, -7, 2)),
  shape('#7d1f35', 'M-19 4Q1 11 21 4Q1 24-19 4z'),
  paired(patch(WHITE, 'M7 8l6-1-3 6z')),
  limb(TOAD_SKIN, 5.5, 'M25 19l11-3'),
);

const FUR = '#5b4a86';
export const bat = drawing(
  paired(
    shape('#8d4fa8', 'M12 0Q24-22 42-22Q54-6 52 16Q44 7 38 19Q30 9 24 23Q18 14 10 18z'),
    line(INK, 1.6, 'M42-22l-4 39M42-22L25 20'),
    line(INK, 3, 'M7 26v8l4 3'),
    shape(FUR, 'M4-16Q8-32 21-38Q24-20 17-8z'),
    patch('#f29bc1', 'M10-17q3-10 9-14q1 10-3 17z'),
  ),
  shape(FUR, oval(0, 5, 20, 23)),
  patch('#a797cf', oval(0, 19, 10, 7.5)),
  paired(
    shape('#ff5468', 'M3-3l12-5q2 11-6 10z'),
    patch(WHITE, oval(10.5, -3, 1.8)),
    patch(WHITE, 'M2 9l6-1-2 8z'),
  ),
  line(INK, 2.2, 'M-9 7q9 4 18 0'),
);
