import { defineConfig } from '@playwright/test';
import { findChromiumForTests } from './scripts/find-chromium.js';

const port = Number(process.env.RGBY_TEST_PORT ?? 4179);

// Tests that start the command expect English, whatever the system's language.
process.env.LANGUAGE = 'en';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 720 },
    // Otherwise every test would first store a copy of the whole page.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChromiumForTests(), args: ['--disable-quic'] },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort`,
    port,
  },
});
