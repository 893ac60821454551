import { FOUR_CELLS, exported, openScene } from './testing/cells.ts';
import {
  alert,
  button,
  currentTick,
  expect,
  expectNoSeriousAxeFaults,
  goToTick,
  openFile,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

const table = (page) => page.getByRole('table', { name: /^Ticks\/s on one thread/ });
const progress = (page) => page.getByRole('progressbar', { name: 'Measuring' });
const MEASURED = { timeout: 40_000 };

async function measure(page) {
  await page.getByText('Engine', { exact: true }).click();
  await button(page, 'Measure the indexes').click();
}

async function tableRows(page) {
  const lines = await table(page).getByRole('row').allInnerTexts();
  return lines.map((line) => line.replaceAll(',', '').split('\t'));
}

test(
  'the open world is measured on copies, and charted with a table to copy',
  SLOW,
  async ({ page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await visit(page, '?pattern=random&seed=1&cells=20000&play=0');
    await goToTick(page, 3);
    const before = (await exported(page, 'Scene file')).bytes;
    await measure(page);
    await expect(table(page)).toContainText('from tick 3', MEASURED);
    await expect(page.getByRole('img', { name: /ticks per second against cells/ })).toBeVisible();

    const [headings, ...rows] = await tableRows(page);
    expect(headings).toEqual(['Cells', 'kd-tree', 'Quadtree', 'Brute force']);
    expect(rows.map(([cells]) => cells)).toEqual(['20', '200', '2000', '20000']);
    for (const figure of rows.flat()) expect(Number(figure.replace('~', ''))).toBeGreaterThan(0);
    expect(rows[3][3]).toMatch(/^~/);
    await expect(page.getByText('~ marks an estimate')).toBeVisible();
    await expect(page.getByText(/With 20,000 cells, the kd-tree is an estimated/)).toBeVisible();
    await expectNoSeriousAxeFaults(page);

    await button(page, 'Copy table').click();
    await expect(page.getByText('Copied the table.')).toBeVisible();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    const lines = copied.split(/\r?\n/).map((line) => line.split('\t'));
    expect(lines.slice(1, 6)).toEqual([headings, ...rows]);

    expect(await currentTick(page)).toBe(3);
    expect((await exported(page, 'Scene file')).bytes).toEqual(before);
    await openFile(page, 'four.txt', FOUR_CELLS);
    await expect(table(page)).toBeHidden();
  },
);

test('a running world waits for the measuring, and goes on when that is cancelled', async ({
  page,
}) => {
  await visit(page, '?sample=loom');
  await expect(button(page, 'Pause')).toBeVisible();
  await measure(page);
  await expect(button(page, 'Play')).toBeVisible();
  await expect(button(page, 'Cancel measuring')).toBeFocused();
  const tick = await currentTick(page);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Measure the indexes')).toBeFocused();
  await expect(progress(page)).toBeHidden();
  await expect.poll(() => currentTick(page)).toBeGreaterThan(tick + 3);
  await expect(table(page)).toBeHidden();
  await expect(alert(page)).toBeHidden();
});

test(
  'the world waits for the video dialog too, once the measuring has ended',
  SLOW,
  async ({ page }) => {
    await visit(page, '?sample=loom');
    await expect(button(page, 'Pause')).toBeVisible();
    await measure(page);
    await button(page, 'Export').click();
    await button(page, 'Video').click();
    await expect(button(page, 'Record')).toBeVisible();
    const tick = await currentTick(page);
    await expect(page.getByText('Measured.')).toBeAttached(MEASURED);
    await button(page, 'Record').click();
    await expect(page.getByText(/^Tick \d+ of/)).toBeVisible();
    expect(await currentTick(page)).toBe(tick);
    await button(page, 'Close').click();
    await expect(button(page, 'Pause')).toBeVisible();
  },
);

test('opening another world ends the measuring, and leaves that world paused', async ({ page }) => {
  await visit(page, '?sample=loom');
  await expect(button(page, 'Pause')).toBeVisible();
  await measure(page);
  await expect(progress(page)).not.toHaveJSProperty('value', 0);
  await openFile(page, 'four.txt', FOUR_CELLS);
  await expect(page.getByText('Times each index on copies')).toBeVisible();
  await expect(progress(page)).toBeHidden();
  await expect(button(page, 'Play')).toBeVisible();
  await expect(alert(page)).toBeHidden();
});

test('a world with no cells says that there is nothing to measure', async ({ page }) => {
  await openScene(page, '100 60\n0\n');
  await measure(page);
  await expect(page.getByText('This world has no cells to measure.')).toBeVisible();
});
