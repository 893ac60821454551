/** The built page, served and open in Chromium at 1440 × 900. */
import { chromium, type Browser, type Locator, type Page } from '@playwright/test';
import { once } from 'node:events';
import { createPageServer, readPage } from '#cli/page-server.ts';
import { findChromium } from '../scripts/find-chromium.js';

export const VIEWPORT = { width: 1440, height: 900 };

export async function withServer(use: (url: string) => Promise<void>): Promise<void> {
  const server = createPageServer({ files: readPage('dist/page'), query: '' });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (typeof address !== 'object' || !address) throw new Error('The server has no port.');
  try {
    await use(`http://127.0.0.1:${address.port}/`);
  } finally {
    server.close();
  }
}

export async function withPage<Value>(
  use: (page: Page, browser: Browser) => Promise<Value>,
): Promise<Value> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    return await use(await browser.newPage({ viewport: VIEWPORT }), browser);
  } finally {
    await browser.close();
  }
}

export function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

export function readout(page: Page, name: string): Locator {
  return page.getByRole('status', { name, exact: true });
}
