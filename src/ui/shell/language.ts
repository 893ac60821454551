/** Which language the page speaks. */
import { LANGUAGES, languageOf, loadCatalogue, type Language } from '#messages/languages.ts';
import { useCatalogue } from '#messages/say.ts';
import { ifAllowed } from '#ui/kit/browser.ts';
import { readLocation, setParameter } from './address.ts';

const CHOSEN_KEY = 'rgby-language';

/** The address's, else the one that the user switched to, else the browser's first that the page has. */
export function preferredLanguage(): Language {
  const asked = readLocation().parameters.get('lang');
  const chosen = ifAllowed(() => localStorage.getItem(CHOSEN_KEY));
  const known = [asked, chosen, ...navigator.languages].flatMap(
    (tag) => languageOf(tag ?? '') ?? [],
  );
  return known.at(0) ?? LANGUAGES[0];
}

/** Where the browser stores nothing, the address remembers. One that names a language must not undo it. */
export function rememberLanguage(language: Language): void {
  const isStored = ifAllowed(() => {
    localStorage.setItem(CHOSEN_KEY, language);
    return true;
  });
  if (!isStored || readLocation().parameters.has('lang')) setParameter('lang', language);
}

/** Fetches its catalogue, and words all later messages in it. */
export async function useLanguage(language: Language): Promise<void> {
  useCatalogue(await loadCatalogue(language));
  document.documentElement.lang = language;
  // It has the name under which the page is installed.
  document.querySelector('link[rel=manifest]')?.setAttribute('href', `manifest-${language}.json`);
}

/** For dates: the page's language, as the browser's region writes it if the browser has it too. */
export function pageLocale(): string {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => languageOf(tag) === lang) ?? lang;
}
