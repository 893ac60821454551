import type { Phrase } from '../phrase.ts';

/** Sessions, links, history and threads, in any world. */
export const runtime = {
  'session.damagedEdit': (file: string, edit: number, cause: Phrase) =>
    `${file} is damaged, in edit ${edit}: ${cause}.`,
  'edit.malformed': (cause: Phrase) => `In that edit, ${cause}.`,
};
