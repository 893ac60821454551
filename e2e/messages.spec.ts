/** What the page says is true, for as long as it says it. */
import {
  alert,
  button,
  chooseFile,
  currentTick,
  enter,
  expect,
  field,
  paste,
  readout,
  test,
  visit,
} from './testing/page.ts';
import { cellCount, deleteLargeCell, openTrio } from './testing/trio.ts';

test('a file of another kind is called what it seems to be', async ({ page }) => {
  await visit(page, '?sample=four');
  for (const [name, content, verdict] of [
    ['notes.pdf', '%PDF-1.7\n1 0 obj\n<< >>\n', 'seems to be a PDF document'],
    ['package.json', '{ "name": "other", "version": 1 }', 'seems to be JSON, but no roster'],
    ['answers.out', '', 'is empty'],
  ]) {
    await chooseFile(page, name, content);
    await expect(alert(page)).toContainText(`${name} ${verdict}. This page opens a scene`);
  }
  await expect(cellCount(page)).toHaveText('4');
});

test('a pasted link opens its world, on any host, and a foreign one is named', async ({ page }) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  const link = new URL(await field(page, 'Link address').inputValue());
  await button(page, 'Close').click();

  await paste(page, new URL('?world=snake', link).href);
  await expect(readout(page, 'Score')).toBeVisible();
  await paste(page, `https://rgby.example/${link.search}${link.hash}\n`);
  await expect(cellCount(page)).toHaveText('3');
  await paste(page, 'https://news.example/today');
  await expect(alert(page)).toHaveText('The pasted link leads to news.example, not to a world.');
});

test('an alert stays while the world runs, and goes with the next act that works', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await button(page, 'Play').click();
  await chooseFile(page, 'broken.txt', '10 10\n1\n5 5 one 2 r\n');
  await expect(alert(page)).toContainText('broken.txt');
  const tick = await currentTick(page);
  await expect.poll(() => currentTick(page)).toBeGreaterThan(tick + 3);
  await expect(alert(page)).toContainText('broken.txt');
  await deleteLargeCell(page);
  await expect(alert(page)).toHaveCount(0);

  await enter(page, 'Go to tick', -1);
  await button(page, 'Pause').click();
  await expect(button(page, 'Play')).toBeVisible();
  await expect(alert(page)).toContainText('Go to tick must be');
  await button(page, 'Step').click();
  await expect(alert(page)).toHaveCount(0);
});

test('Undo in a running world says that it went back', async ({ page }) => {
  await visit(page, '?sample=four');
  await openTrio(page);
  await deleteLargeCell(page);
  await button(page, 'Play').click();
  await expect.poll(() => currentTick(page)).toBeGreaterThan(3);
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Undo went back to tick 0')).toBeVisible();
  await expect(cellCount(page)).toHaveText('3');
});
