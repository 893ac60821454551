import { defineConfig } from 'vitest/config';
import { kernelPlugin } from '../../scripts/kernel-plugin.ts';

/** Apart from `npm test`, because it needs Firefox as well as Chromium. */
export default defineConfig({
  plugins: [kernelPlugin()],
  test: { include: ['e2e/cross-browser/*.test.ts'], testTimeout: 60_000, hookTimeout: 180_000 },
});
