/** A comparison or a replay differs, or a judged program fails. Commands assign this to `process.exitCode`. */
export const EXIT_DIFFERS = 1;

/** Bad input or usage. Commands throw an `InputError` to end this way. */
export const EXIT_BAD_INPUT = 2;
