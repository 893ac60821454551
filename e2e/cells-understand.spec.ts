import { FOUR_CELLS, expectCells, inspector, openScene, survey } from './testing/cells.ts';
import {
  PHONE,
  alert,
  button,
  dropFile,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  openFile,
  readout,
  test,
  visit,
} from './testing/page.ts';

/** Yellow 0 is against red 1, which is against the top wall. Green 2 falls freely. */
const SCENE = '60 40\n3\n24 37 3 9 y\n30 37 3 0 r\n50 30 2 0 g\n3\n10 2\n1 0\n2 2\n';

test('a clicked cell is inspected, with whom it saw and what stopped it', async ({ page }) => {
  const at = await openScene(page, SCENE);
  await expect(inspector(page)).toBeHidden();
  await page.mouse.click(...at(24, 37));
  await expect(inspector(page)).toContainText('Cell 0');
  await expect(inspector(page)).toContainText('1 red0 green');
  await expect(field(page, 'Range')).toHaveValue('9');

  await button(page, 'Step').click();
  await expect(inspector(page)).toContainText('cell 1 was in its way');
  await expect(inspector(page)).toContainText('It stayed yellow');
  const { danger: blockerRing } = await survey(page);
  expect(Math.abs(blockerRing.centre[0] - at(30, 37)[0])).toBeLessThan(3);

  await page.keyboard.press('Escape');
  await expect(inspector(page)).toBeHidden();
});

test('Find cell brings a cell close, and the view follows it through time', async ({ page }) => {
  await openScene(page, FOUR_CELLS.replace('100 60', '1000 600'));
  await enter(page, 'Find cell', 0);
  await expect.poll(async () => (await survey(page)).red.width).toBeGreaterThan(25);
  const before = (await survey(page)).red.centre;
  await goToTick(page, 3000);
  await expect(inspector(page)).toContainText(/y(210|209\.9999)/);
  expect((await survey(page)).red.centre).toEqual(before);

  await enter(page, 'Find cell', 77);
  await expect(inspector(page)).toContainText('There is no cell 77');
});

test('dropped answers are graded, and a wrong line leads to its cell and tick', async ({
  page,
}) => {
  await openScene(page, SCENE);
  const answers = page.getByRole('region', { name: 'Answers' });
  await dropFile(page, 'right.txt', '50 20 g\n24 37 y\n50 28 g\n');
  await expect(answers).toContainText('all 3 lines are right');

  await dropFile(page, '<b>mine.txt', '50 20 g\n24 37 y\n50 28 b\n');
  await expect(answers).toContainText('<b>mine.txt: 1 of 3 lines is wrong');
  await answers.getByRole('button', { name: /^Line 3: cell 2 at tick 30/ }).click();
  await expect(readout(page, 'Tick')).toHaveText('30');
  await expect(inspector(page)).toContainText('Cell 2');
  await expect(inspector(page)).toContainText('It moved a full step down');
  await expectNoSeriousAxeFaults(page);
});

test('long grading shows its progress beside a running world, and can be given up', async ({
  page,
}) => {
  // These drift for fifteen million ticks, so there is no frozen or cycling stretch to jump over.
  const rows = Array.from({ length: 7000 }, (_, row) => `1 ${3 * row + 2} 1 0 y`);
  await openScene(page, ['1000000 30000', rows.length, ...rows, 1, '900000 0'].join('\n'));
  const answers = page.getByRole('region', { name: 'Answers' });
  const progress = answers.getByRole('progressbar', { name: 'Grading' });
  await dropFile(page, 'far.txt', '1 2 y\n');
  await expect.poll(() => progress.evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await button(page, 'Play').click();
  await expect(readout(page, 'Tick')).toHaveText(/^\d\d/);

  await button(page, 'Forget these answers').click();
  await expect(answers).toContainText('This scene has 1 query');

  // Opening another world ends the grading too, without a word.
  await dropFile(page, 'far.txt', '1 2 y\n');
  await expect(progress).toBeVisible();
  await dropFile(page, 'next.txt', SCENE);
  await expect(answers).toContainText('This scene has 3 queries');
  await dropFile(page, 'right.txt', '50 20 g\n24 37 y\n50 28 g\n');
  await expect(answers).toContainText('all 3 lines are right');
  await expect(alert(page)).toHaveCount(0);
});

test('a scene and its answers may come together, and bad files among them are named', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  const files = {
    'mine.txt': '9.5 1 y',
    'bad.txt': '10 2 many',
    'worse.txt': '10',
    'scene.txt': '10 2 1 1 1 0.5 0 y 1 100 0',
  };
  await field(page, 'Open file').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    })),
  );
  await expect(page.getByRole('region', { name: 'Answers' })).toContainText('lines are right');
  await expect(alert(page)).toContainText(/bad.txt, line 1.*\sworse.txt, line 1/);
});

test('a number out of bounds gets an alert, which lasts until it is corrected', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await page.getByText('Rule', { exact: true }).click();
  await enter(page, 'Own share over, %', 150);
  await expect(alert(page)).toContainText('from 0 up to 100');
  await expect(field(page, 'Own share over, %')).toHaveValue('70');
  await enter(page, 'Own share over, %', 50);
  await expect(alert(page)).toHaveCount(0);
});

test('answers dropped on a world without queries are refused, and it stays', async ({ page }) => {
  await openScene(page, FOUR_CELLS);
  await dropFile(page, 'mine.txt', '50 20 g\n');
  await expect(alert(page)).toContainText('no queries');
  await expectCells(page, 4);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a tap inspects a cell, and presses nothing that slides under it', async ({ page }) => {
    await visit(page, '?sample=four');
    await openFile(page, 'one.txt', '10 20 1 5 10 5 0 r 1 0 0');
    await expect(readout(page, 'Cells')).toHaveText('1');
    await page.touchscreen.tap(112, 395);
    await expect(page.getByText('Step once to see')).toBeInViewport();
    await expect(button(page, 'Inspect')).toHaveAttribute('aria-pressed', 'true');
  });
});
