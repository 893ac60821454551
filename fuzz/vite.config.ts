import { defineConfig } from 'vite';
import { kernelPlugin } from '../scripts/kernel-plugin.ts';

export default defineConfig({
  plugins: [kernelPlugin()],
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true,
    outDir: 'build/fuzz',
    target: 'node20',
    rolldownOptions: {
      input: { main: 'fuzz/main.ts', thread: 'fuzz/thread.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
