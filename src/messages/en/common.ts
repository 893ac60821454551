import type { Phrase } from '../phrase.ts';

/** Words that several areas share. */
export const common = {
  /** A user's own words, such as a file's name, where a message is wanted. */
  'common.verbatim': (text: string) => text,
  'common.in': (place: string, cause: Phrase) => `${place}: ${cause}`,
  'common.sentences': (sentences: Phrase[]) => sentences.join(' '),
  'common.cancel': 'Cancel',
  'common.close': 'Close',
  'colour.red': 'red',
  'colour.green': 'green',
  'colour.blue': 'blue',
  'colour.yellow': 'yellow',
};
