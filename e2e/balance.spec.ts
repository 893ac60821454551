import { readFileSync } from 'node:fs';
import { rgby } from '#cli/testing/rgby.ts';
import {
  PHONE,
  SLOW,
  alert,
  button,
  downloaded,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  readout,
  test,
  visit,
} from './testing/page.ts';

const BATTLE = '?world=battle&seed=1';
const HEALTH = 'Grandfather: Health';

const winRate = (page) => page.getByRole('region', { name: 'Win rate' });
const dialog = (page) => page.getByRole('dialog');
const rates = (page) =>
  page.getByRole('table', { name: 'Formation against formation' }).getByRole('cell', { name: /%/ });

async function openBalance(page) {
  await visit(page, BATTLE);
  await button(page, 'Balance').click();
}

function outcomesByCommand(runs, seed) {
  const { stdout } = rgby(['battle', '--runs', `${runs}`, '--seed', `${seed}`, '--json']);
  const { brothers, demons } = JSON.parse(stdout);
  return `Matches ${runs}: brothers ${brothers}, demons ${demons}`;
}

test(
  'the laboratory agrees with the command, follows every edit, and can be cancelled',
  SLOW,
  async ({ page }) => {
    const [first, second] = [outcomesByCommand(40, 1), outcomesByCommand(40, 2)];
    expect(second).not.toBe(first);
    await openBalance(page);
    await enter(page, 'Matches', 40);
    await button(page, 'Run matches').click();
    await expect(winRate(page)).toContainText(first);
    const whileTyping = await field(page, 'Seed').evaluate((input) => {
      input.value = '2';
      input.dispatchEvent(new Event('input'));
      return document.querySelector('.battle-verdict').textContent;
    });
    expect(whileTyping).toContain(`Before your change. ${first}`);
    await expect(winRate(page)).toContainText(second);
    await expect(winRate(page)).not.toContainText('Before your change');

    await enter(page, 'Yellow Brother: Health', 100_000);
    await expect(winRate(page)).toContainText('Matches 40: brothers 40,');

    await enter(page, 'Matches', 1_000_000);
    await button(page, 'Run matches').click();
    await expect(winRate(page)).toContainText('The brothers win');
    await button(page, 'Cancel').click();
    await expect(button(page, 'Cancel')).toBeDisabled();
    await expect(dialog(page)).toContainText(/Stopped after [\d,]+ of 1,000,000 matches/);
    await expectNoSeriousAxeFaults(page);
  },
);

test('comparing formations shows its progress, and moves no button', async ({ page }) => {
  await openBalance(page);
  const fight = button(page, 'Fight with this roster');
  const place = await fight.boundingBox();
  await field(page, 'Matches').fill('10');
  await button(page, 'Compare formations').click();
  expect(await winRate(page).textContent()).not.toContain('No matches yet');
  await expect(rates(page)).toHaveCount(64);
  await expect(winRate(page)).not.toContainText('No matches yet');
  expect(await fight.boundingBox()).toEqual(place);

  await field(page, HEALTH).fill('999');
  await expect(rates(page)).toHaveCount(0);
  await page.mouse.click(place.x + place.width / 2, place.y + place.height / 2);
  await expect(page.getByText('Health 999 of 999')).toBeVisible();
});

test(
  'typed numbers outlast a reload, the tab, a fight and the standard battle',
  SLOW,
  async ({ page }) => {
    await openBalance(page);
    await field(page, HEALTH).fill('999');
    await page.reload();
    await expect(readout(page, 'Tick')).toHaveText('0');
    await field(page, 'Demons’ formation').selectOption('Yoke');
    await page.evaluate(() => sessionStorage.clear());
    await button(page, 'Balance').click();
    await expect(field(page, HEALTH)).toHaveValue('999');

    await button(page, 'Fight with this roster').click();
    await expect(page.getByText('Health 999 of 999')).toBeVisible();
    await button(page, 'Play').click();
    await expect(readout(page, 'Tick')).not.toHaveText('0');
    await button(page, 'Balance').click();
    await field(page, 'Blue Brother: Attack').fill('77');
    await button(page, 'Close').click();
    await button(page, 'Standard battle').click();
    await expect(page.getByText('Health 220 of 220')).toBeVisible();
    await expect(page.getByText('Your numbers are kept in Balance')).toBeVisible();

    await page.reload();
    await button(page, 'Balance').click();
    await expect(field(page, HEALTH)).toHaveValue('220');
    await button(page, 'Forget these numbers').first().dblclick();
    await button(page, 'Forget these numbers').last().click();
    await button(page, 'Grandfather health 999, Blue Brother attack 77').click();
    await expect(field(page, HEALTH)).toHaveValue('999');
    await expect(field(page, 'Blue Brother: Attack')).toHaveValue('77');
    await expect(dialog(page).getByRole('listitem')).toHaveCount(1);
    await button(page, 'Close').click();
    await button(page, 'Recent work').click();
    await expect(dialog(page)).toContainText('Tuned battle');
  },
);

