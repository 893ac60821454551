import {
  alert,
  button,
  chooseFile,
  currentTick,
  downloaded,
  dropFile,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  openFile,
  PHONE,
  paste,
  readout,
  switchWorld,
  test,
  visit,
} from './testing/page.ts';
import { cellCount, deleteLargeCell, openTrio, TRIO } from './testing/trio.ts';

test('the page opens isolated and playing, with every promised name in view', async ({ page }) => {
  await visit(page);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(0);
  await button(page, 'Pause').click();

  const buttons = [
    'Play',
    'Step',
    'Step back',
    'Full speed',
    'Recolour',
    'Delete',
    'Undo',
    'Redo',
    'Save',
  ];
  for (const name of buttons) await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  for (const name of ['Open file', 'Go to tick', 'Find cell', 'Tick', 'Cells']) {
    await expect(field(page, name)).toBeInViewport({ ratio: 1 });
  }
  await expect(page.getByRole('contentinfo')).toContainText(/ticks\/s.*frames\/s.*thread/);
  await expectNoSeriousAxeFaults(page);
});

test('the transport steps, seeks, scrubs and runs until the world freezes', async ({ page }) => {
  const tick = readout(page, 'Tick');
  await visit(page, '?sample=four');
  await openTrio(page);
  await expect(tick).toHaveText('0');
  await button(page, 'Step').click({ clickCount: 3 });
  await expect(tick).toHaveText('3');
  await button(page, 'Step back').click();
  await expect(tick).toHaveText('2');
  await goToTick(page, 1200);
  await field(page, 'Timeline').fill('40');
  await expect(tick).toHaveText('40');

  await enter(page, 'Go to tick', -1);
  await expect(alert(page)).toContainText('whole number from 0');
  await expect(tick).toHaveText('40');

  // At real time this would take three minutes.
  await button(page, 'Full speed').click();
  await button(page, 'Play').click();
  await expect(page.getByRole('contentinfo').getByText('Frozen')).toBeVisible();
  expect(await currentTick(page)).toBeGreaterThan(2700);
});

test('a long seek shows its progress and can be cancelled', async ({ page }) => {
  // These drift for fifteen million ticks, so there is no frozen or cycling stretch to jump over.
  const rows = Array.from({ length: 5000 }, (_, row) => `1 ${3 * row + 2} 1 0 y`);
  await visit(page, '?sample=four');
  await openFile(page, 'drift.txt', ['1000000 20000', rows.length, ...rows].join('\n'));
  await enter(page, 'Go to tick', 5_000_000);
  await expect(page.getByRole('progressbar', { name: 'Seeking' })).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(button(page, 'Play')).toBeVisible();
  expect(await currentTick(page)).toBeLessThan(5_000_000);
});

test('the keyboard runs time and history, and ? lists the keys', async ({ page }) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await deleteLargeCell(page);
  await page.keyboard.press('Control+z');
  await expect(cellCount(page)).toHaveText('3');
  await page.keyboard.press('Control+Shift+Z');
  await expect(cellCount(page)).toHaveText('2');
  for (const key of ['.', '.', '.', ',']) await page.keyboard.press(key);
  await expect(readout(page, 'Tick')).toHaveText('2');
  await page.keyboard.press(']');
  await expect(field(page, 'Pace')).toHaveValue('2 ×');

  // Space plays after a button was clicked, but presses a button that Tab has reached.
  await button(page, 'Step back').click();
  await page.keyboard.press('Space');
  await button(page, 'Pause').click();
  await goToTick(page, 1);
  await button(page, 'Play').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect(readout(page, 'Tick')).toHaveText('2');
  await expect(button(page, 'Play')).toBeVisible();

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Play or pause');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Step')).toBeFocused();
});

test('a scene may be dropped or pasted on any world, and a bad one changes nothing', async ({
  page,
}) => {
  await visit(page, '?world=snake');
  await dropFile(page, 'broken.txt', '10 10\n1\n5 5 one 2 r\n');
  await expect(alert(page)).toContainText('broken.txt');
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('1');
  await expect(readout(page, 'Score')).toBeVisible();

  await dropFile(page, 'trio.txt', TRIO);
  await expect(cellCount(page)).toHaveText('3');
  await expect(alert(page)).toHaveCount(0);
  await expect(page).toHaveURL(/\?world=cells$/);

  await paste(page, '10 10\n1\n5 5 1 2 r\n');
  await expect(cellCount(page)).toHaveText('1');
});

test('a file of several slices arrives whole', async ({ page }) => {
  const remark = `# ${'-'.repeat(2 ** 20)}\n`;
  const rows = Array.from({ length: 9 }, (_, id) => `${1 + 2 * id} 1 0.5 0 r\n`);
  await visit(page, '?sample=four');
  await openFile(page, 'long.txt', `20 2\n9\n${rows.join(remark)}`);
  await expect(cellCount(page)).toHaveText('9');
  await enter(page, 'Find cell', 8);
  await expect(page.getByRole('region', { name: 'Inspector' })).toContainText('x17y1');
});

test('a saved session opens its own world at its tick, and a cut-off one says so', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await deleteLargeCell(page);
  await goToTick(page, 25);
  const { name, bytes } = await downloaded(page, () => button(page, 'Save').click());
  expect(name).toBe('trio.rgby');

  await switchWorld(page, 'Snake');
  await chooseFile(page, name, bytes.subarray(0, -9));
  await expect(alert(page)).toContainText('cut off');
  await expect(readout(page, 'Score')).toBeVisible();

  await openFile(page, name, bytes);
  await expect(readout(page, 'Tick')).toHaveText('25');
  await expect(cellCount(page)).toHaveText('2');
  await button(page, 'Undo').click();
  await expect(cellCount(page)).toHaveText('3');
});

test('markup in a name or an address stays text', async ({ page }) => {
  const markup = '<img src=x id=injected>';
  await visit(page, `?world=${encodeURIComponent(markup)}`);
  await expect(alert(page)).toContainText(`no world called “${markup}”`);
  await openTrio(page, markup);
  await deleteLargeCell(page);
  await openTrio(page);
  await expect(page.getByText(`Your edits to “${markup}”`)).toBeVisible();
  await button(page, 'Recent work').click();
  await expect(page.getByRole('dialog')).toContainText(markup);
  await expect(page.locator('#injected')).toHaveCount(0);
  await expectNoSeriousAxeFaults(page);
});

test('with reduced motion nothing plays unasked', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await visit(page, '?sample=four&play&speed=full');
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('1');
});

test('a link can ask for a sample to open paused', async ({ page }) => {
  await visit(page, '?sample=four&play=false&speed=full');
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('1');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the bars fit, and the menus reach the rest', async ({ page }) => {
    await visit(page, '?sample=four');
    for (const control of await page.locator('header, footer').getByRole('button').all()) {
      await expect(control).toBeInViewport({ ratio: 1 });
    }
    await button(page, 'Side panel').tap();
    await expect(field(page, 'Find cell')).toBeInViewport();
    await button(page, 'More').tap();
    const { name } = await downloaded(page, () => button(page, 'Save').tap());
    expect(name).toMatch(/\.rgby$/);
    await button(page, 'Cell Life').tap();
    await page.getByRole('link', { name: 'Snake' }).tap();
    await expect(readout(page, 'Score')).toBeInViewport();
    await expectNoSeriousAxeFaults(page);
  });
});
