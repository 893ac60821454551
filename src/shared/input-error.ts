import type { Code, Message } from '#messages/message.ts';
import { isMessage, sayMessage } from '#messages/say.ts';

/** These only add a place to another message, whose code says more. */
const PLACES: Code[] = ['common.in', 'rows.at'];

/**
 * A user's mistake, such as a file that cannot be read. The message names the place and the cause:
 * an alert on the page, exit status 2 on the command line.
 */
export class InputError extends Error {
  override name = 'InputError';
  /** Which mistake it is, such as `world.noSuchCell`. It stays the same when the wording changes. */
  readonly code: string;
  /** @internal */
  readonly reason: Message;

  /** @internal */
  constructor(reason: Message, options?: ErrorOptions) {
    super(sayMessage(reason), options);
    this.code = causeIn(reason).code;
    this.reason = reason;
  }
}

function causeIn(reason: Message): Message {
  const cause = PLACES.includes(reason.code) ? reason.values.find(isMessage) : undefined;
  return cause ? causeIn(cause) : reason;
}
