import { world } from './testing/cells.ts';
import {
  SLOW,
  button,
  currentTick,
  enter,
  expect,
  field,
  findWorker,
  goToTick,
  openFile,
  readout,
  test,
  visit,
} from './testing/page.ts';

const seekProgress = (page) => page.getByRole('progressbar', { name: 'Seeking' });

/** Blind cells that drift along a wide world, and so never come to rest. */
async function openDrift(page, count) {
  const rows = Array.from({ length: count }, (_, row) => `1 ${2 * row + 1} 0.5 0 y`);
  await visit(page, '?sample=four');
  await openFile(page, 'drift.txt', [`1000000 ${2 * count}`, count, ...rows].join('\n'));
}

/** Each look at the simulation's clock now takes a fifth of a millisecond, and seems to take 100. */
async function makeSeeksLong(page) {
  const worker = await findWorker(page, 'main');
  await worker.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => {
      const startMs = now();
      while (now() < startMs + 0.2);
      return 500 * startMs;
    };
  });
}

async function expectToLandOn(page, tick) {
  await expect(readout(page, 'Tick')).toHaveText(String(tick));
  await expect(seekProgress(page)).toHaveCount(0);
  await expect(field(page, 'Timeline')).toHaveValue(String(tick));
}

test('Pace shows the speed in force, and any choice takes effect', async ({ page }) => {
  await visit(page, '?sample=four&speed=full');
  await expect(field(page, 'Pace')).toHaveValue('No limit');
  await field(page, 'Pace').selectOption('Real time');
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'false');
  await field(page, 'Pace').selectOption('No limit');
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Full speed').click();
  await expect(field(page, 'Pace')).toHaveValue('Real time');

  await page.evaluate(() => {
    for (const key of ']]]')
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expect(field(page, 'Pace')).toHaveValue('16 ×');
});

test('ten quick steps go ten ticks, in a quick world and in a slow one', SLOW, async ({ page }) => {
  await openDrift(page, 10);
  await field(page, 'Go to tick').pressSequentially('298');
  for (const key of ['ArrowUp', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expectToLandOn(page, 300);
  await expect(world(page)).toBeFocused();
  const tenTimes = async (action) => {
    for (let press = 0; press < 10; press++) await action();
  };
  const stepTenEachWay = async () => {
    await field(page, 'Timeline').focus();
    await tenTimes(() => page.keyboard.press('ArrowLeft'));
    await expectToLandOn(page, 290);
    await tenTimes(() => page.keyboard.press(','));
    await expectToLandOn(page, 280);
    await tenTimes(() => button(page, 'Step back').dispatchEvent('click'));
    await tenTimes(() => page.keyboard.press('.'));
    await tenTimes(() => button(page, 'Step').dispatchEvent('click'));
    await tenTimes(() => page.keyboard.press('ArrowRight'));
    await expectToLandOn(page, 300);
    await expect(field(page, 'Timeline')).toBeFocused();
  };
  await stepTenEachWay();
  await makeSeeksLong(page);
  await stepTenEachWay();
});

test('during a long seek each control works at once, or is disabled', async ({ page }) => {
  await openDrift(page, 10_000);
  await enter(page, 'Go to tick', 5_000_000);
  await field(page, 'Find cell').focus();
  for (const name of ['Play', 'Undo', 'Redo', 'Save', 'Export', 'Brush']) {
    await expect(button(page, name)).toBeDisabled();
  }
  await expect(field(page, 'Find cell')).toBeDisabled();
  await expect(page.getByRole('main')).toBeFocused();
  await expect(page.getByRole('group', { name: 'Tool in hand' })).toHaveCSS('opacity', '0.38');

  await page.keyboard.press(' ');
  await page.keyboard.press(',');
  await expect(page.getByText('Going to 4,999,999')).toBeVisible();
  await page.keyboard.press(']');
  await expect(field(page, 'Pace')).toHaveValue('2 ×');

  await button(page, 'Cancel').dispatchEvent('click');
  await expect(button(page, 'Play')).toBeEnabled();
  await expect(field(page, 'Find cell')).toBeFocused();
  const stoppedAt = await currentTick(page);
  await button(page, 'Step').click();
  await expectToLandOn(page, stoppedAt + 1);
  await expect(field(page, 'Pace')).toHaveValue('2 ×');
});

test('dragging the timeline disables nothing, however slow the world', async ({ page }) => {
  await openDrift(page, 10);
  await goToTick(page, 300);
  await makeSeeksLong(page);
  const disablings = await page.evaluateHandle(() => {
    const seen = [];
    const observer = new MutationObserver((changes) => seen.push(...changes));
    observer.observe(document.body, { subtree: true, attributeFilter: ['inert'] });
    return seen;
  });
  const { x, y, width, height } = await field(page, 'Timeline').boundingBox();
  await page.mouse.move(x + width - 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 3, y + height / 2, { steps: 12 });
  await expect(readout(page, 'Tick')).toHaveText(await field(page, 'Timeline').inputValue());
  await page.mouse.up();
  expect(await disablings.evaluate((seen) => seen.length)).toBe(0);
  const tick = await currentTick(page);
  await page.keyboard.press('ArrowLeft');
  await expectToLandOn(page, tick - 1);
});
