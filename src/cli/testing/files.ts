import * as fs from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const IS_WINDOWS = process.platform === 'win32';

/** The text of every file in a folder, by name. */
export function contentsOf(folder) {
  const entry = (name) => [name, fs.readFileSync(join(folder, name), 'utf8')];
  return Object.fromEntries(fs.readdirSync(folder).map(entry));
}

/** A descriptor that stays open until the current test ends, as a shell's `<` or `>>` would give. */
export function openForTest(path, flags) {
  const descriptor = fs.openSync(path, flags);
  onTestFinished(() => fs.closeSync(descriptor));
  return descriptor;
}

export function symlinkOrSkip(target, path, skip) {
  try {
    fs.symlinkSync(target, path);
  } catch (error) {
    if (!IS_WINDOWS) throw error;
  }
  const isMade = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  skip(IS_WINDOWS && !isMade, 'Windows makes symbolic links only in Developer Mode');
}
