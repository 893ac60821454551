import { chmodSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { kernelPlugin } from './scripts/kernel-plugin.ts';
import { thirdPartyNotices } from './scripts/notices-plugin.js';

/** Node starts CommonJS, and each helper thread, sooner than modules, and short runs feel that. */
const markAsCommonJs: Plugin = {
  name: 'mark-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
};

/** npm sets this mode only when it first links the command, and each build writes a new file. */
const makeExecutable: Plugin = {
  name: 'make-executable',
  writeBundle: ({ dir = '.' }) => chmodSync(`${dir}/rgby.js`, 0o755),
};

/** Builds the command and the thread scripts, with their dependencies bundled in. */
export default defineConfig({
  publicDir: false,
  plugins: [
    kernelPlugin(),
    markAsCommonJs,
    makeExecutable,
    thirdPartyNotices(['assemblyscript']).write,
  ],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/node',
    target: 'node20',
    rolldownOptions: {
      input: {
        rgby: 'src/cli/main.ts',
        helper: 'src/worker/threads/node/helper.ts',
        'match-thread': 'src/cli/battle/match-thread.ts',
      },
      output: {
        format: 'cjs',
        dynamicImportInCjs: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
      },
    },
  },
});
