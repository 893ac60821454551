/** Whether an edit to a running world outlives its page, if that ends 100 ms after showing it. */
import { chromium, type BrowserContext, type Page } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { findChromium } from '../scripts/find-chromium.js';
import { VIEWPORT, button, readout, withServer } from './browser.ts';
import { timeUntilChange } from './page-probes.ts';
import { startTable } from './table.ts';

const SAMPLES = ['loom', 'million'];
const GRACE_MS = 100;
/** How long each try runs before its edit. The first ones meet the world's first whole save. */
const RUNS_MS = [0, 300, 700, 1500, 4000];

const ENDINGS: Record<string, (page: Page) => Promise<unknown>> = {
  reload: (page) => page.reload(),
  'closed tab': (page) => page.close(),
  async crash(page) {
    const devtools = await page.context().newCDPSession(page);
    // A crashed page never replies.
    devtools.send('Page.crash').catch(() => undefined);
    await page.waitForEvent('crash');
  },
};

export async function run(): Promise<void> {
  const printRow = startTable('sample', 'ending', 'tries', 'lost', 'slowest return, s');
  await withServer(async (url) => {
    for (const sample of SAMPLES) {
      for (const [ending, end] of Object.entries(ENDINGS)) {
        const tries = [];
        for (const runMs of RUNS_MS) {
          tries.push(await withProfile((context) => tryOnce(context, url, sample, runMs, end)));
        }
        const lost = tries.filter(({ isKept }) => !isKept).length;
        const slowestMs = Math.max(...tries.map(({ returnMs }) => returnMs));
        printRow(sample, ending, tries.length, lost, slowestMs / 1000);
        if (lost > 0) process.exitCode = 1;
      }
    }
  });
}

async function tryOnce(
  context: BrowserContext,
  url: string,
  sample: string,
  runMs: number,
  end: (page: Page) => Promise<unknown>,
): Promise<{ isKept: boolean; returnMs: number }> {
  const page = await context.newPage();
  page.on('dialog', (dialog) => void dialog.accept());
  await page.goto(`${url}?sample=${sample}&speed=full&renderer=cpu&tool=erase`);
  await button(page, 'Pause').waitFor();
  await delay(runMs);
  const timing = await readout(page, 'Cells').evaluateHandle(timeUntilChange);
  await page.mouse.click(500, 400);
  const count = await timing.evaluate(({ shownText }) => shownText);
  await delay(GRACE_MS);
  await end(page);

  const startMs = performance.now();
  const next = end === ENDINGS.reload ? page : await context.newPage();
  if (next !== page) await next.goto(url);
  await next.getByText('Restored from the autosave').or(button(next, 'Pause')).waitFor();
  const isKept = (await readout(next, 'Cells').textContent()) === count;
  return { isKept, returnMs: performance.now() - startMs };
}

/** Storage is on disk, as a user's is. A plain context would keep it in memory. */
async function withProfile<Value>(
  use: (context: BrowserContext) => Promise<Value>,
): Promise<Value> {
  const folder = await mkdtemp(join(tmpdir(), 'rgby-bench-'));
  const options = { executablePath: findChromium(), viewport: VIEWPORT };
  const context = await chromium.launchPersistentContext(folder, options);
  try {
    return await use(context);
  } finally {
    await context.close();
    await rm(folder, { recursive: true });
  }
}
