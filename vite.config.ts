/**
 * Every build, and the tests. `vite build --mode NAME` makes one of `BUILDS`; the default is the
 * page.
 */
import { createRequire } from 'node:module';
import { defineConfig, mergeConfig, type ViteUserConfig } from 'vitest/config';
import { ISOLATION_HEADERS } from '#shared/isolation-headers.ts';
import { runnableCommand } from './scripts/command-plugin.js';
import { kernels } from './scripts/kernels-plugin.js';
import { NOTICES, alsoCredit } from './scripts/notices-plugin.js';
import { offline } from './scripts/offline-plugin.ts';
import { alsoOneFile, intoOneFile } from './scripts/one-file-plugin.ts';
import { scriptText } from './scripts/script-text-plugin.js';
import { startWords } from './scripts/start-words-plugin.ts';

/** Node starts a thread from a script beside the one that asks for it. */
const NODE_THREADS = {
  helper: 'src/worker/threads/node/helper.ts',
  'match-thread': 'src/cli/battle/match-thread.ts',
};

/** Its browser version uses Node's own decoders. Its Node version takes 7 ms to load its tables. */
const DECODER = '@exodus/bytes/encoding-browser.js';

const BUILDS: Partial<Record<string, () => ViteUserConfig>> = {
  command,
  library,
  'one-file': oneFile,
  // For `serve-script.js`, which gives it an entry.
  script: page,
  bench: () =>
    tool('bench', { main: 'bench/main.ts', baseline: 'bench/baseline.ts', ...NODE_THREADS }),
  fuzz: () => ({
    ...tool('fuzz', { main: 'fuzz/main.ts', thread: 'fuzz/thread.ts' }),
    logLevel: 'warn',
  }),
};

export default defineConfig(({ mode }) => ({
  publicDir: false,
  ...(BUILDS[mode] ?? hostedPage)(),
  test: tests(mode),
}));

function hostedPage(): ViteUserConfig {
  return mergeConfig(page(), {
    publicDir: 'public',
    plugins: [alsoOneFile(), offline()],
    // The second build is meant to take half of the time.
    build: { rolldownOptions: { checks: { bundlerTimings: false } } },
    server: { headers: ISOLATION_HEADERS },
    preview: { headers: ISOLATION_HEADERS },
  });
}

function oneFile(): ViteUserConfig {
  return mergeConfig(page(), {
    plugins: [intoOneFile()],
    build: {
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: { output: { codeSplitting: false } },
    },
  });
}

/** What every build for a browser shares. */
function page(): ViteUserConfig {
  return {
    base: './',
    // The tests run with these plugins too, and import the library's source.
    plugins: [
      kernels(),
      scriptText(),
      alsoCredit('assemblyscript', 'kdbush', '@exodus/bytes'),
      startWords(),
    ],
    // Chromium starts no module worker from a file. Unlike a module, a script must ask to be strict.
    worker: { format: 'iife', rolldownOptions: { output: { strict: true } } },
    build: {
      outDir: 'dist/page',
      license: NOTICES,
      // The oldest browsers that index.html lets in. Newer syntax, CSS nesting too, is rewritten.
      target: ['chrome114', 'edge114', 'firefox125', 'safari17', 'ios17'],
      // Pictures travel inside the scripts, so that nothing is fetched after loading.
      assetsInlineLimit: Infinity,
      // The first script holds the worker and its kernels, so that a dead worker restarts offline.
      chunkSizeWarningLimit: 750,
    },
  };
}

/** The command and its thread scripts, with their dependencies bundled in. */
function command(): ViteUserConfig {
  return {
    plugins: [kernels(), runnableCommand(), alsoCredit('assemblyscript')],
    ssr: { noExternal: true },
    resolve: {
      alias: {
        [DECODER]: createRequire(import.meta.url)
          .resolve(DECODER)
          .replace(/js$/, 'browser.js'),
      },
    },
    build: {
      ssr: true,
      outDir: 'dist/node',
      license: NOTICES,
      target: 'node20',
      rolldownOptions: {
        input: {
          rgby: 'src/cli/main.ts',
          marker: 'src/cli/grade/marker.ts',
          ...NODE_THREADS,
        },
        // The page loads English only when it is wanted, but the command always needs it, for JSON.
        checks: { ineffectiveDynamicImport: false },
        output: {
          // Node starts CommonJS, and each helper thread, sooner than modules. Short runs feel that.
          format: 'cjs',
          dynamicImportInCjs: false,
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  };
}

/** One module that imports nothing, so that it suits Node and bundlers alike. */
function library(): ViteUserConfig {
  return {
    plugins: [kernels(), scriptText(), alsoCredit('assemblyscript')],
    build: {
      lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
      outDir: 'dist/library',
      license: NOTICES,
      target: 'es2023',
      minify: false,
    },
  };
}

/** A developer's program. It runs built, because Vitest runs hot loops far slower. */
function tool(name: string, input: Record<string, string>): ViteUserConfig {
  return {
    plugins: [kernels()],
    build: {
      ssr: true,
      outDir: `build/${name}`,
      target: 'node20',
      rolldownOptions: { input, output: { chunkFileNames: '[name]-[hash].js' } },
    },
  };
}

/** Two modes are apart from `npm test`: one needs three browsers, and the other the registry. */
function tests(mode: string): ViteUserConfig['test'] {
  const testTimeout = 60_000;
  const setupFiles = 'src/messages/testing/english.ts';
  // The command's tests expect English, whatever the system's language.
  const english = { LANGUAGE: 'en' };
  const slow = { setupFiles, env: english, testTimeout: 300_000, hookTimeout: 300_000 };
  if (mode === 'cross-browser') return { include: ['e2e/cross-browser/*.test.ts'], ...slow };
  if (mode === 'install') {
    return { include: ['e2e/install/*.test.ts', 'scripts/package.test.ts'], ...slow };
  }
  // These tests start Node hundreds of times and use no network, and loading certificates is slow.
  const env = { ...english, NODE_EXTRA_CA_CERTS: '' };
  return {
    include: ['{src,fuzz,docs,scripts}/**/*.test.ts'],
    setupFiles,
    env,
    testTimeout,
    maxWorkers: '100%',
  };
}
