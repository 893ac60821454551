import { COLOUR_LETTERS, COLOUR_NAMES } from '../../scene.ts';

const CHINESE = [
  ['红', '紅'],
  ['绿', '綠'],
  ['蓝', '藍'],
  ['黄', '黃'],
];

const COLOURS = new Map(
  COLOUR_NAMES.flatMap((name, colour) => {
    const chinese = CHINESE[colour].flatMap((word) => [word, `${word}色`]);
    return [name, COLOUR_LETTERS[colour], ...chinese].map((word) => [word, colour] as const);
  }),
);

/** The colour that a letter or a word names, in any case, in English or Chinese. */
export function colourNamed(word: string): number | undefined {
  return COLOURS.get(word.toLowerCase());
}
