/** The languages that the page and the command speak. Each loads only the catalogue that it needs. */
import type { Catalogue } from './message.ts';

export const LANGUAGES = ['en', 'zh-CN'] as const;

export type Language = (typeof LANGUAGES)[number];

/** Each in its own words, so that a reader finds theirs whichever is on show. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', 'zh-CN': '简体中文' };

const CATALOGUES: Record<Language, () => Promise<Catalogue>> = {
  en: async () => (await import('./en/catalogue.ts')).english,
  'zh-CN': async () => (await import('./zh/catalogue.ts')).chinese,
};

export function loadCatalogue(language: Language): Promise<Catalogue> {
  return CATALOGUES[language]();
}

/** Takes a browser's tag or a system's locale, such as `zh-Hans` or `zh_CN.UTF-8`, of any region. */
export function languageOf(tag: string): Language | undefined {
  return LANGUAGES.find((language) => withoutRegion(language) === withoutRegion(tag));
}

function withoutRegion(tag: string): string {
  return tag.toLowerCase().split(/[-_.@]/)[0];
}
