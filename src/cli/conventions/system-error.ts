import { InputError } from '#shared/input-error.ts';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

/** The code of an error from the operating system, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const fromSystem = error instanceof Error && 'syscall' in error && 'code' in error;
  return fromSystem ? String(error.code) : undefined;
}

export function causeOf(code: string): string {
  return CAUSES[code] ?? `the system reports ${code}`;
}

/** Turns an error from the operating system into the user's: "cannot `attempt`: the cause". */
export function asInputError(error: unknown, attempt: string): unknown {
  const code = systemCode(error);
  if (code === undefined) return error;
  return new InputError(`cannot ${attempt}: ${causeOf(code)}`);
}

/** The result, or undefined if the operating system refuses. Any other error is thrown on. */
export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

/** The result, or an `InputError` that says why it "cannot `what`". */
export function attempt<Value>(what: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw asInputError(error, what);
  }
}
