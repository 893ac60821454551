import { build } from 'vite';

const SUFFIX = '?script-text';

/**
 * Makes `import TEXT from './FILE.ts?script-text'` give that file and all that it imports as one
 * script for Node. Vite's own `?worker&inline` does this only for browsers.
 * @returns {import('vite').Plugin}
 */
export function scriptText() {
  return {
    name: 'script-text',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const built = await build({
        configFile: false,
        logLevel: 'warn',
        build: {
          ssr: id.slice(0, -SUFFIX.length),
          target: 'node20',
          minify: true,
          write: false,
          rolldownOptions: { output: { format: 'cjs' } },
        },
      });
      if (!('output' in built)) return this.error(`${id} did not give one script.`);
      return `export default ${JSON.stringify(built.output[0].code)};`;
    },
  };
}
