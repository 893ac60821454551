/**
 * The built page in Chromium, on the CPU renderer at 1440 × 900: first what a person watching the
 * gallery's worlds gets, and then the handling of `churn`, opened as a file.
 */
import type { Browser, Locator, Page } from '@playwright/test';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sceneChunks } from '#shared/cells/files/write-scene.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import { DEFAULT_RULE, type Arena } from '#shared/cells/scene.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { button, readout, withPage, withServer } from './browser.ts';
import { measureRates, timeUntilChange, watchForStalls, type Rates } from './page-probes.ts';
import { median } from './process.ts';
import { namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const WATCHED = ['galaxy', 'million', 'whirlpools', 'loom'];
const SIZES = [100_000, 1_000_000];
const WARM_UP_MS = 1500;
const RUN_MS = 8000;
const STROKE_MS = 2000;
const PAN_MS = 1500;
const IDLE_MS = 1500;
const CLICKS = 7;

type Figures = Record<string, number>;

export async function run(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'rgby-bench-'));
  await withServer(async (url) => {
    await watchSamples(url);
    console.log();
    const columns: Figures[] = [];
    for (const size of SIZES) columns.push(await measureSize(size, url, folder));
    const printRow = startTable('', ...SIZES.map((size) => `${size.toLocaleString('en')} cells`));
    for (const name of Object.keys(columns[0])) {
      printRow(name, ...columns.map((figures) => figures[name]));
    }
  }).finally(() => rm(folder, { recursive: true }));
}

async function watchSamples(url: string): Promise<void> {
  const printRow = startTable(
    ...[
      'at full speed',
      'cells',
      'ticks/s',
      'new pictures/s',
      'median wait, ms',
      'longest wait, ms',
      'command line, ticks/s',
      'share, %',
      'ticks/s under the brush',
    ],
  );
  for (const { name, recipe, rule } of WATCHED.flatMap((wanted) =>
    SAMPLES.filter(({ name }) => name === wanted),
  )) {
    const nodeRate = await ticksPerSecondInNode(generateArena(recipe), rule);
    const [{ risePerSecond, changesPerSecond, waitsMs }, brushed] = await withPage(async (page) => {
      await page.goto(`${url}?sample=${name}&speed=full&renderer=cpu`);
      await readout(page, 'Tick').filter({ hasText: /[1-9]/ }).waitFor();
      await page.waitForTimeout(WARM_UP_MS);
      return [await rates(page, RUN_MS, false), await ratesUnderBrush(page)];
    });
    const share = (100 * risePerSecond) / nodeRate;
    printRow(
      name,
      recipe.cells,
      risePerSecond,
      changesPerSecond,
      median(waitsMs),
      Math.max(...waitsMs),
      nodeRate,
      share,
      brushed.risePerSecond,
    );
  }
}

/** While one stroke crosses the world, with a move of the pointer for each frame of the display. */
async function ratesUnderBrush(page: Page): Promise<Rates> {
  await button(page, 'Brush').click();
  await page.mouse.move(100, 400);
  await page.mouse.down();
  const measured = rates(page, STROKE_MS, false);
  const startMs = performance.now();
  for (let share = 0; share < 1; share = (performance.now() - startMs) / STROKE_MS) {
    await page.mouse.move(100 + 1000 * share, 400);
  }
  await page.mouse.up();
  return measured;
}

async function measureSize(size: number, url: string, folder: string): Promise<Figures> {
  const arena = namedScene('churn', size);
  const path = join(folder, 'churn.txt');
  await writeFile(path, sceneChunks(arena));
  const nodeRate = await ticksPerSecondInNode(arena);

  return withPage(async (page, browser) => {
    await page.goto(`${url}?sample=four&play&renderer=cpu`);
    await button(page, 'Pause').click();
    return {
      ...(await measureOpening(page, path, size)),
      ...(await measurePaused(page, browser)),
      ...(await measureRunning(page, nodeRate)),
    };
  });
}

/** The engine and pool of the command line, timed as the page is. */
async function ticksPerSecondInNode(arena: Arena, rule = DEFAULT_RULE): Promise<number> {
  const pool = createNodePool(console.warn);
  await pool.start();
  const engine = new CellEngine({ ...arena, rule }, { pool });
  const runFor = (durationMs: number): number => {
    const startMs = performance.now();
    let ticks = 0;
    for (; performance.now() - startMs < durationMs; ticks++) engine.step();
    return (1000 * ticks) / (performance.now() - startMs);
  };
  runFor(WARM_UP_MS);
  const rate = runFor(RUN_MS);
  engine.dispose();
  pool.stop();
  return rate;
}

async function measureOpening(page: Page, path: string, size: number): Promise<Figures> {
  const stalls = await page.evaluateHandle(watchForStalls);
  const startMs = performance.now();
  await page.getByLabel('Open file').setInputFiles(path);
  await readout(page, 'Cells').getByText(String(size)).waitFor();
  const seconds = (performance.now() - startMs) / 1000;
  // The first autosave belongs to opening.
  await page.waitForTimeout(2 * WARM_UP_MS);
  return {
    'opening, s': seconds,
    'longest stall while opening, ms': await stalls.evaluate((watch) => watch.stop()),
  };
}

async function measurePaused(page: Page, browser: Browser): Promise<Figures> {
  const cpuBefore = await cpuSeconds(browser);
  await page.waitForTimeout(IDLE_MS);
  const idleShare = ((await cpuSeconds(browser)) - cpuBefore) / (IDLE_MS / 1000);

  const whole = await rates(page, PAN_MS, true);
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('+');
  const near = await rates(page, PAN_MS, true);
  await page.keyboard.press('f');
  return {
    'paused, % of a core': 100 * idleShare,
    'paused and panning, frames/s': whole.framesPerSecond,
    'the same zoomed in 10×, frames/s': near.framesPerSecond,
  };
}

async function measureRunning(page: Page, nodeRate: number): Promise<Figures> {
  await button(page, 'Full speed').click();
  if (await button(page, 'Play').isVisible()) await button(page, 'Play').click();
  await page.waitForTimeout(WARM_UP_MS);
  const { changesPerSecond, risePerSecond } = await rates(page, RUN_MS, false);

  const editMs: number[] = [];
  const pauseMs: number[] = [];
  await button(page, 'Delete').click();
  for (let click = 0; click < CLICKS; click++) {
    const deleteCell = (): Promise<void> => page.mouse.click(500 + 20 * click, 400);
    editMs.push(await latencyMs(readout(page, 'Cells'), deleteCell));
    pauseMs.push(await latencyMs(button(page, 'Pause'), () => button(page, 'Pause').click()));
    await button(page, 'Play').click();
    await button(page, 'Pause').waitFor();
  }
  return {
    'full speed, new pictures/s': changesPerSecond,
    'full speed, ticks/s': risePerSecond,
    'command line, ticks/s': nodeRate,
    'share of the command line, %': (100 * risePerSecond) / nodeRate,
    'one tick, ms': 1000 / risePerSecond,
    'an edit shows after, median ms': median(editMs),
    'a pause shows after, median ms': median(pauseMs),
    'the slowest of either, ms': Math.max(...editMs, ...pauseMs),
  };
}

async function rates(page: Page, durationMs: number, pans: boolean): Promise<Rates> {
  return readout(page, 'Tick').evaluate(measureRates, { durationMs, pans });
}

async function latencyMs(watched: Locator, click: () => Promise<void>): Promise<number> {
  const timing = await watched.evaluateHandle(timeUntilChange);
  await click();
  return timing.evaluate(({ elapsedMs }) => elapsedMs);
}

async function cpuSeconds(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}
