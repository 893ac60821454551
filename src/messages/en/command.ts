import type { Phrase } from '../phrase.ts';

/** The command line: help, errors and reports. */
export const command = {
  'command.warning': (warning: Phrase) => `warning: ${warning}`,
};
