import { createHash } from 'node:crypto';
import type { HtmlTagDescriptor, Plugin } from 'vite';
import { LANGUAGES, loadCatalogue, type Language } from '#messages/languages.ts';
import type { OfflineList } from '#shared/offline-list.ts';

/** In `public/`. The logo keeps to the middle of each, since a system may cut it to any shape. */
const ICONS = [192, 512].map((side) => ({
  src: `icon-${side}.png`,
  sizes: `${side}x${side}`,
  type: 'image/png',
  purpose: 'any maskable',
}));

/** It keeps its name, and stands beside the page so that it can reach it. */
const SERVICE_WORKER = { id: 'src/worker/service-main.ts', fileName: 'page-worker.js' };

const BAR_COLOUR = '#13161e';

/** Adds the service worker, the list of files that it keeps, and what installing the page needs. */
export function offline(): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    enforce: 'post',
    transformIndexHtml: () => [
      // A host may be behind a login.
      link({ rel: 'manifest', href: manifestName(LANGUAGES[0]), crossorigin: 'use-credentials' }),
      link({ rel: 'apple-touch-icon', href: ICONS[0].src }),
    ],
    async buildStart() {
      this.emitFile({ type: 'chunk', ...SERVICE_WORKER });
      for (const language of LANGUAGES) {
        const source = JSON.stringify(await manifestIn(language), null, 2);
        this.emitFile({ type: 'asset', fileName: manifestName(language), source });
      }
    },
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const built = Object.values(bundle).filter(
          (file) => file.fileName !== SERVICE_WORKER.fileName,
        );
        const hash = createHash('sha256');
        for (const file of built) hash.update(file.type === 'chunk' ? file.code : file.source);
        const names = built.map(({ fileName }) => fileName).filter((name) => name !== 'index.html');
        const entry = built.find((file) => file.type === 'chunk' && file.isEntry);
        if (!entry) return this.error('The build has no script.');
        const list: OfflineList = {
          version: hash.digest('hex'),
          script: entry.fileName,
          files: [...names, ...ICONS.map(({ src }) => src)],
        };
        this.emitFile({ type: 'asset', fileName: 'offline.json', source: JSON.stringify(list) });
      },
    },
  };
}

function link(attrs: Record<string, string>): HtmlTagDescriptor {
  return { tag: 'link', attrs, injectTo: 'head' };
}

function manifestName(language: Language): string {
  return `manifest-${language}.json`;
}

async function manifestIn(lang: Language): Promise<object> {
  const catalogue = await loadCatalogue(lang);
  return {
    lang,
    name: catalogue['page.product'],
    short_name: 'RGBY',
    description: catalogue['start.description'],
    // Nothing reads the word. An address with a query is always in the service worker's scope.
    start_url: './?installed',
    display: 'standalone',
    theme_color: BAR_COLOUR,
    background_color: BAR_COLOUR,
    icons: ICONS,
  };
}
