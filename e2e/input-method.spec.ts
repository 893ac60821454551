import { FOUR_CELLS, openScene } from './testing/cells.ts';
import { alert, button, expect, field, readout, SLOW, test, visit } from './testing/page.ts';

/** Types into whatever has the focus, through the browser's own interface for input methods. */
async function inputMethod(page) {
  const session = await page.context().newCDPSession(page);
  const compose = (text) =>
    session.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  const accept = (text) => session.send('Input.insertText', { text });
  const send = (key, code, windowsVirtualKeyCode) =>
    session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code, windowsVirtualKeyCode });
  return {
    compose,
    accept,
    /** A key that the input method has handled. Safari sends it after the composition has ended. */
    handled: (key, code = key) => send(key, code, 229),
    async replace(box, text) {
      await box.selectText();
      await compose(text);
      await accept(text);
    },
  };
}

test('an input method’s keys do nothing else, and its full-width figures are numbers', async ({
  page,
}) => {
  await openScene(page, FOUR_CELLS);
  const typing = await inputMethod(page);
  const tick = readout(page, 'Tick');
  const dialog = page.getByRole('dialog');

  await test.step('Go to tick', async () => {
    const goTo = page.getByRole('spinbutton', { name: 'Go to tick' });
    await goTo.focus();
    await typing.compose('１２');
    await page.keyboard.press('Enter');
    await expect(goTo).toHaveValue('１２');
    await typing.accept('１２');
    await typing.handled('Enter');
    await expect(goTo).toHaveValue('12');
    await page.keyboard.press('Home');
    await typing.accept('３');
    await typing.accept('０');
    await page.keyboard.press('ArrowUp');
    await expect(goTo).toHaveAttribute('aria-valuenow', '3013');
    await expect(tick).toHaveText('0');
    await typing.replace(goTo, '十');
    await page.keyboard.press('Enter');
    await expect(alert(page)).toContainText('Go to tick must be a whole number');
    await typing.replace(goTo, '\u3000１２');
    await page.keyboard.press('Enter');
    await expect(tick).toHaveText('12');
  });

  await test.step('shortcuts', async () => {
    await typing.handled('Process', 'KeyG');
    await typing.handled('g', 'KeyG');
    await typing.handled('。', 'Period');
    await expect(tick).toHaveText('13');
    await expect(dialog).toHaveCount(0);
    await typing.handled('，', 'Comma');
    await expect(tick).toHaveText('12');
  });

  await test.step('a form in a dialog', async () => {
    await page.keyboard.press('g');
    const cells = dialog.getByRole('spinbutton').first();
    await cells.selectText();
    await typing.compose('５');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    await typing.accept('１，２００');
    await typing.handled('Escape');
    await expect(cells).toHaveValue('1,200');
    await typing.replace(dialog.getByRole('spinbutton').nth(1), '１２。５');
    await page.keyboard.press('Enter');
    await expect(readout(page, 'Cells')).toHaveText('1200');
  });
});

test('a box that acts at every keystroke waits for composed text', SLOW, async ({ page }) => {
  await visit(page, '?world=battle&seed=1');
  const typing = await inputMethod(page);
  await button(page, 'Balance').click();
  const health = page.getByRole('table').getByRole('spinbutton').first();
  await health.evaluate((box) => {
    window.heard = [];
    box.addEventListener('input', () => window.heard.push(box.value));
  });
  await health.selectText();
  await typing.compose('７');
  await typing.compose('７７');
  await expect(health).toHaveValue('７７');
  await typing.accept('７７');
  await page.keyboard.press('ArrowDown');
  expect(await page.evaluate(() => window.heard)).toEqual(['77', '76']);
  await typing.replace(health, '－１');
  await page.keyboard.press('Enter');
  await expect(health).toHaveAttribute('aria-invalid', 'true');
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Snake' }).click();
  await typing.replace(field(page, 'Width'), '１４');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('banner')).toContainText('14 × 20');
});
