/** A click does what it was aimed at, once, and the keyboard's focus survives it. */
import { inspector, world } from './testing/cells.ts';
import { button, enter, expect, field, test, visit } from './testing/page.ts';

const dialog = (page) => page.getByRole('dialog');
const clickBesideDialog = (page) => page.mouse.click(4, 360);

test('a click beside a dialog closes it, unless it would throw something away', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await button(page, 'Samples').dblclick();
  await expect(dialog(page)).toHaveCount(1);
  await clickBesideDialog(page);
  await expect(dialog(page)).toHaveCount(0);

  for (const act of [
    () => field(page, 'Words').fill('Hello'),
    () => button(page, 'Dissolves').click(),
  ]) {
    await button(page, 'Samples').click();
    await button(page, 'Your own picture').click();
    await act();
    await clickBesideDialog(page);
    await button(page, 'Close').click();
  }

  // The second click would otherwise press whatever the dialog has put under the pointer.
  await page.setViewportSize({ width: 390, height: 568 });
  await button(page, 'Samples').dblclick();
  await expect(dialog(page)).toHaveAccessibleName('Samples and new worlds');
  await button(page, 'Close').click();
  await button(page, 'More').click();
  await button(page, 'Recent work').evaluate((opener) => [opener.click(), opener.click()]);
  await button(page, 'Close').click();
  await expect(dialog(page)).toHaveCount(0);
});

test('a click that ends typing counts, a double click counts once, and the focus stays', async ({
  page,
}) => {
  await visit(page, '?sample=crowd&play=0');
  await page.getByText('Rule', { exact: true }).click();
  // A rule with no name has no line about it, so the buttons move up as this one takes effect.
  await field(page, 'Own colour, at least').fill('5');
  await button(page, 'Watch it in a random world').click({ delay: 150 });
  await expect(page.getByRole('banner')).not.toContainText('Crowd');
  await expect(field(page, 'Own colour, at least')).toHaveValue('5');

  await page.getByText('Engine', { exact: true }).click();
  await button(page, 'Measure the indexes').dblclick();
  await button(page, 'Cancel measuring').click();

  await enter(page, 'Find cell', 1);
  await button(page, 'Stop following').press('Enter');
  await expect(inspector(page)).toBeHidden();
  await expect(page.locator('.section:focus')).toContainText('Find cell');

  await button(page, 'How it works').focus();
  await page.keyboard.press('b');
  await expect(world(page)).toBeFocused();
});

test('a control that moves while it is pressed is clicked once, unless the pointer leaves', async ({
  page,
}) => {
  await visit(page, '?sample=four&play=0');
  const step = button(page, 'Step');
  await step.evaluate((control) => control.addEventListener('click', () => window.clicks++));
  const clicksOfPress = async (style, during) => {
    await step.evaluate((control) => {
      control.style = '';
      window.clicks = 0;
    });
    await step.hover();
    await page.mouse.down();
    await step.evaluate((control, text) => (control.style = text), style);
    await during?.();
    await page.mouse.up();
    return page.evaluate(() => window.clicks);
  };
  expect(await clicksOfPress('translate: 0 -100px')).toBe(1);
  expect(await clicksOfPress('translate: 0 -2px')).toBe(1);
  expect(await clicksOfPress('translate: 0 -100px', () => page.mouse.move(4, 360))).toBe(0);
  expect(await clicksOfPress('display: none')).toBe(0);
});
