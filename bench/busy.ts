/** The page at full speed and `rgby run`, beside other programs that keep every core busy. */
import type { Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { readout, withPage, withServer } from './browser.ts';
import { watchRise } from './page-probes.ts';
import { RGBY, runNode, withSceneFile } from './process.ts';
import { startTable } from './table.ts';

const RECIPE = { pattern: 'whirlpools', seed: 1, cells: 100_000 };
/** The last shows whether the page recovers. */
const PROGRAM_COUNTS = [0, 4, 12, 0];
const SETTLE_MS = 3000;
const WATCH_MS = 8000;
const COMMAND_TICKS = 750;

/** It ends with its input, and so cannot outlive the benchmark. */
const BUSY_PROGRAM = `
  new (require('node:worker_threads').Worker)('for (;;);', { eval: true });
  process.stdin.on('end', () => process.exit()).resume();`;

export async function run(): Promise<void> {
  const printPage = startTable('busy programs', 'page, ticks/s', 'new pictures/s', 'threads');
  await withServer((url) =>
    withPage(async (page) => {
      const { pattern, seed, cells } = RECIPE;
      await page.goto(`${url}?pattern=${pattern}&cells=${cells}&seed=${seed}&play&speed=full`);
      await readout(page, 'Tick').filter({ hasText: /[1-9]/ }).waitFor();
      for (const count of PROGRAM_COUNTS) {
        printPage(count, ...(await beside(count, () => watchPage(page))));
      }
    }),
  );

  console.log();
  const printCommand = startTable('busy programs', 'rgby run, ticks/s', 'on one thread');
  for (const count of new Set(PROGRAM_COUNTS)) {
    printCommand(count, ...(await beside(count, timeCommand)));
  }
}

/** Each has a session of its own, as a desktop's programs do: Linux may share its time among those. */
async function beside<Value>(count: number, measure: () => Value | Promise<Value>): Promise<Value> {
  const programs = Array.from({ length: count }, () =>
    spawn(process.execPath, ['-e', BUSY_PROGRAM], { detached: true, windowsHide: true }),
  );
  try {
    await delay(SETTLE_MS);
    return await measure();
  } finally {
    for (const program of programs) program.kill();
  }
}

async function watchPage(page: Page): Promise<(number | string)[]> {
  const rates = await readout(page, 'Tick').evaluate(watchRise, WATCH_MS);
  return [rates.risePerSecond, rates.changesPerSecond, await readout(page, 'Threads').innerText()];
}

/** Whole processes, with default threads and with one. */
function timeCommand(): number[] {
  return withSceneFile(generateArena(RECIPE), COMMAND_TICKS, (path) =>
    [[], ['--threads', '1']].map(
      (flags) => COMMAND_TICKS / runNode([RGBY, 'run', path, ...flags]).seconds,
    ),
  );
}