test('a draft that the release left in the tab still opens', async ({ page }) => {
  const draft = JSON.parse(readFileSync('src/shared/battle/standard-roster.json', 'utf8'));
  draft.brothers.units[0].health = 777;
  await visit(page, BATTLE);
  await page.evaluate(
    (text) => sessionStorage.setItem('rgby-roster-draft/99035682', text),
    JSON.stringify(draft),
  );
  await button(page, 'Balance').click();
  await expect(field(page, HEALTH)).toHaveValue('777');
});

test('a number that is not allowed stops Fight, and its alert ends with it', async ({ page }) => {
  await openBalance(page);
  await field(page, HEALTH).fill('');
  await field(page, HEALTH).pressSequentially('2000000');
  await button(page, 'Fight with this roster').click();
  await expect(alert(page)).toContainText(`${HEALTH} must be a whole number from 1 up to 1000000`);
  await expect(field(page, HEALTH)).toHaveValue('2000000');
  await expect(field(page, HEALTH)).toBeFocused();

  await page.keyboard.press('Escape');
  await expect(alert(page)).toBeHidden();
  await button(page, 'Balance').click();
  await expect(field(page, HEALTH)).toHaveValue('220');
  await enter(page, HEALTH, 0);
  await expect(alert(page)).toBeVisible();
  await field(page, HEALTH).fill('5');
  await expect(alert(page)).toBeHidden();
});

test('Standard roster keeps the formations, and the numbers that it replaces', async ({ page }) => {
  await visit(page, BATTLE);
  await field(page, 'Demons’ formation').selectOption('Yoke');
  await expect(page.getByRole('main')).toContainText(/Demons\s*Yoke/);
  await button(page, 'Balance').click();
  await field(page, HEALTH).fill('999');
  await button(page, 'Standard roster').click();
  await expect(field(page, HEALTH)).toHaveValue('220');
  await expect(button(page, 'Grandfather health 999')).toBeVisible();
  await button(page, 'Fight with this roster').click();
  await expect(page.getByRole('banner')).not.toContainText(/Battle 1\b/);
  await expect(button(page, 'Undo')).toBeDisabled();
  await expect(field(page, 'Demons’ formation')).toHaveValue('Yoke');
});

test('among 10,000 units the roster stays theirs, and chances are percentages', async ({
  page,
}) => {
  const thousands = page.getByRole('rowheader', { name: 'Grandfather (500)' });
  await visit(page, BATTLE);
  await button(page, 'Balance').click();
  await expect(field(page, 'Grandfather: Dodge')).toHaveValue('15');
  await field(page, 'Grandfather: Dodge').fill('12.3');
  const { bytes } = await downloaded(page, () => button(page, 'Download roster').click());
  expect(JSON.parse(bytes).brothers.units[0]).toMatchObject({ dodge: 0.123, absorb: 0.05 });
  await button(page, 'Fight with this roster').click();
  await expect(page.getByRole('region', { name: 'Unit' })).toContainText(/Dodge\s*12\.3%/);

  await button(page, '10,000 units').click();
  await expect(page.getByText('Health 33 of 33')).toBeVisible();
  await button(page, 'Balance').click();
  await button(page, 'Standard roster').click();
  await expect(thousands).toBeVisible();
  await button(page, 'Grandfather dodge 12.3% (20 units)').click();
  await expect(field(page, HEALTH)).toHaveValue('220');
  await button(page, 'Close').click();
  await button(page, 'Balance').click();
  await expect(thousands).toBeVisible();
  await expect(field(page, HEALTH)).toHaveValue('33');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('names, whole numbers and buttons stay in view at any size', async ({ page }) => {
    await openBalance(page);
    await field(page, HEALTH).fill('1000000');
    await field(page, 'Seed').fill('4294967295');
    await field(page, 'Matches').fill('100000000');
    await button(page, 'Cancel').focus();
    await button(page, 'Cancel').tap();
    const name = page.getByRole('rowheader', { name: 'Scorpion' });
    for (const [width, height] of [
      [320, 568],
      [568, 320],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      await field(page, 'Scorpion: Absorb').evaluate((input) =>
        input.scrollIntoView({ block: 'center' }),
      );
      const buttons = [
        'Fight with this roster',
        'Download roster',
        'Standard roster',
        'Cancel',
        'Close',
      ];
      for (const shown of [name, ...buttons.map((label) => button(page, label))]) {
        await expect(shown).toBeInViewport({ ratio: 0.98 });
      }
      const clipped = await dialog(page)
        .getByRole('spinbutton')
        .evaluateAll((inputs) =>
          inputs.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.value),
        );
      expect(clipped).toEqual([]);
    }

    const place = await button(page, 'Fight with this roster').boundingBox();
    await field(page, HEALTH).fill('0');
    await button(page, 'Fight with this roster').tap();
    await expect(alert(page)).toBeInViewport();
    await expect(field(page, HEALTH)).toBeFocused();
    await expect(field(page, HEALTH)).toBeInViewport({ ratio: 0.98 });
    expect(await button(page, 'Fight with this roster').boundingBox()).toEqual(place);
  });
});
