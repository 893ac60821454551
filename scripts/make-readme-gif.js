/** Records the README's animation with the built page's own Video export. */
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from './find-chromium.js';

const FILE = 'docs/images/cells.gif';
/** A low window gives a wide picture, which leaves room on the README's first screen. */
const WINDOW = { width: 1280, height: 504 };
const ZOOM_STEPS = 2;
/** By then the rings have broken up into blobs. */
const LAST_TICK = 12;
/** Any faster, and the colours would be eased into grey. */
const SPEED = '¼×';

const server = await preview({ preview: { host: '127.0.0.1' } });
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ baseURL: server.resolvedUrls?.local[0], viewport: WINDOW });
  /** @param {string} name */
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await page.goto('?sample=boil&play=0');
  await page.getByRole('status', { name: 'Cells' }).filter({ hasText: /\d/ }).waitFor();
  for (let step = 0; step < ZOOM_STEPS; step++) await press('Zoom in');
  await press('Export');
  await press('Video');
  const dialog = page.getByRole('dialog', { name: 'Video' });
  await dialog.getByLabel('To tick').fill(String(LAST_TICK));
  await dialog.getByLabel('Speed').selectOption(SPEED);
  await dialog.getByLabel('Format').selectOption('GIF');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Record')]);
  await download.saveAs(FILE);
} finally {
  await browser.close();
  await server.close();
}
