import { readSession } from '#shared/session/format.ts';
import {
  button,
  downloaded,
  expect,
  field,
  goToTick,
  readout,
  test,
  visit,
} from './testing/page.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

const press = (page, init) => page.locator('body').dispatchEvent('keydown', init);

test('in a rule field, Ctrl+S saves the typed number, and Ctrl+Z undoes typing before edits', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await deleteLargeCell(page);
  await button(page, 'Play').click();
  await page.getByRole('heading', { name: 'Rule' }).click();
  const ownAtLeast = field(page, 'Own colour, at least');
  await ownAtLeast.selectText();
  await page.keyboard.type('9');
  await page.keyboard.press('Control+z');
  await expect(ownAtLeast).toHaveValue('3');

  await ownAtLeast.selectText();
  await page.keyboard.type('7');
  const { bytes } = await downloaded(page, () => page.keyboard.press('Control+s'));
  const { log } = readSession('saved.rgby', new Uint8Array(bytes));
  expect(log.map(({ command }) => command)).toMatchObject([
    { type: 'remove' },
    { type: 'setRule', rule: { ownAtLeast: 7 } },
  ]);
  await expect(ownAtLeast).toBeFocused();

  await page.keyboard.type('1');
  await page.keyboard.press('Control+z');
  await expect(ownAtLeast).toHaveValue('7');
  await page.keyboard.press('Control+z');
  await expect(field(page, 'Known as')).toHaveValue('Standard');
  await expect(ownAtLeast).toHaveValue('3');
  await expect(cellCount(page)).toHaveText('2');

  await page.keyboard.type('1');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  await field(page, 'Known as').selectOption('Swarms');
  await expect(ownAtLeast).toHaveValue('17');
  await ownAtLeast.press('ArrowUp');
  await expect(field(page, 'Known as')).toHaveValue('No name');
});

test('keys work on other layouts, and a clicked timeline leaves the arrows to Snake', async ({
  page,
}) => {
  await visit(page, '?world=snake');
  const pace = field(page, 'Pace').locator('option:checked');
  await press(page, { key: '[', code: 'Digit5', altKey: true });
  await expect(pace).toHaveText(/1\/2/);
  await press(page, { key: ']', code: 'Digit9', altKey: true, ctrlKey: true });
  await expect(pace).toHaveText('Real time');

  await goToTick(page, 4);
  await field(page, 'Timeline').focus();
  await page.keyboard.press('ArrowDown');
  await expect(readout(page, 'Tick')).toHaveText('3');
  await page.keyboard.press('End');
  await expect(readout(page, 'Tick')).toHaveText('4');
  await expect(button(page, 'Undo')).toBeDisabled();

  await press(page, { key: 'ц', code: 'KeyW' });
  await expect(button(page, 'Undo')).toBeEnabled();

  await visit(page, '?world=snake&seed=1');
  await goToTick(page, 4);
  await field(page, 'Timeline').click();
  await expect(readout(page, 'Tick')).toHaveText('2');
  await expect(page.getByText('Steer, or take over')).toBeVisible();
  await page.keyboard.press('ArrowUp');
  await expect(button(page, 'Undo')).toBeEnabled();
});
