// TRANSITION
import { sayMessage } from '#messages/say.ts';
import { reasonOf } from '#ui/kit/browser.ts';

export function describeError(error: unknown): string {
  return sayMessage(reasonOf(error));
}
