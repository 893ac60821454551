import { sayMessage } from '#messages/say.ts';
import { reasonOf } from '#ui/kit/browser.ts';
import { InputError } from '#shared/input-error.ts';
import type { Messages } from '#ui/chrome/messages.ts';

// TRANSITION
export function describeError(error: unknown): string {
  return sayMessage(reasonOf(error));
}

/** Nothing fails silently. A user's mistake is only an alert; a fault also reaches the console. */
export function reportUncaughtErrors(messages: Messages): void {
  function report(event: Event, error: unknown): void {
    if (error instanceof InputError) event.preventDefault();
    const message = describeError(error);
    messages.alert(message);
    // An error about a field is over once the field is being corrected.
    if (error instanceof InputError && error.cause instanceof HTMLInputElement) {
      error.cause.addEventListener('input', () => messages.withdraw(message), { once: true });
    }
  }
  addEventListener('unhandledrejection', (event) => report(event, event.reason));
  addEventListener('error', (event) => {
    // Browsers also send harmless notes this way, such as of a deferred resize.
    if (event.error) report(event, event.error);
  });
}
