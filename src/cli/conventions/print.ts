/**
 * Standard output and standard error, written synchronously: text appears during synchronous
 * work, a slow reader holds the writer back, and nothing is lost at exit.
 */
import { fstatSync, writeSync } from 'node:fs';
import { message, type Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { sleep } from './sleep.ts';
import { asInputError, systemCode, unlessRefused } from './system-error.ts';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const FULL_PIPE_WAIT_MS = 0.2;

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
    if (isClosedPipe(error)) process.exit();
    throw asInputError(error, 'write to standard output');
  }
}

/** For a line of progress. If its reader has gone, the work goes on. */
export function printAside(text: string): void {
  showStatus('');
  unlessRefused(() => write(STDOUT, text));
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
  printError(`rgby: ${sayMessage(note)}\n`);
}

export function printWarning(warning: Message): void {
  printNote(message('command.warning', warning));
}

/** Replaces the progress line. Only for a terminal. */
export function showStatus(line: string): void {
  if (line === status) return;
  status = line;
  const columns = process.stderr.columns || 80;
  errorTerminal().write(`\r\x1b[K${line.slice(0, columns - 1)}`);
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

function isClosedPipe(error: unknown): boolean {
  return ['EPIPE', 'ECONNRESET', 'EOF'].includes(systemCode(error) ?? '');
}
