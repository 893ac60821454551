/** The twelve figures. The seven brothers share a body, and each shows his gift. */
import type { Figure } from '#shared/battle/roster.ts';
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

export const BROTHER_COLOURS = {
  red: '#f0432f',
  orange: '#ff9222',
  yellow: '#ffd92e',
  green: '#52d13c',
  cyan: '#2fdcd8',
  blue: '#3f7dff',
  purple: '#b65cf5',
};
const { red, orange, yellow, green, cyan, blue, purple } = BROTHER_COLOURS;

const SKIN = '#ffd6ae';
const LEAF = '#2f9440';
const STEEL = '#cbd6e2';
const WATER = '#3aa9f2';
const ROBE = '#6f8fb5';
const STRAW = '#e8c46a';
const GOLD = '#ffd23f';
const SCALES = '#2fae8c';
const PALE = '#eef3ee';
const SHELL = '#a8323a';
const DARK_SHELL = '#5e2140';
const TOAD_SKIN = '#9a8a3c';
const FUR = '#5b4a86';

function legs(colour: string, skin = SKIN): Drawing {
  return drawing(
    paired(shape(skin, 'M5 30h10v9q7 1 7 6H5z')),
    shape(colour, 'M-17 20h34l2 16H3l-3-5-3 5h-16z'),
  );
}

function torso(colour: string, skin = SKIN): Drawing {
  return drawing(
    shape(skin, 'M-14 0h28l2 22h-32z'),
    paired(shape(colour, 'M4 0h12l3 21H7Q3 11 4 0z')),
    shape(LEAF, 'M-18 19h36l3 10-8-3-5 6-8-6-8 6-5-6-8 3z'),
  );
}

function head(colour: string, skin = SKIN): Drawing {
  return drawing(
    paired(shape(skin, oval(24, -14, 4.5, 5.5))),
    shape(skin, oval(0, -17, 24, 21)),
    shape(INK, 'M-24-18C-28-47 28-47 24-18Q21-28 12-31Q6-26 0-32Q-6-26-12-31Q-21-28-24-18z'),
    paired(shape(colour, 'M21-27q8 1 10 8q-8 0-10-8z'), patch('#ff7b6b70', oval(15, -7, 4.5, 3))),
    gourd(colour, 0, -36, 26),
    paired(shape(LEAF, 'M1-37Q10-46 20-39Q11-32 1-37z')),
  );
}

function eye(x: number, size = 1): Drawing {
  return drawing(
    patch(WHITE, oval(x, -16, 5.4 * size, 6 * size)),
    patch(INK, oval(x + 1.2, -15.6, 3.7 * size, 4.7 * size)),
    patch(WHITE, oval(x + 2.2, -17.6, 1.4 * size)),
  );
}

const EYES = drawing(eye(-9), eye(10));
const STERN_BROWS = paired(line(INK, 2.8, 'M4-21.5l11-4'));
const SMILE = line(INK, 2, 'M-4-5q5 5 10 0');
const GRIN = shape('#b5312f', 'M-5-6h12q-1 7-6 7t-6-7z');
const HAND_ON_HIP = limb(SKIN, 6.5, 'M-16 6l-10 7 8 6');

