import {
  FOUR_CELLS,
  expectCells,
  exported,
  inspector,
  openScene,
  survey,
} from './testing/cells.ts';
import {
  PHONE,
  alert,
  button,
  currentTick,
  downloaded,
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

test('Find cell gives the keyboard back', async ({ page }) => {
  await openScene(page, SCENE);
  await page.keyboard.press('/');
  await page.keyboard.type('2');
  await page.keyboard.press('Enter');
  await expect(inspector(page)).toContainText('Cell 2');
  await page.keyboard.press('Space');
  await expect(button(page, 'Pause')).toBeVisible();
});

test('the Inspector explains a tick of a reopened session, through edits and a new index', async ({
  page,
}) => {
  await openScene(page, SCENE);
  await goToTick(page, 30);
  const session = await downloaded(page, () => page.keyboard.press('Control+s'));
  await openFile(page, 'saved.rgby', session.bytes);
  await dropFile(page, 'mine.txt', '50 20 g\n24 37 y\n50 28 b\n');
  await page.getByRole('button', { name: /^Line 3: cell 2 at tick 30/ }).click();
  await expect(inspector(page)).toContainText('It moved a full step down');

  await page.getByText('Engine', { exact: true }).click();
  await field(page, 'Index').selectOption('Quadtree');
  await enter(page, 'Radius', 1);
  await expect(page.getByText('The world was edited after that')).toBeVisible();
  await expect(inspector(page)).toContainText('It moved a full step down');
  await enter(page, 'Find cell', 0);
  await expect(inspector(page)).toContainText('cell 1 was in its way');
  await expect(readout(page, 'Tick')).toHaveText('30');
});

test('a settled world is said to be cycling or frozen, whatever its index', async ({ page }) => {
  await openScene(page, '4 4\n4\n1 1 1 3 r\n3 1 1 3 r\n1 3 1 3 r\n3 3 1 3 r\n', '&speed=full');
  await button(page, 'Play').click();
  await expect(page.getByText('Cycling')).toHaveAttribute('data-hint', /every 4 ticks/);

  await openFile(page, 'still.txt', '10 10\n1\n5 8.5 1 0 r\n');
  await button(page, 'Play').click();
  await expect(page.getByText('Frozen')).toBeVisible();
  const tick = await currentTick(page);
  await page.getByText('Engine', { exact: true }).click();
  await field(page, 'Index').selectOption('Quadtree');
  await enter(page, 'Find cell', 0);
  await expect(inspector(page)).toContainText('the top wall');
  expect(await currentTick(page)).toBe(tick);
});

test('the chart has rows for a jump, and marks the current tick', async ({ page }) => {
  await openScene(page, FOUR_CELLS);
  await goToTick(page, 1_000_000);
  await goToTick(page, 250_000);
  const share = async () => {
    const plot = await page.locator('.u-over').boundingBox();
    return ((await page.locator('.cells-chart-now').boundingBox()).x - plot.x) / plot.width;
  };
  await expect.poll(share).toBeCloseTo(0.25, 1);
  expect(String((await exported(page, 'Populations (CSV)')).bytes)).toContain('\n512000,1,1,1,1\r');
});

test('without context.reset, outlines are drawn and cleared', async ({ page }) => {
  await page.addInitScript(() => delete CanvasRenderingContext2D.prototype.reset);
  const at = await openScene(page, SCENE);
  await button(page, 'Step').click();
  await page.mouse.click(...at(24, 37));
  await expect.poll(async () => (await survey(page)).danger.count).toBeGreaterThan(0);
  await goToTick(page, 0);
  await expect.poll(async () => (await survey(page)).danger.count).toBe(0);
});

test('Ctrl and one notch of the wheel zooms a modest step', async ({ page }) => {
  const at = await openScene(page, SCENE);
  const before = (await survey(page)).green.width;
  await page.mouse.move(...at(50, 30));
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await survey(page)).green.width / before).toBeCloseTo(1.22, 1);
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

  test('the explanation is in sight without scrolling', async ({ page }) => {
    await openScene(page, SCENE);
    await button(page, 'Step').click();
    await page.touchscreen.tap(...(await survey(page)).green.centre);
    await expect(page.getByText('It stayed green')).toBeInViewport({ ratio: 1 });
  });
});
