import { codeOf, type Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';

/**
 * A user's mistake, such as a file that cannot be read. The message names the place and the cause:
 * an alert on the page, exit status 2 on the command line.
 */
export class InputError extends Error {
  override name = 'InputError';
  /** Which mistake it is, such as `scene.empty`. It stays the same when the wording changes. */
  readonly code: string;
  /** @internal */
  readonly reason: Message;

  /** @internal */
  constructor(reason: Message, options?: ErrorOptions) {
    super(sayMessage(reason), options);
    this.code = codeOf(reason) ?? '';
    this.reason = reason;
  }
}
