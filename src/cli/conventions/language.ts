/** Which language the command speaks: the one that `--lang` names, or else the system's. */
import { english } from '#messages/en/catalogue.ts';
import { LANGUAGES, languageOf, loadCatalogue, type Language } from '#messages/languages.ts';
import { message, type Message } from '#messages/message.ts';
import { say, sayFrom, useCatalogue } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';

export const LANGUAGE_FLAGS = '--lang <LANG>';

let spoken: Language = 'en';
let named: Language | undefined;

export function spokenLanguage(): Language {
  return spoken;
}

/** The language that `--lang` named, if it was given. */
export function namedLanguage(): Language | undefined {
  return named;
}

/** For JSON and CSV, since what programs read never changes with the language. */
export function sayInEnglish(made: Message): string {
  return sayFrom(english, made);
}

export async function speak(language: Language): Promise<void> {
  spoken = language;
  useCatalogue(language === 'en' ? english : await loadCatalogue(language));
}

/**
 * Starts to speak, and returns the command line without `--lang`. This comes before Commander,
 * whose help and errors need their words before it parses anything.
 */
export async function takeLanguage(words: string[]): Promise<string[]> {
  const rest: string[] = [];
  const tags: (string | undefined)[] = [];
  const left = [...words];
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--lang') tags.push(left.shift());
    else if (word.startsWith('--lang=')) tags.push(word.slice('--lang='.length));
    // All that follows `--`, and the value of `--args`, belong to a student's program.
    else if (word === '--') rest.push(word, ...left.splice(0));
    else rest.push(word, ...left.splice(0, word === '--args' ? 1 : 0));
  }
  named = languageOf(tags.at(-1) ?? '');
  await speak(named ?? systemLanguage(process.env));
  tags.forEach(checkTag);
  return rest;
}

function checkTag(tag: string | undefined): void {
  if (tag === undefined) throw new InputError(message('usage.missingValue', LANGUAGE_FLAGS));
  if (languageOf(tag)) return;
  const advice = say('usage.choices', [...LANGUAGES]);
  throw new InputError(message('usage.invalidValue', LANGUAGE_FLAGS, printable(tag), advice));
}

/** Reads the variables as gettext does. Only on Windows does `Intl` know more than they do. */
export function systemLanguage(env: NodeJS.ProcessEnv): Language {
  const locale = [env.LC_ALL, env.LC_MESSAGES, env.LANG].find(Boolean) ?? windowsLocale();
  // The command writes UTF-8, which a terminal set to an older Chinese encoding would garble.
  if (/^(C|POSIX)$|\.(gb|big5|euc)/i.test(locale)) return 'en';
  const preferred = [...(env.LANGUAGE?.split(':') ?? []), locale];
  return preferred.map(languageOf).find(Boolean) ?? 'en';
}

function windowsLocale(): string {
  // `PluralRules` starts in a fiftieth of the time that `DateTimeFormat` takes.
  return process.platform === 'win32' ? new Intl.PluralRules().resolvedOptions().locale : '';
}
