import { readFileSync } from 'node:fs';

/**
 * Puts the service worker beside the page. It must keep its name and stand at the page's own
 * level, since a service worker reaches only what lies under its own folder.
 * @returns {import('vite').Plugin}
 */
export function isolationServiceWorker() {
  return {
    name: 'isolation-service-worker',
    generateBundle() {
      const source = readFileSync(
        new URL(import.meta.resolve('coi-serviceworker/coi-serviceworker.js')),
      );
      this.emitFile({ type: 'asset', fileName: 'coi-serviceworker.js', source });
    },
  };
}
