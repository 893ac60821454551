/** Calling the operating system: its errors as a user is told them, and waiting for it. */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';

/** Each has an entry in the catalogue, such as `cannot.read`. */
type Action = 'read' | 'write' | 'writeTo' | 'remove' | 'copy' | 'inspect' | 'makeFolderFor';

/** The code of an error from the operating system, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const fromSystem = error instanceof Error && 'syscall' in error && 'code' in error;
  return fromSystem ? String(error.code) : undefined;
}

/** The cause of an error from the operating system. Any other error is thrown on. */
export function systemCause(error: unknown): Message {
  const code = systemCode(error);
  if (code === undefined) throw error;
  return message('system.cause', code);
}

/** Turns an error from the operating system into one for the user. Any other is thrown on. */
export function cannot(action: Action, path: string, error: unknown): InputError {
  return new InputError(message(`cannot.${action}`, path, systemCause(error)));
}

/** What `call` returns, or an `InputError` that says why the operating system refused. */
export function tryTo<Value>(action: Action, path: string, call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    throw cannot(action, path, error);
  }
}

/** What `call` returns, or undefined if the operating system refuses. */
export function unlessRefused<Value>(call: () => Value): Value | undefined {
  try {
    return call();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Blocks this thread. With no signal handler installed, Ctrl-C still ends the process at once. */
export function sleep(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}
