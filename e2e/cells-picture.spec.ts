import { toPixel } from '#ui/cells/render/bitmap.ts';
import { ALLOWED_SHARE } from '#ui/cells/render/flash-meter.ts';
import { worstFlashing } from '#ui/cells/render/testing/flashes.ts';
import {
  drag,
  expectCells,
  exported,
  findColours,
  inspector,
  mapping,
  openScene,
  survey,
} from './testing/cells.ts';
import {
  PHONE,
  button,
  currentTick,
  expect,
  expectNoSeriousAxeFaults,
  field,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import { colourAt, decode, openVideoDialog, record } from './testing/video.ts';

/** One yellow cell, whose step is a twentieth of the picture's width. */
const RUNNER = '1.5 1\n1\n0.2 0.5 0.1 0 y\n';

/**
 * Touching cells 0.8 px apart, none of which can move: blue ones against the left wall, and yellow
 * ones against the right. They fill a band 16 m high. A last one rests alone under the top wall.
 */
function bandScene() {
  const rows = Array.from({ length: 16 * 1000 }, (_, id) => {
    const [column, row] = [id % 1000, Math.floor(id / 1000)];
    return `${column + 0.5} ${row + 292.5} 0.5 0 ${column < 500 ? 'b' : 'y'}\n`;
  });
  return `1000 600\n${rows.length + 1}\n${rows.join('')}300 599.5 0.5 0 r\n`;
}

/** After each animation frame, notes the Tick read-out and where the yellow cell's left edge is. */
function recordRunner() {
  const canvas = document.querySelector('.cells-viewport canvas');
  const tick = document.querySelector('.readouts output');
  const row = new OffscreenCanvas(canvas.width, 1).getContext('2d', { willReadFrequently: true });
  const request = window.requestAnimationFrame;
  window.seen = [];
  window.requestAnimationFrame = (callback) =>
    request((nowMs) => {
      callback(nowMs);
      row.drawImage(canvas, 0, -Math.round(0.47 * canvas.height));
      const { data } = row.getImageData(0, 0, canvas.width, 1);
      const left = data.findIndex((level, at) => at % 4 === 0 && level > 200) / 4;
      if (left > 0) window.seen.push({ tick: Number(tick.textContent), left });
    });
}

/** Touching red cells that cannot move. All see their own colour, and so change it on every tick. */
function strobeScene(columns, rows) {
  const lines = Array.from({ length: columns * rows }, (_, id) => {
    return `${(id % columns) + 0.5} ${Math.floor(id / columns) + 0.5} 0.5 1 r\n`;
  });
  return `${columns} ${rows}\n${lines.length}\n${lines.join('')}`;
}

/**
 * After each animation frame, notes its time and the 8 × 8 pixels in the middle of the canvas. The
 * page is told that frames come 30 times a second at least, since slow ones would need no easing.
 */
function recordMiddle() {
  const canvas = document.querySelector('.cells-viewport canvas');
  const middle = new OffscreenCanvas(8, 8).getContext('2d', { willReadFrequently: true });
  const request = window.requestAnimationFrame;
  // A WebGL canvas is blank in a frame that did not draw on it.
  const hasDrawn = (pixels) => pixels.some((pixel) => pixel & 0xffffff);
  let timeMs = performance.now();
  let lastMs = timeMs;
  window.seen = [];
  window.requestAnimationFrame = (callback) =>
    request((nowMs) => {
      timeMs += Math.min(nowMs - lastMs, 33);
      lastMs = nowMs;
      callback(timeMs);
      middle.drawImage(canvas, 4 - (canvas.width >> 1), 4 - (canvas.height >> 1));
      const pixels = [...new Int32Array(middle.getImageData(0, 0, 8, 8).data.buffer)];
      if (hasDrawn(pixels)) window.seen.push({ timeMs, pixels });
    });
}

/** The weakest channel over the strongest: under a third in each colour, and over half in their mix. */
function greyness({ pixels }) {
  const sums = [0, 8, 16].map((shift) =>
    pixels.reduce((sum, pixel) => sum + ((pixel >> shift) & 255), 0),
  );
  return Math.min(...sums) / Math.max(...sums);
}

for (const renderer of ['cpu', 'webgl']) {
  for (const [view, columns, rows] of [
    ['near', 3, 3],
    ['far', 300, 180],
  ]) {
    test(
      `${renderer}, ${view}: a strobe is eased, even in a pan, and paused it is exact`,
      SLOW,
      async ({ page }) => {
        await page.setViewportSize({ width: 640, height: 480 });
        await openScene(page, strobeScene(columns, rows), `&renderer=${renderer}`);
        await page.evaluate(recordMiddle);
        await button(page, 'Play').click();
        const takeSeen = () => page.evaluate(() => window.seen.splice(0));
        const seen = [];
        await expect(async () => {
          seen.push(...(await takeSeen()));
          expect(seen.slice(-8).filter((frame) => greyness(frame) > 0.6)).toHaveLength(8);
        }).toPass({ intervals: [100], timeout: 30_000 });
        expect(worstFlashing(seen, { width: 8, height: 8 }, 341 / 8)).toBeLessThan(ALLOWED_SHARE);
        await drag(page, [300, 150], [308, 158]);
        await page.waitForFunction(() => window.seen.length > 4, null, { polling: 50 });
        // Slow frames may miss a colour, and drift from grey. Only a picture that is not eased jumps.
        const greys = [seen.at(-1), ...(await takeSeen())].map(greyness);
        const ratios = greys.slice(1).map((grey, before) => grey / greys[before]);
        expect(Math.min(...ratios)).toBeGreaterThan(0.6);

        await button(page, 'Pause').click();
        await expect(async () => {
          const colour = ['red', 'green', 'blue', 'yellow'][(await currentTick(page)) % 4];
          expect((await survey(page))[colour].count).toBeGreaterThan(20_000);
        }).toPass();
        await expect(readout(page, 'Frame rate')).toHaveText('0 frames/s');
      },
    );
  }

  test(`${renderer}: a cell glides up to the tick in the read-out, and a pause shows that tick`, async ({
    page,
  }) => {
    const at = await openScene(page, RUNNER, `&renderer=${renderer}&speed=0.0625`);
    const stepPx = at(1 / 15, 0)[0] - at(0, 0)[0];
    await page.evaluate(recordRunner);
    await button(page, 'Play').click();
    await page.waitForFunction(() => window.seen.at(-1)?.tick >= 3);
    await page.keyboard.press('Space');
    await expect(button(page, 'Play')).toBeVisible();

    const seen = await page.evaluate(() => window.seen);
    const behind = seen.map(({ tick, left }) => tick - (left - seen[0].left) / stepPx);
    expect(seen[0].tick).toBe(0);
    expect(Math.min(...behind)).toBeGreaterThan(-0.05);
    expect(Math.max(...behind)).toBeLessThan(1.05);
    expect(new Set(behind.map((steps) => Math.round(10 * steps))).size).toBeGreaterThan(4);
    const [x] = (await survey(page)).yellow.centre;
    expect(Math.abs(x - at(0.2 + (await currentTick(page)) / 15, 0)[0])).toBeLessThan(2);
  });

  test(`${renderer}: from far the colours are in place, through pan, zoom and export`, async ({
    page,
  }) => {
    const at = await openScene(page, bandScene(), `&renderer=${renderer}`);
    // How far the blue half's right end is from where it should be, and whether it has no holes.
    const expectBlue = async (endX, leastHeight) => {
      await expect(async () => {
        const { blue } = await survey(page);
        expect(Math.abs(blue.left + blue.width - endX)).toBeLessThan(4);
        expect(blue.height).toBeGreaterThan(leastHeight);
        expect(blue.count).toBeGreaterThan(0.85 * blue.width * blue.height);
      }).toPass();
    };
    const middle = at(500, 300);
    await expectBlue(middle[0], 9);
    const { blue, yellow } = await survey(page);
    expect(Math.abs(blue.centre[1] - middle[1])).toBeLessThan(2);
    expect(yellow.count / blue.count).toBeCloseTo(1, 1);
    const picture = await exported(page, 'Picture (PNG)');
    const found = await page.evaluate(findColours, { base64: picture.bytes.toString('base64') });
    expect(found.blue.count).toBe(blue.count);

    await page.mouse.move(...middle);
    await page.mouse.wheel(0, -200);
    await expectBlue(middle[0], 16);
    await drag(page, [300, 200], [600, 200]);
    await expectBlue(middle[0] + 300, 16);
    await expect.poll(async () => (await survey(page)).blue.left).toBeLessThan(middle[0] - 330);
  });
}

test('a strobe is eased in an exported GIF', async ({ page }) => {
  await openScene(page, strobeScene(3, 3));
  await openVideoDialog(page, { 'To tick': 24, Format: 'GIF', Size: 'Small' });
  const times = Array.from({ length: 22 }, (_, tick) => tick / 15);
  const { pictures } = await decode(page, await record(page), times);
  const frames = pictures.map((picture, at) => {
    const colour = colourAt(picture, 0.4 * picture.width, picture.height / 2);
    return { timeMs: 1000 * times[at], pixels: [toPixel(colour)] };
  });
  expect(new Set(frames.map(({ pixels }) => pixels[0])).size).toBeGreaterThan(4);
  expect(worstFlashing(frames, { width: 1, height: 1 }, 341)).toBe(0);
});

test('from far a click still hits the cell under the pointer', async ({ page }) => {
  const at = await openScene(page, bandScene());
  await expect.poll(async () => (await survey(page)).blue.count).toBeGreaterThan(4000);
  const [x, y] = at(300, 599.5);
  await page.mouse.click(x, y + 2);
  await expect(inspector(page)).toContainText('Cell 16000');
  await button(page, 'Delete').click();
  await page.mouse.click(x, y + 2);
  await expectCells(page, 16_000);
  await expect(inspector(page)).toContainText('There is no cell 16000');
});

test('from near, a long pan finds the cells that were out of view', async ({ page }) => {
  await openScene(page, '400 60\n2\n20 30 4 0 r\n380 30 4 0 g\n');
  const at = await mapping(page, 400, 60);
  await page.mouse.move(...at(20, 30));
  await page.mouse.wheel(0, -500);
  await expect.poll(async () => (await survey(page)).green.count).toBe(0);
  for (let drags = 0; drags < 3; drags++) await drag(page, [800, 150], [200, 150]);
  await expect.poll(async () => (await survey(page)).green.count).toBeGreaterThan(1000);
});

test('a mark lies where it belongs, on screen and in an exported picture', async ({ page }) => {
  const at = await openScene(page, '100 60\n2\n60 20 4 0 y\n68 20 4 0 b\n');
  await button(page, 'Step').click();
  await page.mouse.click(...at(60, 20));
  await expect(inspector(page)).toContainText('Cell 0');
  const { danger, blue } = await survey(page);
  const { bytes } = await exported(page, 'Picture (PNG)');
  const found = await page.evaluate(findColours, { base64: bytes.toString('base64') });
  // The ring around the cell that stopped it.
  expect(Math.abs(danger.centre[1] - blue.centre[1])).toBeLessThan(2);
  expect(Math.abs(danger.left + danger.width - blue.left - blue.width)).toBeLessThan(8);
  expect(found.danger.left - found.blue.left).toBe(danger.left - blue.left);
  expect(found.danger.top - found.blue.top).toBe(danger.top - blue.top);
});

test('WebGL is told to take flat values from the first vertex', async ({ page }) => {
  await page.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    const provoking = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (mode) => (window.provokingVertex = mode),
    };
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === 'WEBGL_provoking_vertex' ? provoking : getExtension.call(this, name);
    };
  });
  await visit(page, '?sample=four&renderer=webgl');
  expect(await page.evaluate(() => window.provokingVertex)).toBe(0x8e4d);
});

