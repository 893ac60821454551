/**
 * Which file a path leads to, whatever it is called. So no command writes to a file that it reads:
 * each input and output is declared here as it is opened or checked, in any order.
 */
import { fstatSync, statSync, type BigIntStats } from 'node:fs';
import { basename, isAbsolute, relative, sep } from 'node:path';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { EXIT_BAD_INPUT, STDERR, STDOUT } from './print.ts';

interface NamedFile {
  name: string;
  file: BigIntStats;
}

const DEVICE_NAME = /^(nul|con|prn|aux|com[1-9]|lpt[1-9]):?$/i;

const inputs: NamedFile[] = [];
const outputs: NamedFile[] = [];

/** What a path leads to, through any links, if it exists. */
export function fileAt(path: string): BigIntStats | undefined {
  // Windows numbers its files with 64 bits, and as doubles two neighbours can come out equal.
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

export function fileBehind(descriptor: number): BigIntStats {
  return fstatSync(descriptor, { bigint: true });
}

export function isSameFile(one: BigIntStats, other: BigIntStats): boolean {
  if (one.ino !== other.ino) return false;
  if (process.platform !== 'win32') return one.dev === other.dev;
  // On Windows, some releases of Node give one disk two numbers, and pipes and devices have none.
  return one.birthtimeNs === other.birthtimeNs && one.isFile() && other.isFile();
}

/** Whether a path is the folder or lies under it, going by their names alone. */
export function isWithin(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** Sorts `test2` before `test10`, whatever the system's locale. */
export function compareNames(one: string, other: string, language = 'en'): number {
  return one.localeCompare(other, language, { numeric: true });
}

/**
 * The path at which Node reaches `NUL`, or another device that Windows has in every folder. By the
 * plain name, Node would make a file that other programs can neither open nor delete.
 */
export function windowsDevice(path: string): string | undefined {
  const name = process.platform === 'win32' ? DEVICE_NAME.exec(basename(path))?.[1] : undefined;
  return name && `\\\\.\\${name}`;
}

export function declareInput(input: NamedFile): void {
  const { name, file } = input;
  // A terminal, a socket or the null device can be both read and written, and loses nothing.
  if (!file.isFile()) return;
  const isEmpty = file.size === 0n;
  // If standard error goes to the file, a message would spoil it, so only the status can tell.
  if (!isEmpty && isSameFile(file, fileBehind(STDERR))) process.exit(EXIT_BAD_INPUT);
  if (isSameFile(file, fileBehind(STDOUT))) {
    throw new InputError(message('output.redirectedToInput', name, isEmpty));
  }
  inputs.push(input);
  for (const output of outputs) refuseIfSame(input, output);
}

export function declareOutput(output: NamedFile): void {
  outputs.push(output);
  for (const input of inputs) refuseIfSame(input, output);
}

function refuseIfSame(input: NamedFile, output: NamedFile): void {
  if (!isSameFile(input.file, output.file)) return;
  throw new InputError(message('output.isInput', output.name, input.name));
}
