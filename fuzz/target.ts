/** What the fuzzer asks of a reader, and how it judges one case. */
import { InputError } from '#shared/input-error.ts';
import { Random } from '#shared/random.ts';

/** A reader under test. */
export interface Target {
  /** Mostly a valid input, a little spoilt. It must depend on `random` alone. */
  makeInput(random: Random): Uint8Array;
  /** Returns, or throws an `InputError`. Anything else that it throws is a fault. */
  read(input: Uint8Array): void;
}

/** Any case can be made again from its seed and its number, even after it hung its thread. */
export function inputFor(target: Target, seed: number, index: number): Uint8Array {
  return target.makeInput(Random.fromSeed(seed, index));
}

/** Inputs are small, so no reader has a reason to take this much for one. */
export const MAX_CASE_BYTES = 2 ** 26;
const MAX_MESSAGE_CHARACTERS = 1000;

/** Reads one input. Throws unless it was accepted, or refused clearly, within the memory cap. */
export function verdictOn(target: Target, input: Uint8Array): 'accepted' | 'refused' {
  const bytesBefore = process.memoryUsage().arrayBuffers;
  let verdict: 'accepted' | 'refused' = 'accepted';
  try {
    target.read(input);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!isClear(error.message)) throw new Error(`Unclear: ${JSON.stringify(error.message)}`);
    verdict = 'refused';
  }
  const bytes = process.memoryUsage().arrayBuffers - bytesBefore;
  if (bytes > MAX_CASE_BYTES) throw new Error(`It allocated ${bytes} bytes`);
  return verdict;
}

/** A message is one readable line, with no escape that a terminal would obey. */
function isClear(message: string): boolean {
  return message !== '' && message.length <= MAX_MESSAGE_CHARACTERS && !/\p{Cc}/u.test(message);
}
