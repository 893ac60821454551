import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';

const LOADER = `<!doctype html>
<link rel="icon" href="data:," />
<script>globalThis.loadScript = () => import('./script.js');</script>`;

/**
 * Builds one module as the page is built, workers included, and serves it on loopback with the
 * isolation headers. In the blank page at `url`, `await loadScript()` gives the module.
 * @param {string} entry
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serveScript(entry) {
  const outDir = mkdtempSync(join(tmpdir(), 'rgby-'));
  await build({
    mode: 'script',
    logLevel: 'error',
    build: {
      outDir,
      rolldownOptions: {
        input: entry,
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: 'script.js' },
      },
    },
  });
  writeFileSync(join(outDir, 'index.html'), LOADER);

  const server = await preview({ build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  const url = server.resolvedUrls?.local[0];
  if (url === undefined) throw new Error('The server has no address.');
  return {
    url,
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
