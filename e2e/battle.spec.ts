import { readFileSync } from 'node:fs';
import { rgby } from '#cli/testing/rgby.ts';
import {
  PHONE,
  alert,
  button,
  chooseFile,
  currentTick,
  downloaded,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  readout,
  test,
  visit,
} from './testing/page.ts';

const SMALL_ROSTER = JSON.parse(readFileSync('src/shared/battle/testing/roster-v1.json', 'utf8'));

const region = (page, name) => page.getByRole('region', { name, exact: true });
const battlefield = (page) => page.getByRole('img', { name: 'The battlefield' });

/** A quick grandfather, in the same row as one enemy that does nothing and falls to three hits. */
function trainingRoster() {
  const [hero, brother] = SMALL_ROSTER.brothers.units;
  const still = { moveSpeed: 0, attackSpeed: 0, dodge: 0, absorb: 0 };
  return JSON.stringify({
    ...SMALL_ROSTER,
    ultimateChance: 0,
    brothers: {
      formation: 'long-snake',
      units: [
        { ...hero, moveSpeed: 10, attackSpeed: 10, range: 9 },
        { ...brother, ...still },
      ],
    },
    demons: {
      formation: 'long-snake',
      units: [{ ...SMALL_ROSTER.demons.units[0], ...still, health: 30 }],
    },
  });
}

async function openTraining(page) {
  await visit(page, '?world=battle');
  await chooseFile(page, 'training.json', trainingRoster());
  await expect(page.getByText('Health 70 of 70')).toBeAttached();
}

async function waitTicks(page, ticks) {
  const until = (await currentTick(page)) + ticks;
  await expect.poll(() => currentTick(page), { intervals: [50] }).toBeGreaterThanOrEqual(until);
}

test('a match is won by the keyboard, replayed, scrubbed, and opened again with L', async ({
  page,
}) => {
  await openTraining(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect(field(page, 'Autopilot')).not.toBeChecked();
  await waitTicks(page, 3);

  // From the row below, shots miss; back in the enemy's row, three win the match.
  await page.keyboard.press('d');
  await waitTicks(page, 16);
  await expect(region(page, 'Unit')).toContainText('Has dealt 0 ');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.down('d');
  await expect(region(page, 'Result')).toContainText('The brothers win!');
  await page.keyboard.up('d');
  await expect(region(page, 'Result')).toContainText('The magic gourd has hiccups');
  const lastTick = await currentTick(page);
  const saved = await downloaded(page, () => button(page, 'Save').click());

  await button(page, 'Watch replay').click();
  await expect(region(page, 'Result')).toBeHidden();
  await expect(region(page, 'Result')).toBeVisible();
  expect(await currentTick(page)).toBe(lastTick);
  await goToTick(page, lastTick - 1);
  await expect(region(page, 'Unit')).toContainText('Has dealt 20 ');

  // Playwright takes a moment to start intercepting the chooser.
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Standard battle').click();
  await expect(readout(page, 'Tick')).toHaveText('0');
  await page.keyboard.press('l');
  const chooser = await choosing;
  await chooser.setFiles({
    name: saved.name,
    mimeType: 'application/octet-stream',
    buffer: saved.bytes,
  });
  await expect(readout(page, 'Tick')).toHaveText(String(lastTick));
  await expect(region(page, 'Result')).toContainText('The brothers win!');
});

test('F changes the formation before the start, Tab the unit, and Escape frees Tab', async ({
  page,
}) => {
  await visit(page, '?world=battle&seed=1');
  await page.keyboard.press('f');
  await expect(field(page, 'Demons’ formation')).toHaveValue('Wild goose');
  await battlefield(page).focus();
  await page.keyboard.press('Tab');
  await expect(region(page, 'Unit').getByRole('heading', { level: 3 })).toHaveText('Red Brother');
  await expect(battlefield(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(battlefield(page)).not.toBeFocused();

  await chooseFile(page, 'bad.json', JSON.stringify({ ...SMALL_ROSTER, bulletSpeed: 0 }));
  await expect(alert(page)).toContainText('bad.json: bulletSpeed must be');
  await expect(field(page, 'Demons’ formation')).toHaveValue('Wild goose');
  await expectNoSeriousAxeFaults(page);
});

test('the laboratory agrees with the command, follows an edit, and can be cancelled', async ({
  page,
}) => {
  const expected = JSON.parse(rgby(['battle', '--runs', '40', '--json']).stdout);
  await visit(page, '?world=battle');
  await button(page, 'Balance').click();
  await enter(page, 'Matches', 40);
  await button(page, 'Run matches').click();
  const result = region(page, 'Win rate');
  await expect(result).toContainText(
    `Matches 40: brothers ${expected.brothers}, demons ${expected.demons}`,
  );

  await enter(page, 'Yellow Brother: Health', 100_000);
  await expect(result).toContainText('Matches 40: brothers 40,');
  await enter(page, 'Matches', 10);
  await button(page, 'Compare formations').click();
  const formations = page.getByRole('table', { name: 'Formation against formation' });
  await expect(formations.getByRole('cell', { name: /%/ })).toHaveCount(64);

  await enter(page, 'Matches', 1_000_000);
  await button(page, 'Run matches').click();
  await expect(result).toContainText('The brothers win');
  await button(page, 'Cancel').click();
  await expect(button(page, 'Cancel')).toBeDisabled();
  await expectNoSeriousAxeFaults(page);
});

test("the laboratory's edits outlast a change of formation and a reload, until they are fought with", async ({
  page,
}) => {
  await visit(page, '?world=battle&seed=1');
  await button(page, 'Balance').click();
  await enter(page, 'Grandfather: Health', 999);
  await button(page, 'Close').click();
  await field(page, 'Demons’ formation').selectOption('Yoke');
  await button(page, 'Balance').click();
  await expect(field(page, 'Grandfather: Health')).toHaveValue('999');
  await page.reload();
  await expect(readout(page, 'Tick')).toHaveText('0');
  await button(page, 'Balance').click();
  await expect(field(page, 'Grandfather: Health')).toHaveValue('999');

  await button(page, 'Fight with this roster').click();
  await expect(page.getByText('Health 999 of 999')).toBeVisible();
  await button(page, 'Standard battle').click();
  await expect(page.getByText('Health 220 of 220')).toBeVisible();
  await button(page, 'Balance').click();
  await expect(field(page, 'Grandfather: Health')).toHaveValue('220');
});

test('10,000 units take the field, fight, and can be rewound', async ({ page }) => {
  await visit(page, '?world=battle&sample=ten-thousand&seed=1');
  await page.keyboard.press('Space');
  await expect(page.getByRole('main')).toContainText(/Demons\s*5,\d{3} left/);
  await goToTick(page, 60);
  await button(page, 'Step back').click();
  await expect(readout(page, 'Tick')).toHaveText('59');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the pads move and shoot', async ({ page }) => {
    await openTraining(page);
    await button(page, 'Move down').tap();
    await button(page, 'Play').tap();
    await waitTicks(page, 3);
    await button(page, 'Move up').tap();
    for (let shot = 0; shot < 3; shot++) {
      await waitTicks(page, 3);
      await button(page, 'Shoot right').tap();
    }
    await expect(region(page, 'Result')).toContainText('The brothers win!');
  });
});
