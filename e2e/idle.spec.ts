import { openScene } from './testing/cells.ts';
import {
  button,
  currentTick,
  expect,
  findWorker,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.framesAsked = 0;
    window.requestAnimationFrame = (callback) => {
      window.framesAsked++;
      return request(callback);
    };
    /** How many animation frames the page asks for while twenty go by. */
    window.countAsking = async () => {
      const before = window.framesAsked;
      for (let frame = 0; frame < 20; frame++) await new Promise(request);
      return window.framesAsked - before;
    };
  }),
);

const asking = (page) => page.evaluate(() => window.countAsking());

async function expectIdle(page) {
  await expect(readout(page, 'Frame rate')).toHaveText('0 frames/s');
  await expect(readout(page, 'Simulation rate')).toHaveText('0 ticks/s');
  expect(await asking(page)).toBe(0);
}

for (const [world, address, play] of [
  ['Cell Life', '?sample=loom&play=0', 'Play'],
  ['Calabash Battle', '?world=battle&seed=1', 'Play'],
  ['Snake', '?world=snake&size=200x200&seed=1', 'Start'],
]) {
  test(
    `${world} asks for every frame while it runs, and for none while paused`,
    SLOW,
    async ({ page }) => {
      await visit(page, address);
      await button(page, play).click();
      await expect(readout(page, 'Frame rate')).toHaveText(/^[1-9]/);
      expect(await asking(page)).toBeGreaterThanOrEqual(19);
      await button(page, 'Pause').click();
      await expectIdle(page);

      const tick = await currentTick(page);
      await page.keyboard.press('.');
      await expect(readout(page, 'Tick')).toHaveText(String(tick + 1));
      await expect(readout(page, 'Frame rate')).toHaveText(/^[1-9]/);
      await expectIdle(page);

      await page.setViewportSize({ width: 1100, height: 650 });
      await expect(readout(page, 'Frame rate')).toHaveText(/^[1-9]/);
      await expectIdle(page);
    },
  );
}

test('a paused battle is drawn again for a zoom', async ({ page }) => {
  await visit(page, '?world=battle&seed=1');
  const picture = () =>
    page.getByRole('img', { name: 'The battlefield' }).evaluate((canvas) => canvas.toDataURL());
  await expect.poll(() => asking(page)).toBe(0);
  const before = await picture();
  await button(page, 'Zoom in').click();
  await expect.poll(async () => (await picture()) === before).toBe(false);
});

test('a frozen world asks for no frames, though it is playing', async ({ page }) => {
  await openScene(page, '10 10\n1\n5 8.5 1 0 r\n');
  await button(page, 'Play').click();
  await expect(page.getByText('Frozen')).toBeVisible();
  await expectIdle(page);
  await expect(button(page, 'Pause')).toBeVisible();
});

test('both rates fall while the worker is held up, and come back', SLOW, async ({ page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...input) {
        super(...input);
        window.simulationWorker ??= this;
      }
    };
  });
  await visit(page, '?sample=loom');
  const tickRate = async () => parseFloat(await readout(page, 'Simulation rate').textContent());
  await expect.poll(tickRate).toBeGreaterThan(10);

  const worker = await findWorker(page, 'main');
  await worker.evaluate(() => {
    addEventListener('message', ({ data }) => data.gate && Atomics.wait(data.gate, 0, 0));
  });
  await page.evaluate(() => {
    window.gate = new Int32Array(new SharedArrayBuffer(4));
    window.simulationWorker.postMessage({ gate: window.gate });
  });
  await expect.poll(tickRate).toBeLessThan(1);
  await expect(readout(page, 'Frame rate')).toHaveText('0 frames/s');
  await page.evaluate(() => {
    Atomics.store(window.gate, 0, 1);
    Atomics.notify(window.gate, 0);
  });
  await expect.poll(tickRate).toBeGreaterThan(10);
});
