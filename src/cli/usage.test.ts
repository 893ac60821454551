import { expect, test } from 'vitest';
import { english } from '#messages/en/catalogue.ts';
import { useCatalogue } from '#messages/say.ts';
import { COMMAND_NAMES, createProgram } from './program.ts';

/** What the program prints for a command line that it does not run. */
async function printed(line, catalogue = english) {
  useCatalogue(catalogue);
  const program = await createProgram(COMMAND_NAMES);
  let text = '';
  const write = (part) => (text += part);
  for (const command of [program, ...program.commands]) {
    command.configureOutput({ writeOut: write, writeErr: write });
  }
  await expect(program.parseAsync(line.split(' '), { from: 'user' })).rejects.toThrow();
  return text;
}

/** A language in which each message is only its code. */
const CODES = Object.fromEntries(Object.keys(english).map((code) => [code, code]));

test.each([
  ['rnu', "unknown command 'rnu'\n(Did you mean run?)"],
  ['run --thread 2', "unknown option '--thread'\n(Did you mean --threads?)"],
  ['run a b', "too many arguments for 'run'. Expected 1 argument but got 2."],
  ['compare a', "missing required argument 'EXPECTED'"],
  ['explain a', "required option '--cell <ID>' not specified"],
  ['run --out', "option '--out <FILE>' argument missing"],
  ['run --index x', "option '--index <KIND>' argument 'x' is invalid. Allowed choices are kd,"],
  [
    'battle --shard 1/2 --stop-at 3',
    "option '--stop-at <WINS>' cannot be used with option '--shard",
  ],
])('the mistake in "rgby %s" is told in the words of the catalogue', async (line, words) => {
  expect(await printed(line)).toContain(`rgby: ${words}`);
  expect(await printed(line, CODES)).toMatch(/^rgby: usage\.\w+\n(usage\.tryHelp\n)?$/);
});

test("the help has none of Commander's own words", async () => {
  const help = (await printed('--help', CODES)) + (await printed('run --help', CODES));
  expect(help).toContain('help.withDefault');
  expect(help).not.toMatch(/Usage:|Arguments:|Options:|Commands:|default:|display help|output the/);
});
