/** Draws the gallery's thumbnails by running each sample in the built page, and the page's icons. */
import { chromium } from '@playwright/test';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { preview } from 'vite';
import { findChromium } from './find-chromium.js';

const FOLDER = 'src/ui/cells/gallery/thumbnails';
const SIZE = { width: 352, height: 220 };
const QUALITY = 0.6;

/**
 * The tick at which each sample looks most like itself. Shrinking dims small dots on a dark floor
 * more than distance does, and `gain` makes up for it.
 */
const SHOTS = {
  loom: { tick: 30, gain: 2.2 },
  swarms: { tick: 8, gain: 1.5 },
  coral: { tick: 30, gain: 1.2 },
  boil: { tick: 8, gain: 1.2 },
  four: { tick: 0, gain: 1 },
  crowd: { tick: 60, gain: 1 },
  stripes: { tick: 64, gain: 1 },
  word: { tick: 0, gain: 2.2 },
  frost: { tick: 22, gain: 1 },
  whirlpools: { tick: 0, gain: 1.6 },
  million: { tick: 0, gain: 1 },
  galaxy: { tick: 24, gain: 1 },
};

/**
 * Runs in the page: cuts the floor out of the world's canvas, and shrinks it. Returns WebP bytes.
 * @param {OffscreenCanvas} source An ordinary canvas, whose type Node's scripts do not have.
 * @param {{ width: number, height: number, quality: number, gain: number }} options
 */
async function shrinkFloor(source, { width, height, quality, gain }) {
  /** @type {(x: number, y: number, across: number, down: number) => [number, number]} */
  const floorSpan = (x, y, across, down) => {
    const bytes = source.getContext('2d')?.getImageData(x, y, across, down).data ?? [];
    const pixels = new Uint32Array(Uint8Array.from(bytes).buffer);
    const first = pixels.findIndex((pixel) => pixel !== pixels[0]);
    return [first, pixels.findLastIndex((pixel) => pixel !== pixels[0]) + 1 - first];
  };
  const [left, across] = floorSpan(0, source.height / 2, source.width, 1);
  const [top, down] = floorSpan(source.width / 2, 0, 1, source.height);

  const target = new OffscreenCanvas(width, height);
  const context = target.getContext('2d');
  if (!context) throw new Error('No canvas.');
  const scale = Math.max(width / across, height / down);
  context.imageSmoothingQuality = 'high';
  context.filter = `brightness(${gain}) contrast(${1 + (gain - 1) / 7})`;
  context.translate(width / 2, height / 2);
  context.scale(scale, scale);
  context.drawImage(source, -left - across / 2, -top - down / 2);
  const image = await target.convertToBlob({ type: 'image/webp', quality });
  return [...new Uint8Array(await image.arrayBuffer())];
}

/**
 * A system may cut an icon down to a circle of four fifths its width.
 * @param {import('@playwright/test').Page} page
 */
async function drawIcons(page) {
  const logo = readFileSync('src/ui/logo.svg', 'utf8');
  await page.setContent(`<body style="margin: 20vw; background: #13161e; font-size: 0">${logo}`);
  for (const side of [192, 512]) {
    await page.setViewportSize({ width: side, height: side });
    await page.screenshot({ path: `public/icon-${side}.png` });
  }
}

const server = await preview({ preview: { host: '127.0.0.1' } });
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  await drawIcons(await browser.newPage());
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, { tick, gain }] of Object.entries(SHOTS)) {
    // With reduced motion a sample opens paused.
    const page = await browser.newPage({
      baseURL: server.resolvedUrls?.local[0],
      reducedMotion: 'reduce',
    });
    await page.goto(`?sample=${name}&renderer=cpu`);
    const shownTick = page.getByRole('status', { name: 'Tick', exact: true });
    await shownTick.filter({ hasText: '0' }).waitFor();
    await page.getByLabel('Go to tick').fill(String(tick));
    await page.keyboard.press('Enter');
    await shownTick.filter({ hasText: new RegExp(`^${tick}$`) }).waitFor();
    // A large world is drawn again once the worker knows the view.
    const frameRate = page.getByRole('status', { name: 'Frame rate' });
    await frameRate.filter({ hasText: /^[1-9]/ }).waitFor();
    await frameRate.filter({ hasText: /^0 / }).waitFor();
    const canvas = page.getByRole('img', { name: 'The world' }).locator('canvas').first();
    const image = await canvas.evaluate(shrinkFloor, { ...SIZE, quality: QUALITY, gain });
    writeFileSync(`${FOLDER}/${name}.webp`, Uint8Array.from(image));
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
