import { defineConfig } from 'vitest/config';
import { kernelPlugin } from './scripts/kernel-plugin.ts';

export default defineConfig({
  plugins: [kernelPlugin()],
  test: {
    include: ['{src,fuzz,docs,scripts}/**/*.test.ts'],
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
});
