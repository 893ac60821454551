#!/usr/bin/env node
/** The `rgby` command: arguments in, text out, and an exit status. */
import { CommanderError } from 'commander';
import { InputError } from '#shared/input-error.ts';
import { takeLanguage } from './conventions/language.ts';
import { EXIT_BAD_INPUT, printNote } from './conventions/print.ts';
import { COMMAND_NAMES, createProgram } from './program.ts';

async function main(line: string[]): Promise<void> {
  const words = await takeLanguage(line);
  // Start-up is a large part of a short run, so a command never loads another's code.
  const named = COMMAND_NAMES.filter((name) => name === words[0]);
  if (named.length === 0) {
    const { runOlderSpelling } = await import('./older-spelling.ts');
    if (await runOlderSpelling(words)) return;
  }
  const program = await createProgram(named.length > 0 ? named : COMMAND_NAMES);
  if (words.length === 0) program.outputHelp();
  else await program.parseAsync(words, { from: 'user' });
}

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_BAD_INPUT);
  if (!(error instanceof InputError)) throw error;
  printNote(error.reason);
  process.exit(EXIT_BAD_INPUT);
});