export const BODIES: Record<Figure, Drawing> = {
  red: drawing(
    legs(red),
    paired(
      shape(SKIN, 'M14 3Q22-8 31 0L32-12H43Q48 4 42 13Q28 20 14 14z'),
      shape(SKIN, oval(38, -20, 9)),
      shape(red, 'M31-13h14v6H31z'),
      line(INK, 1.5, 'M35-27v5M40-27v5M31 0q1 3 0 6'),
    ),
    torso(red),
    head(red),
    EYES,
    STERN_BROWS,
    shape(WHITE, 'M-7-6h15q0 6-7 6t-8-6z'),
  ),
  orange: drawing(
    legs(orange),
    HAND_ON_HIP,
    limb(SKIN, 6.5, 'M16 7l20 3'),
    line(SKIN, 3, 'M36 9l7-1'),
    torso(orange),
    paired(shape(SKIN, oval(32, -18, 11, 14)), line('#e08c6a', 2.4, 'M31-25q8 2 4 13')),
    paired(line('#ffe9a8', 2.6, 'M48-28q5 10 0 20M55-32q7 14 0 28')),
    head(orange),
    paired(line(orange, 2.6, oval(10, -16, 8.6, 9))),
    eye(-10, 1.35),
    eye(10, 1.35),
    shape('#b5312f', oval(1, -2.5, 2.4)),
  ),
  yellow: drawing(
    legs(yellow, STEEL),
    limb(STEEL, 7.5, 'M-17 6l-10 8 7 6'),
    torso(yellow, STEEL),
    shape(yellow, oval(-19, 4, 9, 7)),
    head(yellow, STEEL),
    shape(yellow, 'M-24-22Q0-34 24-22L22-30Q0-41-22-30z'),
    patch(INK, oval(-13, -29, 1.3) + oval(0, -31.5, 1.3) + oval(13, -29, 1.3)),
    EYES,
    line(INK, 2.2, 'M-4-4h10'),
    shape(yellow, oval(27, 16, 17, 19)),
    shape('#e9a713', oval(27, 16, 10, 12)),
    shape(STEEL, oval(27, 16, 4)),
    patch(WHITE, sparkle(38, 2, 10) + sparkle(-20, -8, 5)),
  ),
  green: drawing(
    legs(green),
    HAND_ON_HIP,
    limb(SKIN, 6.5, 'M16 7l12 8 9-3'),
    torso(green),
    head(green),
    EYES,
    STERN_BROWS,
    GRIN,
    shape(
      '#ff5a1f',
      'M39 9C24 8 23-8 31-17Q32-11 35-10C33-22 39-30 46-35C44-24 51-21 52-14Q55-16 55-20C62-6 55 9 39 9z',
    ),
    patch('#ffc933', 'M40 6C31 5 31-3 35-7Q38-3 40-5Q39-13 44-18C45-10 52-7 50-1Q48 6 40 6z'),
    patch('#fff6cf', oval(41, 1, 4, 4.5)),
  ),
  cyan: drawing(
    shape(WATER, 'M-30 44C-56 34-56-4-36-8C-24-9-21 4-30 7C-37 4-40 14-30 24L0 40z'),
    line(WHITE, 3, 'M-46 8Q-44-5-34-4q7 1 5 7'),
    legs(cyan),
    limb(SKIN, 6.5, 'M-16 6l-9 10M16 7l12 3 8-7'),
    torso(cyan),
    head(cyan),
    EYES,
    GRIN,
    shape(WATER, 'M-36 41q7-9 14-2q7-7 14 0q7-7 14 0q7-7 14 0q8-7 16 1q-4 8-36 8t-36-7z'),
    line(WHITE, 2, 'M-18 42q4-3 8 0M10 42q4-3 8 0'),
    shape(WATER, 'M40-32C44-22 51-18 51-11A11 10 0 0 1 29-11C29-18 36-22 40-32z'),
    patch(WHITE, oval(36, -12, 2.2, 4)),
  ),
  blue: drawing(
    patch('#9cc0ff80', 'M-17 20h34C18 38 2 48-28 44C-14 40-14 32-17 20z'),
    line('#e2edff', 2.2, 'M17 29l-2 5M11 39l-5 3M0 44l-6 1M-13 45h-6M-17 37l2-4'),
    line('#9cc0ff90', 8, 'M-16 6l-14 9'),
    torso(blue),
    head(blue),
    eye(10),
    line(INK, 2.6, 'M-14-15q5-5 10 0'),
    SMILE,
    limb(SKIN, 6.5, 'M17 7l4 9-11-7'),
    limb(SKIN, 2.6, 'M9 7l-1-9'),
    patch('#d6e6ff', sparkle(-38, -2, 8) + sparkle(34, 28, 7) + sparkle(38, -30, 6)),
  ),
  purple: drawing(
    legs(purple),
    HAND_ON_HIP,
    torso(purple),
    head(purple),
    EYES,
    SMILE,
    gourd(purple, 36, 36, 54),
    line(yellow, 3.4, 'M27 2q9 4 18 0M44 3l7 9'),
    patch(yellow, sparkle(37, 19, 9)),
    limb(SKIN, 6.5, 'M15 8l7 13'),
    line('#f0d4ff', 2.6, 'M38-24c-10-8 0-20 9-15c6 4 0 11-4 7'),
    patch(WHITE, sparkle(54, -22, 6)),
  ),
  grandfather: drawing(
    line('#69c24a', 5, 'M-30-2l-7-13M-26-2l-1-13'),
    shape('#b9853f', 'M-39-2h24v28h-19z'),
    line('#7c5423', 1.6, 'M-37 7h20M-36 16h20M-28-1v26'),
    paired(shape('#54402e', 'M4 36h11q7 2 7 9H4z')),
    shape(ROBE, 'M-15 0h30l7 38q-22 4-44 0z'),
    shape('#c8532f', 'M-19 22h38l1 6h-40z'),
    limb('#8a5a2b', 4, 'M35 45V-22q0-13 10-11q5 2 3 8'),
    gourd('#f2b134', 48, -1, 19),
    limb(ROBE, 9, 'M15 8l15 6M-16 8l-6 12'),
    shape(SKIN, oval(35, 13, 5.5)),
    shape(SKIN, oval(0, -16, 22, 20)),
    shape(WHITE, 'M-21-13Q-12-4 0-8Q12-4 21-13C23 6 10 16 2 27C-8 16-23 6-21-13z'),
    paired(
      line(INK, 2.2, 'M5-16q4-4 8 0'),
      limb(WHITE, 3, 'M6-24q9-3 15 6'),
      line('#aab3c0', 1.8, 'M1-7q5 8 13 5'),
    ),
    shape('#ffb596', oval(1, -11, 4.4, 3.6)),
    shape(STRAW, 'M-37-28Q-14-38 0-56Q14-38 37-28Q0-22-37-28z'),
    line('#b48a35', 1.5, 'M0-52l-14 24M0-52v25M0-52l14 24'),
  ),
  snake: drawing(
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
  ),
  scorpion: drawing(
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
  ),
  toad: drawing(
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
  ),
  bat: drawing(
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
  ),
};
