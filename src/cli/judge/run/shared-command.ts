/** A command that is run in private copies, and the files outside them that it names. */
import { statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { isWithin } from '../../conventions/file-identity.ts';
import { unlessRefused } from '../../conventions/system-error.ts';
import { notStarted } from './run-program.ts';
import { findProgram, type Toolchain } from './toolchain.ts';

export interface SharedCommand {
  /** With each path that leads out of the copy made absolute. */
  command: string[];
  /** Those paths. */
  shared: string[];
  /** With the command's own program, unless that is among the files. */
  toolchain: Toolchain;
}

/** A path may be a whole word, an option's value, or part of a class path. */
const PARTS = new RegExp(`[^=${delimiter}]+`, 'g');

/** It would run in `folder`, were that not copied. A path that holds one of `hidden` is never shared. */
export function shareCommand(
  words: string[],
  toolchain: Toolchain,
  { folder, hidden, isCopied }: { folder: string; hidden: string[]; isCopied: boolean },
): SharedCommand {
  const shared = new Set<string>();
  const share = (part: string): string => {
    if (isCopied && !isAbsolute(part) && !/^\.\.[\\/]/.test(part)) return part;
    const absolute = resolve(folder, part);
    const path = absolute.replace(/[\\/]\*$/, '');
    const entry = unlessRefused(() => statSync(path));
    const isPrivate =
      /^\/(dev|proc|sys)\b/.test(path) ||
      [homedir(), tmpdir(), ...hidden].some((each) => isWithin(each, path));
    if (isPrivate || !(entry?.isFile() || entry?.isDirectory())) return part;
    shared.add(path);
    return absolute;
  };
  // A program's bare name is looked up in PATH, and not in the folder.
  const isPath = (word: string): boolean => /[\\/]/.test(word);
  const command = words.map((word, at) =>
    at > 0 || isPath(word) ? word.replace(PARTS, share) : word,
  );

  const [name] = command;
  if (command.length === 0 || (isPath(name) && !isAbsolute(name)))
    return { command, shared: [...shared], toolchain };
  const program = toolchain[name] ?? findProgram(name);
  if (!program) throw notStarted(words[0], shared.has(name) ? 'EACCES' : 'ENOENT');
  return { command, shared: [...shared], toolchain: { ...toolchain, [name]: resolve(program) } };
}
