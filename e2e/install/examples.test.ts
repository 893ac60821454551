/** The folder examples/, copied beside the installed tarball. */
import { chromium, expect as expectPage } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { rgby } from '#cli/testing/rgby.ts';
import { findChromiumForTests } from '../../scripts/find-chromium.js';
import { installTarball } from '../../scripts/testing/tarball.ts';

let folder;

beforeAll(() => {
  ({ folder } = installTarball());
  const filter = (path) => !path.endsWith('tsconfig.json');
  cpSync(join(import.meta.dirname, '../../examples'), folder, { recursive: true, filter });
});

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('the sweep goes on from its saves, to the counts of one unbroken run', () => {
  const sweep = (tick) =>
    execFileSync(process.execPath, ['sweep.js', tick], { cwd: folder, encoding: 'utf8' });
  sweep('20');
  const rows = sweep('50').trim().split('\n').slice(1);

  const input = rgby(['generate', '--cells', '20000', '--seed', '7']).stdout;
  const expected = [30, 50, 70].map((percent) => {
    const words = ['stats', '-', '--ticks', '50', '--rule', `3-${percent}-1-10`, '--json'];
    const { red, green, blue, yellow } = JSON.parse(rgby(words, { input }).stdout);
    return [percent, 20, 50, red, green, blue, yellow].join(',');
  });
  expect(rows).toEqual(expected);
  expect(readdirSync(folder)).toContain('over-70.rgby');
});

describe('the Vite app', () => {
  const local = { host: '127.0.0.1', port: 0 };
  const settings = () => ({ root: join(folder, 'canvas'), logLevel: 'error' });

  async function serveBuilt(options) {
    await build({ ...settings(), ...options });
    return preview({ ...settings(), ...options, preview: local });
  }

  test.each([
    ['built', 2, () => serveBuilt()],
    [
      'built with no configuration, and so not isolated',
      1,
      () => serveBuilt({ configFile: false }),
    ],
    ['from source', 2, async () => (await createServer({ ...settings(), server: local })).listen()],
  ])('%s, draws four colours on %i threads', async (_, threads, serve) => {
    const browser = await chromium.launch({ executablePath: findChromiumForTests() });
    const server = await serve();
    onTestFinished(() => browser.close().then(() => server.close()));
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.goto(server.resolvedUrls.local[0]);

    const caption = new RegExp(`^Tick \\d{2,}, threads: ${threads}$`);
    await expectPage(page.getByText(caption)).toBeVisible({ timeout: 60_000 });
    const inks = await page.evaluate(() => {
      const canvas = document.querySelector('canvas');
      const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      pen.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(
        pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return [...new Set(pixels.filter((pixel) => pixel >>> 24 === 255))];
    });
    // Alpha, blue, green and red.
    expect(inks).toEqual(expect.arrayContaining([0xff5f5aff, 0xff84dc3d, 0xffff9a4c, 0xff3fd2ff]));
    expect(faults).toEqual([]);
  });
});
