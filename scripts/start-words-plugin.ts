import type { Plugin } from 'vite';
import { LANGUAGES, loadCatalogue } from '#messages/languages.ts';

/** Fills index.html with the words that it must show without the bundle. */
export function startWords(): Plugin {
  return {
    name: 'start-words',
    async transformIndexHtml(html) {
      const words = await readWords();
      return html.replace(/\{\{(.+?)\}\}/g, (_, name: string) =>
        words[name].replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;'),
      );
    },
  };
}

async function readWords(): Promise<Record<string, string>> {
  const catalogues = await Promise.all(LANGUAGES.map(loadCatalogue));
  const notices = LANGUAGES.map((lang, at) => {
    const entries = Object.entries(catalogues[at]).filter(([code]) => code.startsWith('start.'));
    return { lang, ...Object.fromEntries(entries) };
  });
  return {
    'page.product': catalogues[0]['page.product'],
    'start.description': catalogues[0]['start.description'],
    // Without a script, nothing can choose a language.
    'start.noScript': catalogues.map((catalogue) => catalogue['start.noScript']).join(' '),
    notices: JSON.stringify(notices),
  };
}
