import { defineConfig } from 'vite';
import { kernelPlugin } from './scripts/kernel-plugin.ts';
import { thirdPartyNotices } from './scripts/notices-plugin.js';

/** Builds the library as one module that imports nothing, so it suits Node and bundlers alike. */
export default defineConfig({
  publicDir: false,
  plugins: [kernelPlugin(), thirdPartyNotices(['assemblyscript']).write],
  build: {
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
    outDir: 'dist/library',
    target: 'es2023',
    minify: false,
  },
});
