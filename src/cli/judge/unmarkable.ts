import type { Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';

/** These are printed in JSON, so they never change. Only `marked` comes with a score. */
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

/** Why a submission gets no score. `reason` is a whole sentence, and `words` are a compiler's. */
export class Unmarkable extends Error {
  readonly status: Status;
  readonly reason: Message;
  readonly words: string;

  constructor(status: Status, reason: Message, words = '') {
    super(sayMessage(reason));
    this.status = status;
    this.reason = reason;
    this.words = words;
  }
}
