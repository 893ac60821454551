import { message, type Message } from '#messages/message.ts';
import { InputError } from './input-error.ts';

/** Errors lose their fields between threads, so anything that can be refused returns one of these. */
export type Result<Value = undefined> = { ok: true; value: Value } | { ok: false; reason: Message };

export const OK: Result = { ok: true, value: undefined };

/** Turns a refusal back into an `InputError`. */
export function valueOf<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new InputError(result.reason);
  return result.value;
}

/** Turns an `InputError` into a refusal. */
export function asResult<Value>(action: () => Value): Result<Value> {
  try {
    return { ok: true, value: action() };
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
