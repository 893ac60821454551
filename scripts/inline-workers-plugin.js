import { basename } from 'node:path';

const WORKER =
  /new Worker\(\s*new URL\('([^']+)', import\.meta\.url\),\s*\{\s*type: 'module',?\s*\},?\s*\)/g;

/**
 * Builds each worker's script into the script that starts it. Helpers and replacement workers
 * start long after the page has loaded, when there may be no network to fetch a script from.
 * A worker is named after its file, since its address is then only a `blob:`.
 * @returns {import('vite').Plugin}
 */
export function inlineWorkers() {
  return {
    name: 'inline-workers',
    apply: 'build',
    enforce: 'pre',
    transform(code, id) {
      if (!id.endsWith('.ts') || !code.includes('new Worker(')) return null;
      /** @type {string[]} */
      const imports = [];
      const rewritten = code.replace(WORKER, (_, /** @type {string} */ path) => {
        const constructor = `InlineWorker${imports.length}`;
        imports.push(`import ${constructor} from '${path}?worker&inline';`);
        return `new ${constructor}({ name: '${basename(path, '.ts')}' })`;
      });
      if (rewritten.includes('new Worker(')) {
        this.error(
          `Start a worker as new Worker(new URL('…', import.meta.url), { type: 'module' }).`,
        );
      }
      return { code: [rewritten, ...imports].join('\n'), map: null };
    },
  };
}
