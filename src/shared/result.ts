import type { Message } from '#messages/message.ts';
import { InputError } from './input-error.ts';

/** Errors lose their fields between threads, so anything that can be refused returns one of these. */
export type Result<Value = undefined> = { ok: true; value: Value } | { ok: false; reason: Message };

export const OK: Result = { ok: true, value: undefined };

/** Turns a refusal back into an `InputError`. */
export function valueOf<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new InputError(result.reason);
  return result.value;
}