test.describe('under reduced motion', () => {
  test.use({ reducedMotion: 'reduce' });

  test('a running world is shown as stills, with the reason and a switch that lasts', async ({
    page,
  }) => {
    await visit(page, '?pattern=loom&cells=2000');
    await expect(page.getByRole('region', { name: 'Motion' })).toContainText('Animation effects');
    await expectNoSeriousAxeFaults(page);
    await readout(page, 'Tick').evaluate((output) => {
      window.ticks = [];
      const note = () => window.ticks.push(Number(output.textContent));
      new MutationObserver(note).observe(output, { childList: true });
    });
    await button(page, 'Play').click();
    await page.waitForFunction(() => window.ticks.length >= 4);
    // Real time is 15 ticks a second, so fewer than three stills a second are over 5 ticks apart.
    expect(await page.evaluate(() => window.ticks[3])).toBeGreaterThan(4 * 5);

    await field(page, 'Full motion').check();
    await page.waitForFunction(() => window.ticks.at(-1) - window.ticks.at(-4) === 3);
    await page.reload();
    await expect(field(page, 'Full motion')).toBeChecked();
  });

  test.describe('on a phone', () => {
    test.use(PHONE);

    test('the reason and the switch come as a notice', async ({ page }) => {
      await visit(page, '?sample=four');
      await button(page, 'Play').tap();
      await button(page, 'Show full motion').tap();
      await expect(field(page, 'Full motion')).toBeChecked();
    });
  });
});

test('without reduced motion there is no such switch', async ({ page }) => {
  await visit(page, '?sample=four');
  await expect(field(page, 'Full motion')).toBeHidden();
});
