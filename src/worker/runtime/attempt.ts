import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { Result } from '#shared/result.ts';

export function attempt<Value>(work: () => Value): Result<Value> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    return asRefusal(error);
  }
}

/** A user's mistake and a lack of memory are refusals. Anything else is a bug, and is thrown. */
export function asRefusal(error: unknown): Result<never> {
  if (error instanceof InputError) return { ok: false, reason: error.reason };
  if (error instanceof RangeError && /alloc|memory/i.test(error.message)) {
    return { ok: false, reason: message('memory.tooLittle') };
  }
  throw error;
}
