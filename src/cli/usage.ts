/** Commander, with its headings and its errors taken from the catalogue. */
import {
  Command,
  InvalidArgumentError,
  type Argument,
  type ErrorOptions,
  type Option,
} from 'commander';
import type { Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { print, printError } from './conventions/print.ts';
import { widthOf } from './conventions/text-width.ts';

/** By Commander's own heading, without its colon. */
const HEADINGS: Record<string, Label> = {
  Usage: 'help.usage',
  Arguments: 'help.arguments',
  Options: 'help.options',
  Commands: 'help.commands',
};

/** Before a space, or beside a Chinese character, but never between a mark and what it clings to. */
const LINE_BREAK =
  /(?<=\S)(?=\s)|(?<![\s（“])(?:(?<=[、-鿿！-？])|(?=[一-鿿（]))(?![，。、：；！？）”])/;

/** A command that throws where Commander would exit. Its subcommands inherit all of this. */
export function createCommand(name: string): RgbyCommand {
  return new RgbyCommand(name)
    .exitOverride()
    .configureOutput({
      writeOut: print,
      writeErr: printError,
      outputError: (text, write) => write(`${name}: ${text}`),
    })
    .configureHelp({
      styleTitle: (title) => say(HEADINGS[title.slice(0, -1)]),
      styleUsage: withPlaceholders,
      styleSubcommandTerm: withPlaceholders,
      displayWidth: widthOf,
      boxWrap: wrap,
      optionDescription: describe,
      argumentDescription: describe,
    })
    .helpOption('-h, --help', say('help.help'));
}

export class RgbyCommand extends Command {
  override createCommand(name: string): RgbyCommand {
    return new RgbyCommand(name);
  }

  /** Ends the help with these command lines. */
  examples(...lines: string[]): this {
    const heading = say('help.examples', lines.length);
    return this.addHelpText('after', `\n${[heading, ...lines].join('\n  ')}`);
  }

  /** Catches a parser's refusal before Commander words it. */
  override addOption(option: Option): this {
    const { flags, argChoices, parseArg } = option;
    if (!parseArg) return super.addOption(option);
    const parse = (text: string, earlier: unknown): unknown => {
      try {
        return parseArg(text, earlier);
      } catch (error) {
        if (!(error instanceof InvalidArgumentError)) throw error;
        const advice = argChoices ? say('usage.choices', argChoices) : error.message;
        return this.error(say('usage.invalidValue', flags, text, advice));
      }
    };
    return super.addOption(option.argParser(parse));
  }

  override error(text: string, options?: ErrorOptions): never {
    return super.error(this.#reworded(text, options?.code ?? ''), options);
  }

  /** Only Commander's text tells which options it means, so their names are looked up there. */
  #reworded(text: string, code: string): string {
    const quoted = (names: string[]): string[] =>
      names
        .filter((name) => text.includes(`'${name}'`))
        .sort((a, b) => text.indexOf(`'${a}'`) - text.indexOf(`'${b}'`));
    const [flags, otherFlags] = quoted(this.options.map((option) => option.flags));
    const { args, registeredArguments: wanted } = this;
    const suggestion = /\n(.*)$/.exec(text)?.[1] ?? '';
    switch (code) {
      case 'commander.missingArgument':
        return say('usage.missingArgument', wanted[args.length].name());
      case 'commander.excessArguments':
        return say('usage.excessArguments', this.name(), wanted.length, args.length);
      case 'commander.optionMissingArgument':
        return say('usage.missingValue', flags);
      case 'commander.missingMandatoryOptionValue':
        return say('usage.missingOption', flags);
      case 'commander.conflictingOption':
        return say('usage.conflict', flags, otherFlags);
      case 'commander.unknownOption':
        return say('usage.unknownOption', quoted(args)[0], suggestion.match(/--[\w-]+/g) ?? []);
      case 'commander.unknownCommand': {
        const names = this.createHelp()
          .visibleCommands(this)
          .map((command) => command.name());
        const similar = suggestion.split(/\W/).filter((word) => names.includes(word));
        return say('usage.unknownCommand', args[0], similar);
      }
      default:
        return text;
    }
  }
}

function withPlaceholders(usage: string): string {
  return usage
    .replace('[options]', say('locale.options'))
    .replace('[command]', say('locale.command'));
}

/** Commander would break lines only at spaces, which Chinese does without. */
function wrap(text: string, width: number): string {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let line = '';
    for (const piece of paragraph.split(LINE_BREAK)) {
      if (line !== '' && widthOf(line + piece) > width) {
        lines.push(line);
        line = piece.trimStart();
      } else line += piece;
    }
    lines.push(line);
  }
  return lines.join('\n');
}

function describe(item: Option | Argument): string {
  const { description, defaultValueDescription, argChoices } = item;
  if (item.defaultValue === undefined) return description;
  const usual = defaultValueDescription ?? JSON.stringify(item.defaultValue);
  return say('help.withDefault', description, usual, argChoices);
}
