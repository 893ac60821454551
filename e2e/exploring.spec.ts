import { expectCells, exportedRows, openScene } from './testing/cells.ts';
import {
  button,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

const FIELDS = [
  'Own colour, at least',
  'Own share over, %',
  'Previous colour, at least',
  'Previous share under, %',
];

const openRulePanel = (page) => page.getByText('Rule', { exact: true }).click();
const ruleOn = async (page) =>
  (await Promise.all(FIELDS.map((name) => field(page, name).inputValue()))).join('-');

test('a named rule is an edit, and can be watched in a world that suits it', async ({ page }) => {
  await visit(page, '?sample=four');
  await openRulePanel(page);
  await field(page, 'Known as').selectOption('Boil');
  await expect.poll(() => ruleOn(page)).toBe('6-55-9-85');
  await expect(page.getByText('small blobs of colour well up')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(field(page, 'Known as')).toHaveValue('Standard');

  await button(page, 'Redo').click();
  await expect(field(page, 'Known as')).toHaveValue('Boil');
  await button(page, 'Watch it in a random world').click();
  await expectCells(page, 5000);
  expect(await ruleOn(page)).toBe('6-55-9-85');

  await button(page, 'Samples').click();
  await field(page, 'How many').fill('50');
  await button(page, 'New random world').click();
  await expectCells(page, 50);
  expect(await ruleOn(page)).toBe('6-55-9-85');
});

test('where cells see too few, the panel offers a world for the rule, and keeps the work', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await openRulePanel(page);
  await field(page, 'Known as').selectOption('Boil');
  await expect(page.getByText('too few for Boil, which needs about 20.')).toBeVisible();
  await button(page, 'Watch it where they see enough').click();
  await expectCells(page, 40_000);
  await expect(page.getByText('Watch ringed bubbles boil')).toBeVisible();
  expect(await ruleOn(page)).toBe('6-55-9-85');
  await expect(page.getByText('too few for')).toBeHidden();

  // Only a measurement of this world, and not of the last, says dozens.
  await field(page, FIELDS[0]).fill('200');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/see about \d\d others.*rule 1.*at least 200/)).toBeVisible();
  await page.goBack();
  await expectCells(page, 4);
  await expect(page.getByText('too few for Boil')).toBeVisible();
});

test('Surprise me wakes a frozen world', SLOW, async ({ page }) => {
  await page.addInitScript(() => {
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (words) =>
      words instanceof Uint32Array ? words.fill(2) : draw(words);
  });
  await visit(page, '?pattern=random&cells=1200&seed=11&density=35&play=0');
  await goToTick(page, 400);
  await expect(page.getByText('Frozen')).toBeVisible();
  await openRulePanel(page);
  await button(page, 'Surprise me').click();
  await expect(page.getByText('kept a copy of 400 cells alive.')).toBeVisible();
  await expect.poll(() => ruleOn(page)).not.toBe('3-70-1-10');
  await goToTick(page, 2000);
  await expect(page.getByText(/^(Frozen|Cycling)$/)).toBeHidden();
  await expectNoSeriousAxeFaults(page);
});

test('Surprise me can be stopped, and says when no rule will do', async ({ page }) => {
  await visit(page, '?pattern=random&cells=400&density=1&sight=0');
  await openRulePanel(page);
  // In one task, so that the search cannot end first.
  const whileSearching = await button(page, 'Surprise me').evaluate((start) => {
    start.click();
    const section = start.closest('details');
    const text = section.innerText;
    [...section.querySelectorAll('button')].find((one) => one.innerText === 'Stop trying').click();
    return text;
  });
  expect(whileSearching).toContain('Trying rules on a small copy');
  await expect(page.getByText('Trying rules')).toBeHidden();
  await expect(button(page, 'Surprise me')).toBeEnabled();

  await openScene(page, '10 10\n1\n5 5 1 1 r\n');
  await openRulePanel(page);
  await button(page, 'Surprise me').click();
  await expect(page.getByText('None of 300 rules kept a copy of 1 cell alive.')).toBeVisible();
  await expect(button(page, 'Undo')).toBeDisabled();
  await expect(page.getByText('Cells here see hardly any others')).toBeVisible();
  await button(page, 'Surprise me in a random world').click();
  await expectCells(page, 5000);
  await expect(page.getByText(/Trying rules on|a copy of 400 cells/)).toBeVisible();
});

test('a new random world has the density and the sight asked for, and so has its link', async ({
  page,
}) => {
  await visit(page, '?sample=four');
  await button(page, 'Samples').click();
  await field(page, 'How many').fill('160');
  await field(page, 'Density, %').fill('50');
  await field(page, 'Range of sight').fill('2.5');
  await button(page, 'New random world').click();
  await expectCells(page, 160);
  const rows = await exportedRows(page);
  expect(new Set(rows.map((row) => row[3]))).toEqual(new Set(['2.5']));
  // Sixteen by ten plots, each 3 across.
  const covered = rows.reduce((sum, row) => sum + Math.PI * row[2] ** 2, 0);
  expect(covered / (48 * 30)).toBeCloseTo(0.5, 2);

  const saving = page.waitForEvent('download');
  await button(page, 'Save').click();
  await field(page, 'Open file').setInputFiles(await (await saving).path());
  await expect(button(page, 'Play')).toBeVisible();
  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  await expect(field(page, 'Link address')).toHaveValue(/cells=160&density=50&sight=2\.5$/);
});
