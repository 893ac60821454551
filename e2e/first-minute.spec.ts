import { FOUR_CELLS, inspector, openScene, world } from './testing/cells.ts';
import {
  PHONE,
  button,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  openFile,
  paste,
  readout,
  test,
  visit,
} from './testing/page.ts';

const LEGEND =
  /Red up\s*Green down\s*Blue left\s*Yellow right\s*Cells change colour by what they see/;
const legend = (page) => page.getByRole('region', { name: 'Legend' });
const openRulePanel = (page) => page.getByText('Rule', { exact: true }).click();

test('the legend stays in sight, and opens into an account of the live rule', async ({ page }) => {
  await visit(page, '?sample=four&rule=4-50-2-25');
  await button(page, 'Side panel').click();
  await world(page).click();
  await expect(legend(page)).toContainText(LEGEND);
  await expect(legend(page)).toBeInViewport({ ratio: 1 });

  await button(page, 'How it works').click();
  const guide = page.getByRole('dialog');
  await expect(guide).toContainText('at least 4 of its own colour, and they are over 50% of all');
  await expect(guide).toContainText('A red cell sees 4 red among 7, and turns green.');
  await expect(guide).toContainText('at least 2 of the previous colour, and they are under 25%');
  await expect(guide).toContainText('A red cell sees 2 yellow among 9, and turns yellow.');
  await expectNoSeriousAxeFaults(page);
  await button(page, 'Close').click();

  await page.keyboard.press('/');
  await openRulePanel(page);
  await enter(page, 'Own share over, %', 100);
  await expect(button(page, 'Undo')).toBeEnabled();
  await button(page, 'How it works').click();
  await expect(guide).toContainText(/over 100% .*With these numbers it never applies/);
});

test('the rule is two numbered sentences, and the Inspector says what each would do', async ({
  page,
}) => {
  await openScene(page, '100 60\n1\n20 10 4 9 b\n');
  await openRulePanel(page);
  const sentences = page.locator('ol').getByRole('listitem');
  await expect(sentences).toHaveText([/^If a cell sees .* next colour\.$/, /^Otherwise, /]);
  await expect(field(sentences.first(), 'Own colour, at least')).toHaveValue('3');
  await expect(field(sentences.last(), 'Previous share under, %')).toHaveValue('10');

  await enter(page, 'Find cell', 0);
  await button(page, 'Step').click();
  await expect(inspector(page)).toContainText(/rule 1 needs .* blue to turn it yellow/);
  await expect(inspector(page)).toContainText(/rule 2 needs .* green to turn it green/);
  await expectNoSeriousAxeFaults(page);
});

/** Four cells is to be stepped through, with a cell chosen. */
async function expectReadyToStep(page) {
  await expect(page.getByRole('main').getByText('choose it, and step')).toBeVisible();
  await expect(legend(page)).toBeVisible();
  await expect(button(page, 'Inspect')).toHaveAttribute('aria-pressed', 'true');
  await expect(field(page, 'Pace')).toHaveValue('Real time');
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('1');
}

test('a sample opens as its advice needs, unless its address says otherwise', async ({ page }) => {
  await visit(page, '?sample=four&tool=brush&speed=full&play');
  await expect(button(page, 'Brush')).toHaveAttribute('aria-pressed', 'true');
  await expect(button(page, 'Full speed')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByText('Frozen')).toBeVisible();
  await paste(page, new URL('?sample=four', page.url()).href);
  await expectReadyToStep(page);

  await paste(page, new URL('?sample=stripes', page.url()).href);
  await expect(field(page, 'Pace')).toHaveValue('1/4 ×');
  await openFile(page, 'scene.txt', FOUR_CELLS);
  await expect(field(page, 'Pace')).toHaveValue('Real time');

  await page.setViewportSize(PHONE.viewport);
  for (const name of ['Brush', 'Full speed', 'Side panel', 'Samples']) {
    await button(page, name).click();
  }
  await page.getByRole('button', { name: /^Four cells/ }).click();
  await expectReadyToStep(page);
});

test('a sample says what to watch for, until it is edited', async ({ page }) => {
  await visit(page, '?sample=four');
  await button(page, 'Samples').click();
  await expect(page.getByRole('dialog').getByText(/^Watch /)).toHaveCount(12);
  await page.getByRole('button', { name: 'Crowd' }).click();
  const line = page.getByRole('main').getByText('Watch cells of every size');
  await expect(line).toBeVisible();
  await openRulePanel(page);
  await enter(page, 'Own colour, at least', 1);
  await expect(line).toBeHidden();
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the legend can be read, and each tool has its name and its advice', async ({ page }) => {
    await visit(page, '?sample=four&play=0');
    for (const [width, height] of [
      [320, 568],
      [568, 320],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      for (const [tool, advice] of [
        ['Recolour', 'Tap a cell to change its colour.'],
        ['Brush', 'Drag to fill free space.'],
        ['Move', 'Drag a cell to a free spot.'],
        ['Inspect', 'Tap a cell to see why it acts.'],
      ]) {
        const name = await button(page, tool).getByText(tool).boundingBox();
        expect(name.width).toBeGreaterThan(20);
        await button(page, tool).tap();
        await expect(page.getByText(advice)).toBeInViewport({ ratio: 1 });
      }
      await expect(legend(page)).toContainText(LEGEND);
      await expect(legend(page)).toBeInViewport({ ratio: 1 });
    }
  });
});
