/** These are printed in JSON, so they are kept for good. Only `marked` comes with a score. */
export const STATUSES = [
  'marked',
  'no-program',
  'build-failed',
  'no-compiler',
  'bad-archive',
  'too-large',
  'unreadable',
  'judge-failed',
] as const;

export type Status = (typeof STATUSES)[number];

/** Why a submission gets no score. The message is a sentence, and `words` are a compiler's. */
export class Unmarkable extends Error {
  readonly status: Status;
  readonly words: string;

  constructor(status: Status, message: string, words = '') {
    super(message);
    this.status = status;
    this.words = words;
  }
}
