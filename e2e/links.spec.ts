import { exportedRows } from './testing/cells.ts';
import {
  alert,
  button,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  paste,
  PHONE,
  readout,
  switchWorld,
  test,
  visit,
} from './testing/page.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

const banner = (page) => page.getByRole('banner');

async function openShare(page) {
  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
}

test('a large world whose rule changed on the way is linked as the same run', async ({ page }) => {
  await visit(page, '?pattern=random&cells=5000&play=0');
  await goToTick(page, 20);
  await page.getByText('Rule', { exact: true }).click();
  await enter(page, 'Own colour, at least', 1);
  await expect(button(page, 'Undo')).toBeEnabled();
  await goToTick(page, 30);
  const rows = await exportedRows(page);
  await openShare(page);
  await expect(button(page, 'From tick 30')).toHaveAttribute('aria-pressed', 'true');
  const present = await field(page, 'Link address').inputValue();
  await button(page, 'From the start').click();
  const start = await field(page, 'Link address').inputValue();
  await expectNoSeriousAxeFaults(page);

  await visit(page, `${present}&play=0&fbclid=1`.replaceAll('&', '&amp;'));
  await expect(readout(page, 'Tick')).toHaveText('30');
  expect(await exportedRows(page)).toEqual(rows);

  await paste(page, `${start}&play=0`.replace('http://', '').replace(/.{40}/g, '$&\n'));
  await expect(readout(page, 'Tick')).toHaveText('0');
  await expect(field(page, 'Own colour, at least')).toHaveValue('3');
  await expect(page.getByText('Stopped before')).toHaveCount(0);
  await goToTick(page, 30);
  expect(await exportedRows(page)).toEqual(rows);

  await page.goto(start.split('#')[0]);
  await expect(alert(page)).toContainText('cut off');
});

test('Back and Forward move between the worlds that were open, with their edits', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await button(page, 'Samples').click();
  await page.getByRole('button', { name: /^Crowd/ }).click();
  await expect(banner(page)).toContainText('Crowd');
  await openTrio(page);
  await deleteLargeCell(page);
  await switchWorld(page, 'Snake');

  await page.goBack();
  await expect(cellCount(page)).toHaveText('2');
  await openShare(page);
  await page.goBack();
  await expect(banner(page)).toContainText('Crowd');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.goBack();
  await expect(banner(page)).toContainText('Four cells');

  await page.evaluate(() => history.go(3));
  await expect(readout(page, 'Score')).toBeVisible();
  await page.reload();
  await expect(readout(page, 'Score')).toBeVisible();
  await page.goBack();
  await expect(cellCount(page)).toHaveText('2');
  await expect(alert(page)).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test("a link has its world's name, as text, and its frame fits either way up", async ({
    page,
  }) => {
    const name = '<i id=injected>Tom &amp; 李 #1?';
    await visit(page, '?sample=four');
    await openTrio(page, name);
    await openShare(page);
    const link = await field(page, 'Link address').inputValue();
    const html = await field(page, 'HTML to embed').inputValue();
    await visit(page, link);
    await expect(banner(page)).toContainText(name);
    await expect(page.locator('#injected')).toHaveCount(0);

    await page.setContent(`<meta name="viewport" content="width=device-width">
      <table><tr><td>${html}</td></tr></table>`);
    for (const size of [PHONE.viewport, { width: 844, height: 390 }]) {
      await page.setViewportSize(size);
      const { x, y, width, height } = await page.locator('iframe').boundingBox();
      expect(x + width).toBeLessThanOrEqual(size.width);
      expect(y + height).toBeLessThan(size.height);
    }
  });
});
