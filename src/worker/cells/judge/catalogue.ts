// TRANSITION
import { sayMessage } from '#messages/say.ts';
import { message } from '#messages/message.ts';
import { MISTAKES as ALL } from './mistakes.ts';

export const MISTAKES = ALL.map(({ id, topic }) => ({
  id: String(id),
  topic,
  get does(): string {
    return sayMessage(message(`mistake.${id}.does`));
  },
}));
