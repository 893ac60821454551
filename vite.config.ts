import { defineConfig } from 'vite';
import { isolationServiceWorker } from './scripts/isolation-plugin.js';
import { kernelPlugin } from './scripts/kernel-plugin.ts';
import { thirdPartyNotices } from './scripts/notices-plugin.js';
import { ISOLATION_HEADERS } from './src/shared/isolation-headers.ts';

const notices = thirdPartyNotices(['assemblyscript', 'coi-serviceworker']);

export default defineConfig({
  base: './',
  plugins: [kernelPlugin(), isolationServiceWorker(), notices.write],
  server: { headers: ISOLATION_HEADERS },
  preview: { headers: ISOLATION_HEADERS },
  worker: { format: 'es', plugins: () => [kernelPlugin(), notices.collect] },
  build: {
    outDir: 'dist/page',
    target: 'es2023',
    // Pictures travel inside the scripts, so that nothing is fetched after loading.
    assetsInlineLimit: Infinity,
  },
});
