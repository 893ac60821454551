/** The command's language, and the words that Commander puts in a usage line. */
export const locale = {
  'locale.option': (languages: readonly string[]) =>
    `${languages.join(' or ')} (default: the system's)`,
  'locale.options': '[options]',
  'locale.command': '[command]',
};
