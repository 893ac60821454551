import { defineConfig } from 'vite';
import { kernelPlugin } from '../scripts/kernel-plugin.ts';

/** Benchmarks run on built code, beside their own copy of the pool's helper script. */
export default defineConfig({
  plugins: [kernelPlugin()],
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'build/bench',
    target: 'node20',
    rolldownOptions: {
      input: {
        main: 'bench/main.ts',
        baseline: 'bench/baseline.ts',
        helper: 'src/worker/threads/node/helper.ts',
        'match-thread': 'src/cli/battle/match-thread.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
