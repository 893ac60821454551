import type { Phrase } from '../phrase.ts';

/** The page around a world: its bars, dialogs, autosave and embed. */
export const shell = {
  'world.cells': 'Cell Life',
  'world.battle': 'Calabash Battle',
  'world.snake': 'Snake',

  'page.bug': (detail: string) => `Something went wrong: ${detail}`,
  'page.notFetched': (name: Phrase) =>
    `${name} could not be fetched. Check the connection, and reload the page if it fails again.`,

  'field.outOfRange': (label: string, range: { isWhole: boolean; min?: number; max?: number }) => {
    const lower = range.min === undefined ? '' : ` from ${range.min}`;
    const upper = range.max === undefined ? '' : ` up to ${range.max}`;
    return `${label} must be ${range.isWhole ? 'a whole number' : 'a number'}${lower}${upper}.`;
  },
  'field.cannotBe': (label: string, quoted: string, advice: Phrase) =>
    `${label} cannot be ${quoted}. ${advice}`,

  'time.play': 'Play',
  'time.pause': 'Pause',
};
