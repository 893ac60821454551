/**
 * No command writes to a file that it reads. Each file is declared here as it is opened or checked,
 * in any order, and is known by what it is and not by its name.
 */
import type { BigIntStats } from 'node:fs';
import { InputError } from '#shared/input-error.ts';
import { EXIT_BAD_INPUT } from './exit-status.ts';
import { fileBehind, isSameFile } from './file-identity.ts';
import { STDERR, STDOUT } from './print.ts';

interface NamedFile {
  name: string;
  file: BigIntStats;
}

const inputs: NamedFile[] = [];
const outputs: NamedFile[] = [];

export function declareInput(input: NamedFile): void {
  // A terminal, a socket or the null device is read and written at once, and loses nothing.
  if (!input.file.isFile()) return;
  refuseRedirection(input);
  inputs.push(input);
  for (const output of outputs) refuseIfSame(input, output);
}

export function declareOutput(output: NamedFile): void {
  outputs.push(output);
  for (const input of inputs) refuseIfSame(input, output);
}

function refuseIfSame(input: NamedFile, output: NamedFile): void {
  if (!isSameFile(input.file, output.file)) return;
  throw new InputError(
    `cannot write ${output.name}: it is the file that is being read (${input.name}). ` +
      'Choose another file for the results',
  );
}

function refuseRedirection({ name, file }: NamedFile): void {
  const isEmpty = file.size === 0n;
  // Even the refusal would be written into the file, so only the status can tell.
  if (!isEmpty && isSameFile(file, fileBehind(STDERR))) process.exit(EXIT_BAD_INPUT);
  if (!isSameFile(file, fileBehind(STDOUT))) return;
  throw new InputError(
    `standard output goes to the file that is being read (${name})` +
      (isEmpty ? ', which is empty: > empties a file before the command starts. ' : '. ') +
      'Choose another file for the results',
  );
}
