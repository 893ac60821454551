import { inspector, openScene, survey } from './testing/cells.ts';
import {
  PHONE,
  button,
  currentTick,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  openFile,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

/** 15 by 15 cells, red but for the first. The middle one sees 9 by 9 of them, and the rest are blind. */
const MIDDLE = 112;
const ROWS = Array.from({ length: 225 }, (_, id) => {
  const [x, y] = [10 + 10 * (id % 15), 10 + 10 * Math.floor(id / 15)];
  return `${x} ${y} 2 ${id === MIDDLE ? 45 : 0} ${id === 0 ? 'g' : 'r'}`;
});
const LATTICE = `160 160\n225\n${ROWS.join('\n')}\n`;

const search = (page) => page.getByRole('group', { name: 'Sight query' });
const sentence = (page) => search(page).getByRole('paragraph');
const slider = (page) => field(page, 'Place in the search');
const row = (page, name) =>
  search(page)
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name }) })
    .getByRole('cell');
const liveIndex = (page) => search(page).locator('th[aria-current]');

async function showSearch(page, id) {
  await enter(page, 'Find cell', id);
  await field(page, 'Show the search').check();
}

test('the search is drawn and counted on the index in use, beside the other two', async ({
  page,
}) => {
  await openScene(page, LATTICE);
  await enter(page, 'Find cell', MIDDLE);
  await expect(inspector(page)).toContainText('80 red');
  await button(page, 'Fit').click();
  const bright = (await survey(page)).red;

  await field(page, 'Show the search').check();
  await expect(row(page, 'Cells found')).toHaveText(['80', '80', '80']);
  await expect(row(page, 'Cells tested')).toHaveText([/^\d+$/, /^\d+$/, '224']);
  await expect(row(page, 'whole')).toHaveText([/^[1-9]/, /^[1-9]/, '0']);
  await expect(liveIndex(page)).toHaveText('kd-tree');
  // The cells in pruned boxes are dimmed.
  expect((await survey(page)).red.count).toBeLessThan(0.7 * bright.count);
  await expectNoSeriousAxeFaults(page);

  const [, onQuadtree] = await row(page, 'Nodes visited').allTextContents();
  await page.getByText('Engine', { exact: true }).click();
  await field(page, 'Index').selectOption('Quadtree');
  await expect(liveIndex(page)).toHaveText('Quadtree');
  await expect(sentence(page)).toContainText(`It visited ${onQuadtree} nodes, and found 80 cells`);
  await field(page, 'Index').selectOption('Brute force');
  await expect(sentence(page)).toContainText('every other cell, 224 in all, to find 80');

  await field(page, 'Show the search').uncheck();
  await expect(search(page)).toBeHidden();
  expect((await survey(page)).red.count).toBe(bright.count);
});

test('the search is stepped and played, and the view narrows with it', SLOW, async ({ page }) => {
  await openScene(page, LATTICE);
  await showSearch(page, 0);
  await button(page, 'Next box').click();
  await expect(sentence(page)).toContainText(/^1 of \d+\. The root’s box holds this cell and 224/);
  await expect(button(page, 'Previous box')).toBeDisabled();
  const cellWidth = async () => (await survey(page)).green.width;
  await expect.poll(cellWidth).toBeLessThan(15);

  await button(page, 'Next box').click();
  await button(page, 'Next box').click();
  await expect(sentence(page)).toContainText(/^3 of \d+\. This box misses the view/);
  await button(page, 'Previous box').click();
  await expect(sentence(page)).toContainText(/^2 of \d+\. .* meets the view/);

  await button(page, 'Run the search').click();
  await expect(button(page, 'Stop the search')).toBeVisible();
  await expect(sentence(page)).toContainText('found 0 cells');
  await expect(button(page, 'Run the search')).toBeVisible();
  await expect.poll(cellWidth).toBeGreaterThan(18);
  await expect(readout(page, 'Tick')).toHaveText('0');

  // From the last box there is nothing left to play.
  await button(page, 'Previous box').click();
  await button(page, 'Run the search').click();
  await expect(sentence(page)).toContainText('found 0 cells');
  await expect(button(page, 'Run the search')).toBeVisible();
});

test('the picture zooms out to a view that is larger than the screen', async ({ page }) => {
  const expectZoomedOut = async () => {
    await expect(sentence(page)).toContainText('found 224 cells');
    await button(page, 'Stop following').click();
    // Fitted, the world is about 3 pixels to a metre.
    await expect.poll(async () => (await survey(page)).green.width).toBeCloseTo(12, -1);
  };
  await openScene(page, LATTICE);
  await showSearch(page, 0);
  await enter(page, 'Range', 150);
  await expectZoomedOut();

  await enter(page, 'Find cell', 0);
  await field(page, 'Show the search').uncheck();
  await button(page, 'Zoom in').click({ clickCount: 3 });
  await field(page, 'Show the search').check();
  await expectZoomedOut();
});

test('a running world has the search of each tick, and stepping it pauses the world', async ({
  page,
}) => {
  await visit(page, '?sample=loom');
  await showSearch(page, 9000);
  await expect(search(page)).toContainText(/Counted at tick \d+\. Pause to count/);
  await expect(row(page, 'Cells tested').last()).toHaveText('19,999');

  await button(page, 'Next box').click();
  await expect(sentence(page)).toContainText(/^1 of/);
  await expect(button(page, 'Play')).toBeVisible();
  const tick = await currentTick(page);
  await expect(search(page)).toContainText(`At tick ${tick}. The underlined`);

  await button(page, 'Step').click();
  await expect(search(page)).toContainText(`At tick ${tick + 1}. The underlined`);
  await expect(slider(page)).toHaveAttribute('aria-valuetext', 'Finished');
  await expect(inspector(page)).toContainText(/It (moved|could not move)/);
});

test('the search follows edits and seeks, and leaves with its cell or its world', async ({
  page,
}) => {
  await openScene(page, LATTICE);
  await showSearch(page, MIDDLE);
  await enter(page, 'Range', 15);
  await expect(row(page, 'Cells found')).toHaveText(['8', '8', '8']);
  await goToTick(page, 1);
  await expect(search(page)).toContainText('At tick 1. The underlined');

  await enter(page, 'Find cell', 999);
  await expect(search(page)).toBeHidden();
  await enter(page, 'Find cell', MIDDLE);
  await button(page, 'Run the search').click();
  await openFile(page, 'one.txt', '10 10\n1\n5 5 1 3 g\n');
  await expect(search(page)).toBeHidden();
  await enter(page, 'Find cell', 0);
  await expect(sentence(page)).toHaveText('There is no other cell to look for.');
  await expect(row(page, 'Nodes visited')).toHaveText(['1', '1', '0']);
});

test.describe('on a phone with reduced motion', () => {
  test.use({ ...PHONE, contextOptions: { reducedMotion: 'reduce' } });

  test('the controls and the sentence show beside the world, and the search plays', async ({
    page,
  }) => {
    const at = await openScene(page, LATTICE);
    await page.touchscreen.tap(...at(10, 10));
    await field(page, 'Show the search').tap();
    await expect(sentence(page)).toBeInViewport({ ratio: 1 });
    await button(page, 'Run the search').tap();
    await expect(sentence(page)).toContainText(/^([2-9]|\d\d) of/);
    await button(page, 'Stop the search').tap();
    await expect(button(page, 'Run the search')).toBeInViewport({ ratio: 1 });
    await expectNoSeriousAxeFaults(page);
  });
});
