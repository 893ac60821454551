import { LANGUAGES } from '#messages/languages.ts';
import { say } from '#messages/say.ts';
import { version } from '../../package.json';
import { LANGUAGE_FLAGS } from './conventions/language.ts';
import { createCommand, type RgbyCommand } from './usage.ts';

/** Each module gives its command a description, arguments, examples and an action. */
const COMMANDS: Record<string, () => Promise<{ define: (command: RgbyCommand) => void }>> = {
  // The order here is the order in the help.
  run: () => import('./commands/run.ts'),
  compare: () => import('./commands/compare.ts'),
  judge: () => import('./commands/judge.ts'),
  grade: () => import('./commands/grade.ts'),
  tests: () => import('./commands/tests.ts'),
  explain: () => import('./commands/explain.ts'),
  stats: () => import('./commands/stats.ts'),
  generate: () => import('./commands/generate.ts'),
  bench: () => import('./commands/bench.ts'),
  serve: () => import('./commands/serve.ts'),
  export: () => import('./commands/export.ts'),
  replay: () => import('./commands/replay.ts'),
  battle: () => import('./commands/battle.ts'),
  snake: () => import('./commands/snake.ts'),
};

export const COMMAND_NAMES = Object.keys(COMMANDS);

/** The `rgby` program, with the named commands. */
export async function createProgram(names: string[]): Promise<RgbyCommand> {
  const program = createCommand('rgby')
    .description(say('help.about'))
    .version(version, '-V, --version', say('help.version'))
    .helpCommand('help [command]', say('help.help'))
    .examples('rgby run scene.txt', 'rgby serve', 'rgby compare --help');
  for (const name of names) {
    const { define } = await COMMANDS[name]();
    define(program.command(name).showHelpAfterError(say('usage.tryHelp', name)));
  }
  // Only for the help: `takeLanguage` has read this option, and taken it off the command line.
  for (const command of [program, ...program.commands]) {
    command.option(LANGUAGE_FLAGS, say('locale.option', LANGUAGES));
  }
  return program;
}
