/**
 * What a command gives back: standard output, standard error and an exit status. Text is written
 * synchronously, so it appears during a run, a slow reader holds it back, and none is lost at exit.
 */
import { fstatSync, writeSync } from 'node:fs';
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { sleep, systemCause, systemCode, unlessRefused } from './system.ts';
import { clipped } from './text-width.ts';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** A comparison or a replay differs, or a judged program fails. Assign it to `process.exitCode`. */
export const EXIT_DIFFERS = 1;
/** Bad input or usage. A command throws an `InputError` to end this way. */
export const EXIT_BAD_INPUT = 2;

const FULL_PIPE_WAIT_MS = 0.2;
const CLOSED_PIPE_CODES = ['EPIPE', 'ECONNRESET', 'EOF'];

/** The progress line that the terminal shows now. Any other text there takes its place. */
let status = '';

export function isTerminal(descriptor: typeof STDIN | typeof STDOUT | typeof STDERR): boolean {
  // Node builds its streams on first use, which takes milliseconds, so rule out pipes first.
  if (!fstatSync(descriptor).isCharacterDevice()) return false;
  if (descriptor === STDIN) return process.stdin.isTTY;
  return descriptor === STDOUT ? process.stdout.isTTY : process.stderr.isTTY;
}

/** Writes results to standard output. If its reader has gone, the process ends quietly. */
export function print(text: string): void {
  if (isTerminal(STDOUT)) showStatus('');
  try {
    write(STDOUT, text);
  } catch (error) {
    showStatus('');
    if (CLOSED_PIPE_CODES.includes(systemCode(error) ?? '')) process.exit();
    throw new InputError(message('cannot.print', systemCause(error)));
  }
}

/** Writes each message as a line of results. */
export function printLines(...lines: Message[]): void {
  print(lines.map((line) => `${sayMessage(line)}\n`).join(''));
}

/** A line of progress on standard output. If its reader has gone, the command goes on. */
export function printAside(line: Message): void {
  showStatus('');
  unlessRefused(() => write(STDOUT, `${sayMessage(line)}\n`));
}

export function printJson(value: object): void {
  print(jsonText(value));
}

export function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Standard error may be full or closed. That costs the message, and never the results. */
export function printError(text: string): void {
  showStatus('');
  unlessRefused(() => write(STDERR, text));
}

/** Writes one line to standard error, under the program's name. */
export function printNote(note: Message): void {
  printError(`${say('command.note', note)}\n`);
}

export function printWarning(warning: Message): void {
  printNote(message('command.warning', warning));
}

/** Replaces the progress line. Only for a terminal. */
export function showStatus(line: string): void {
  if (line === status) return;
  status = line;
  const columns = process.stderr.columns || 80;
  errorTerminal().write(`\r\x1b[K${clipped(line, columns - 1)}`);
}

function write(descriptor: typeof STDOUT | typeof STDERR, text: string): void {
  if (isTerminal(descriptor)) {
    // Only Node's streams know how to give Unicode to a Windows console.
    (descriptor === STDOUT ? process.stdout : errorTerminal()).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (systemCode(error) !== 'EAGAIN') throw error;
      sleep(FULL_PIPE_WAIT_MS);
    }
  }
}

/** A terminal can be closed during a run, and an error that nobody listens for ends the process. */
function errorTerminal(): NodeJS.WriteStream {
  return process.stderr.off('error', ignore).on('error', ignore);
}

function ignore(): void {}
