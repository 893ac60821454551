/**
 * A long run in Chromium at full speed with edits and saves, then fifty large worlds in turn.
 * `RGBY_SOAK_SECONDS` sets the length of the run. It fails on a torn frame, a fault, a leaked
 * worker, or memory that is still growing in the second half of either part.
 */
import { chromium, type Browser, type JSHandle, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { findChromium } from '../scripts/find-chromium.js';
import { serveScript } from '../scripts/serve-script.js';
import type { Counts, Soak } from './soak-page.ts';
import { startTable } from './table.ts';

declare const loadScript: () => Promise<{ startSoak(): Promise<Soak> }>;

const DURATION_MS = 1000 * Number(process.env.RGBY_SOAK_SECONDS ?? 600);
const RUN_CELLS = 200_000;
const WORLDS = 50;
const WORLD_CELLS = 500_000;
const ROWS = 10;
/** Garbage comes and goes, so the second half's peak may exceed the first half's by this much. */
const MOST_GROWTH = 1.25;

export async function run(): Promise<void> {
  const server = await serveScript('bench/soak-page.ts');
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    const soak = await page.evaluateHandle(async () => (await loadScript()).startSoak());

    await open(soak, RUN_CELLS, 0);
    await measure(page, browser, 'seconds', DURATION_MS / 1000, () =>
      editFor(soak, DURATION_MS / ROWS),
    );
    console.log();
    await measure(page, browser, 'worlds opened', WORLDS, (row) => openWorlds(soak, row));
  } finally {
    await browser.close();
    await server.close();
  }
}

function open(soak: JSHandle<Soak>, cells: number, seed: number): Promise<void> {
  return soak.evaluate((it, [count, of]) => it.open(count, of), [cells, seed]);
}

function editFor(soak: JSHandle<Soak>, durationMs: number): Promise<Counts> {
  return soak.evaluate((it, forMs) => it.editFor(forMs), durationMs);
}

async function openWorlds(soak: JSHandle<Soak>, row: number): Promise<Counts> {
  const perRow = WORLDS / ROWS;
  for (let world = 1; ; world++) {
    await open(soak, WORLD_CELLS, row * perRow + world);
    const counts = await editFor(soak, 200);
    if (world === perRow) return counts;
  }
}

async function measure(
  page: Page,
  browser: Browser,
  unit: string,
  total: number,
  runRow: (row: number) => Promise<Counts>,
): Promise<void> {
  const printRow = startTable(unit, 'tick', 'edits', 'frames', 'torn', 'workers', 'memory MB');
  const memoryMb: number[] = [];
  for (let row = 0; row < ROWS; row++) {
    const { ticks, edits, frames, torn, faults } = await runRow(row);
    const workers = page.workers().length;
    memoryMb.push(await rendererMb(browser));
    printRow(((row + 1) * total) / ROWS, ticks, edits, frames, torn, workers, memoryMb[row]);

    if (faults.length > 0) throw new Error(faults.join('\n'));
    if (torn > 0) throw new Error('A frame was torn.');
    if (workers > availableParallelism()) throw new Error('A worker was leaked.');
  }
  const [earlier, later] = [memoryMb.slice(0, ROWS / 2), memoryMb.slice(ROWS / 2)];
  if (Math.max(...later) > MOST_GROWTH * Math.max(...earlier)) {
    throw new Error('Memory kept growing.');
  }
}

/** The resident size of the page's process, which holds its workers and all shared memory. */
async function rendererMb(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizesKib = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  return (Math.max(...sizesKib.trim().split(/\s+/).map(Number)) * 1024) / 1e6;
}
