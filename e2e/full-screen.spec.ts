import { FOUR_CELLS, openScene, world } from './testing/cells.ts';
import {
  PHONE,
  alert,
  button,
  dropFile,
  expect,
  expectNoSeriousAxeFaults,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import { findScreenFaults } from './testing/screen-faults.ts';

const legend = (page) => page.getByRole('region', { name: 'Legend' });
const bar = (page) => page.getByRole('contentinfo');
const rest = (page) => page.clock.fastForward(5000);
const hasWholeScreen = (page) => page.evaluate(() => document.fullscreenElement !== null);

test.beforeEach(({ page }) => page.clock.install());

test('full screen shows the world alone, with its rule and a bar that fades', async ({ page }) => {
  await openScene(page, FOUR_CELLS);
  const panel = page.getByRole('group', { name: 'Panel', exact: true });
  const before = await world(page).boundingBox();
  await page.getByText('Rule', { exact: true }).click();
  await page.getByRole('listitem').getByRole('spinbutton').first().fill('7');

  await button(page, 'Full screen').click();
  await expect(page.getByRole('banner')).toBeHidden();
  await expect(panel).toBeHidden();
  expect(await hasWholeScreen(page)).toBe(true);
  expect(await world(page).boundingBox()).toMatchObject({ x: 0, y: 0, width: 1280 });
  await expect(legend(page)).toContainText('7 or more of its own, over 70%');
  expect(await page.evaluate(findScreenFaults, 0.85)).toEqual([]);

  await rest(page);
  await expect(bar(page)).toHaveCSS('opacity', '0');
  await page.keyboard.press('.');
  await expect(readout(page, 'Tick')).toHaveText('1');
  await page.mouse.click(640, 300);
  await expect(bar(page)).toHaveCSS('opacity', '1');
  await expect(panel).toBeHidden();

  await dropFile(page, 'broken.txt', 'not a scene');
  await expect(alert(page)).toBeInViewport();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Full screenV');
  await button(page, 'Close').click();
  await dropFile(page, 'other.txt', FOUR_CELLS);
  await expect(legend(page)).toContainText('3 or more of its own');

  // The browser leaves by itself, as it does on Escape.
  await page.evaluate(() => document.exitFullscreen());
  await expect(panel).toBeVisible();
  expect(await world(page).boundingBox()).toEqual(before);
  for (const key of ['v', 'Escape']) {
    await page.keyboard.press('v');
    await expect(page.getByRole('banner')).toBeHidden();
    await page.keyboard.press(key);
    await expect(page.getByRole('banner')).toBeVisible();
    expect(await hasWholeScreen(page)).toBe(false);
  }
});

test('the bar stays while it is hovered, or has the keyboard’s focus', SLOW, async ({ page }) => {
  await visit(page, '?world=snake&seed=1');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.keyboard.press('v');
  await expect(legend(page)).toHaveText('Score0');
  await expectNoSeriousAxeFaults(page);
  await button(page, 'Step').click();
  await page.keyboard.press('.');
  await rest(page);
  await expect(bar(page)).toHaveCSS('opacity', '1');
  await page.mouse.move(100, 100);
  await rest(page);
  await expect(bar(page)).toHaveCSS('opacity', '0');
  await page.keyboard.press('Tab');
  await rest(page);
  await expect(bar(page)).toHaveCSS('opacity', '1');
});

test('the top bar has room for its buttons at every width', SLOW, async ({ page }) => {
  await visit(page, '?world=snake&seed=1');
  for (const width of [560, 621, 761, 1001, 1121, 1241, 1361]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(button(page, 'Side panel'), `${width} px`).toBeInViewport({ ratio: 1 });
  }
});

test.describe('on a phone that has no full screen for pages', () => {
  test.use(PHONE);

  test('each world fills the window, and a game keeps its pads', SLOW, async ({ page }) => {
    await page.addInitScript(() => {
      delete Document.prototype.fullscreenEnabled;
      delete Document.prototype.fullscreenElement;
      delete Element.prototype.requestFullscreen;
    });
    for (const address of ['?sample=four', '?world=snake&seed=1', '?world=battle&seed=1']) {
      await page.setViewportSize(PHONE.viewport);
      await visit(page, address);
      await button(page, 'More').tap();
      await button(page, 'Full screen').tap();
      await page.getByText('the world fills the window').tap();
      for (const [width, height] of [
        [320, 568],
        [568, 320],
        [844, 390],
      ]) {
        await page.setViewportSize({ width, height });
        expect(await page.evaluate(findScreenFaults, 0.5), `${address} ${width}`).toEqual([]);
      }
    }
    await rest(page);
    await expect(bar(page)).toHaveCSS('opacity', '0');
    await page.locator('.battle-pad button').first().tap();
    await expect(bar(page)).toHaveCSS('opacity', '1');
    await button(page, 'Exit full screen').tap();
    await expect(page.getByRole('banner')).toBeVisible();
  });
});
