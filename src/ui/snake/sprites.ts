/** Pixel art, one square of the board each. A letter picks a colour, and a dot is clear. */
export type Sprite = readonly string[];

export const APPLE: Sprite = [
  '......gg..',
  '.....gg...',
  '..rr.grr..',
  '.rrrrrrrr.',
  '.rwwrrrrr.',
  '.rwrrrrrr.',
  '.rrrrrrrr.',
  '.rrrrrrrr.',
  '..rrrrrr..',
  '...r..r...',
];

export const BURST: Sprite = [
  'y...yy...y',
  '.yy.yy.yy.',
  '.yyyrryyy.',
  '..yrrrry..',
  'yyrrwwrryy',
  'yyrrwwrryy',
  '..yrrrry..',
  '.yyyrryyy.',
  '.yy.yy.yy.',
  'y...yy...y',
];

/** Heads look to the right. */
export const HEAD: Sprite = [
  '.ggggggg..',
  'gggwwwwgg.',
  'gggwwkkggg',
  'gggwwkkggg',
  'gggggggggg',
  'gggggggggg',
  'gggwwkkggg',
  'gggwwkkggg',
  'gggwwwwgg.',
  '.ggggggg..',
];

export const DAZED_HEAD: Sprite = [
  '.ggggggg..',
  'gggkgkggg.',
  'ggggkggggg',
  'gggkgkgggg',
  'gggggggggg',
  'gggggggggg',
  'gggkgkgggg',
  'ggggkggggg',
  'gggkgkggg.',
  '.ggggggg..',
];
