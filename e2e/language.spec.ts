/** Which language the page speaks, and switching it. */
import { chinese } from '#messages/zh/catalogue.ts';
import {
  PHONE,
  alert,
  button,
  chooseFile,
  currentTick,
  expect,
  field,
  readout,
  switchWorld,
  test,
  visit,
} from './testing/page.ts';
import { deleteLargeCell, openTrio } from './testing/trio.ts';

const expectLanguage = (page, lang) => expect(page.locator('html')).toHaveAttribute('lang', lang);
const tick = (page) => page.locator('.transport .readouts output').first();

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-TW' });

  test('the page fetches only Chinese, and ?lang= wins, also after a reload', async ({ page }) => {
    const scripts = [];
    page.on('request', (request) => scripts.push(request.url()));
    await page.goto('?world=snake');
    await expect(button(page, '撤销')).toBeVisible();
    await expectLanguage(page, 'zh-CN');
    const texts = scripts
      .filter((url) => url.endsWith('.js'))
      .map(async (url) => (await page.request.get(url)).text());
    const fetched = (await Promise.all(texts)).join('');
    expect([fetched.includes('最近记录'), fetched.includes('Recent work')]).toEqual([true, false]);

    await visit(page, '?world=snake&lang=en');
    await switchWorld(page, 'Cell Life');
    await page.reload();
    await expect(button(page, 'Undo')).toBeVisible();
    await expectLanguage(page, 'en');
  });

  test('a browser that is too old is told so in Chinese', async ({ page }) => {
    await page.addInitScript('delete HTMLElement.prototype.showPopover');
    await page.goto('./');
    await expect(alert(page)).toContainText(/^[^a-z]*浏览器.*Safari 17/m);
  });
});

test('a switch keeps the running world, its edits and its answers, and is remembered', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  const link = await field(page, 'Link address').inputValue();
  await page.keyboard.press('Escape');
  await field(page, 'Pace').selectOption('4 ×');
  await button(page, 'Play').click();
  await expect(tick(page)).not.toHaveText('0');
  const before = await currentTick(page);

  await button(page, '简体中文').press('Enter');
  await expect(button(page, '暂停')).toBeVisible();
  await expect(button(page, 'English')).toBeFocused();
  await expect(page).toHaveTitle(/^\p{Script=Han}[^a-z]+$/u);
  await expect(page.locator('.speeds option:checked')).toHaveText('4 ×');
  await expect.poll(async () => Number(await tick(page).textContent())).toBeGreaterThan(before);
  await button(page, chinese['export.menu']).click();
  await page.locator('.menu:popover-open button').first().click();
  await expect(page.locator('.link-row input').first()).toHaveValue(link);
  await page.keyboard.press('Escape');

  await page.getByText(chinese['rulePanel.title'], { exact: true }).click();
  await page.locator('details[open] select').first().selectOption({ index: 1 });
  await expect(button(page, '撤销')).toBeEnabled();

  await button(page, 'English').click();
  await expectLanguage(page, 'en');
  await chooseFile(page, 'one.txt', '10 10\n1\n5 5 1 2 r\n1\n0 0\n');
  await expect(page.getByRole('banner')).toContainText('one.txt');
  await button(page, 'Recent work').click();
  await expect(page.getByRole('dialog')).toContainText(/Four cells.* 4 cells/);
  await page.keyboard.press('Escape');
  await chooseFile(page, 'mine.txt', '5 6 r\n');
  await expect(page.getByRole('region', { name: 'Answers' })).toContainText('mine.txt');
  await button(page, '简体中文').click();
  await expect(page.getByRole('region', { name: chinese['answers.title'] })).toContainText(
    'mine.txt',
  );
  await page.goto('./');
  await expect(button(page, '撤销')).toBeVisible();
  await expect(alert(page)).toBeHidden();
});

test.describe('on a phone that stores nothing', () => {
  test.use(PHONE);

  test('a switch loses no edit', async ({ page }) => {
    await page.addInitScript(() => {
      for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException('Blocked', 'SecurityError');
          },
        });
      }
    });
    await visit(page, '?sample=four');
    await openTrio(page);
    await deleteLargeCell(page);
    await button(page, 'More').click();
    await button(page, '简体中文').click();
    await expect(readout(page, chinese['cellView.cells'])).toHaveText('2');
    await expect(alert(page)).toContainText('自动保存');
    await button(page, '撤销').click();
    await expect(readout(page, chinese['cellView.cells'])).toHaveText('3');
    await expect(page).toHaveURL(/lang=zh-CN/);
  });
});
