/** The command line: help, errors and reports. */
import type { Phrase } from '../phrase.ts';
import { plural } from './grammar.ts';

const SYSTEM_CAUSES: Partial<Record<string, string>> = {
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

const CAVEATS = {
  mayRepeat: ', unless the world freezes or repeats itself first',
  maySettle: ', unless the world settles first',
  atMost: ' at the most',
};

const CHOOSE_ANOTHER = 'Choose another file for the results';

export const command = {
  'command.warning': (warning: Phrase) => `warning: ${warning}`,

  'help.examples': (count: number) => `${plural(count, 'Example')}:`,

  // The options that several commands share
  'option.threads': 'use N threads (default: as many as help)',
  'option.seed': 'the same seed gives the same result',
  'option.rule': "the colour rule's four numbers, as in a link",
  'option.tolerance': 'how far x and y may be off: relative with %, or absolute',
  'option.json': 'print the result as JSON',
  'option.out': 'write to FILE, whole or not at all',
  'option.expectedWhole': (min: number, max: number) =>
    `Expected a whole number from ${min} to ${max}.`,
  'option.expectedNumber': (min: number, max: number) => `Expected a number from ${min} to ${max}.`,

  // What the operating system refuses
  'system.cause': (code: string) => SYSTEM_CAUSES[code] ?? `the system reports ${code}`,
  'system.seemsOpen': 'another program seems to have it open',
  'cannot.read': (path: string, cause: Phrase) => `cannot read ${path}: ${cause}`,
  'cannot.write': (file: string, cause: Phrase) => `cannot write ${file}: ${cause}`,
  'cannot.writeTo': (folder: string, cause: Phrase) => `cannot write to ${folder}: ${cause}`,
  'cannot.remove': (file: string, cause: Phrase) => `cannot remove ${file}: ${cause}`,
  'cannot.copy': (path: string, cause: Phrase) => `cannot copy ${path}: ${cause}`,
  'cannot.inspect': (file: string, cause: Phrase) => `cannot check what ${file} holds: ${cause}`,
  'cannot.makeFolderFor': (file: string, cause: Phrase) =>
    `cannot make the folder for ${file}: ${cause}`,
  'cannot.print': (cause: Phrase) => `cannot write to standard output: ${cause}`,

  'output.unnamedFile': 'the name of the file to write is empty',
  'output.unnamedFolder': 'the name of the folder to write to is empty',
  'output.isFolder': (path: string) => `cannot write ${path}: it is a folder`,
  'output.isNoFolder': (path: string) => `cannot write to ${path}: it is not a folder`,
  'output.isInput': (output: string, input: string) =>
    `cannot write ${output}: it is the file that is being read (${input}). ${CHOOSE_ANOTHER}`,
  'output.redirectedToInput': (input: string, isEmpty: boolean) =>
    `standard output goes to the file that is being read (${input})` +
    `${isEmpty ? ', which is empty: > empties a file before the command starts' : ''}. ${CHOOSE_ANOTHER}`,
  'output.notReplaced': (file: string, cause: Phrase, kept: string) =>
    `cannot replace ${file}: ${cause}. The results are in ${kept}`,

  'progress.writing': 'Writing',
  'progress.megabytes': (count: number) => `${count} MB`,
  'progress.timeLeft': (bar: string, time: Phrase) => `${bar}, about ${time} left`,
  'progress.longRun': (time: Phrase, caveat: keyof typeof CAVEATS | undefined) =>
    `this is a long run: at this rate, about ${time} more${caveat ? CAVEATS[caveat] : ''}`,
  'progress.days': (count: number) => `${count} days`,
  'progress.hours': (count: number) => `${count} hours`,
  'progress.minutes': (count: number) => `${count} minutes`,
  'progress.seconds': (count: number) => `${count} s`,

  'explain.pose': (colour: Phrase, x: number, y: number) => `${colour} at (${x}, ${y})`,
};
