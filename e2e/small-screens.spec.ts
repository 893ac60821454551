import { FOUR_CELLS, openScene } from './testing/cells.ts';
import {
  PHONE,
  button,
  enter,
  expect,
  goToTick,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';
import { findScreenFaults } from './testing/screen-faults.ts';

const PHONES = [
  [320, 568],
  [360, 640],
  [375, 667],
  [390, 844],
];
const SIZES = [
  ...PHONES.map(([width, height]) => ({ width, height })),
  ...PHONES.map(([height, width]) => ({ width, height })),
];
const TOOLS = ['Recolour', 'Delete', 'Add', 'Brush', 'Erase', 'Move', 'Select', 'Inspect'];

/** The world's least share of the screen's height, by the state of the panel. */
const SHARE = { open: 0.25, closed: 0.55 };

test.use(PHONE);

/** Presses a button even if it is in a menu that is shut. */
const press = (page, name) =>
  page.getByRole('button', { name, exact: true, includeHidden: true }).dispatchEvent('click');

const raiseAlert = (page) => enter(page, 'Go to tick', -1);

/**
 * Runs in the page, to spare a round trip and a picture for each case: presses each of `buttons` in
 * turn, and looks at the page with the panel in each of the states in `shares`.
 */
async function surveyInPage({ buttons, shares }) {
  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const named = (name) =>
    [...document.querySelectorAll('button')].find((one) => one.textContent === name);
  const faults = [];
  await nextFrame();
  const panelNow = () => (named('Side panel').ariaExpanded === 'true' ? 'open' : 'closed');
  const cases = Object.entries(shares);
  if (cases[0][0] !== panelNow()) cases.reverse();
  for (const [panel, share] of cases) {
    if (panel !== panelNow()) {
      named('Side panel').click();
      await nextFrame();
    }
    for (const name of buttons.length > 0 ? buttons : ['']) {
      if (name && !named(name).checkVisibility()) continue;
      if (name) named(name).click();
      faults.push(...window.findScreenFaults(share).map((fault) => `${name} (${panel}): ${fault}`));
      document.querySelector(':popover-open:not(.hint)')?.hidePopover();
    }
  }
  return faults;
}

async function expectFits(page, state, { buttons = [], shares = SHARE, andCheck } = {}) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const faults = await page.evaluate(surveyInPage, { buttons, shares });
    expect.soft(faults, `${state} at ${size.width} × ${size.height}`).toEqual([]);
    await andCheck?.();
  }
}

async function expectDialogFits(page, opener) {
  await press(page, opener);
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectFits(page, opener, { shares: { closed: 0 } });
  await press(page, 'Close');
}

/** The pads keep their places, unseen, while the victory screen shows. */
async function expectNoButtonWherePadsWere(page) {
  const padsClearOfEachButton = await page.evaluate(() => {
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
    const isApart = (a, b) => a.bottom <= b.top || a.right <= b.left || a.left >= b.right;
    return boxes('.battle-ending button').map(
      (box) => boxes('.battle-pad').filter((pad) => isApart(box, pad)).length,
    );
  });
  expect.soft(padsClearOfEachButton).toEqual([2, 2]);
}

async function checkCellLife(page) {
  // The file leaves a row in Recent work.
  await openScene(page, FOUR_CELLS);
  await visit(page, '?sample=four&play=0');
  await expectFits(page, 'Cell Life', { buttons: [...TOOLS, 'Export', 'More', 'Cell Life'] });
  for (const opener of ['Samples', 'How it works', 'Link to this world', 'Keys', 'Recent work']) {
    await expectDialogFits(page, opener);
  }
  await goToTick(page, 100_000);
  await expect(page.getByText(/^(Cycling|Frozen)$/)).toBeVisible();
  await raiseAlert(page);
  await expectFits(page, 'A badge and an alert', { buttons: ['Brush'] });
  await press(page, 'Dismiss');

  await press(page, 'Inspect');
  await goToTick(page, 3);
  await page.keyboard.press('/');
  await enter(page, 'Find cell', 1);
  await press(page, 'Step');
  const explanation = page.locator('.cells-story');
  await expect(explanation.locator('p').nth(2)).not.toBeEmpty();
  await expectFits(page, 'Inspector', {
    shares: { open: SHARE.open },
    async andCheck() {
      await press(page, 'Stop following');
      await expect(explanation).toBeHidden();
      await enter(page, 'Find cell', 1);
      await expect(explanation).toBeInViewport({ ratio: 1 });
    },
  });
}

async function checkBattle(page) {
  await visit(page, '?world=battle&seed=1');
  await expectFits(page, 'Battle before');
  await goToTick(page, 100);
  await raiseAlert(page);
  await expectFits(page, 'Battle during');
  await goToTick(page, 50);
  await expectFits(page, 'Battle replay');
  await enter(page, 'Go to tick', 100_000);
  await expect(page.getByText('The magic gourd')).toBeAttached();
  await expectFits(page, 'Battle after', { andCheck: () => expectNoButtonWherePadsWere(page) });
  await expectDialogFits(page, 'Balance');
}

async function checkSnake(page) {
  await visit(page, '?world=snake&seed=1');
  await expectFits(page, 'Snake ready');
  await enter(page, 'Go to tick', 100);
  await expect(button(page, 'New game')).toBeVisible();
  await raiseAlert(page);
  await expectFits(page, 'Snake over');
  await goToTick(page, 5);
  await expectFits(page, 'Snake replay');
}

test(
  'every world fits every phone, either way up, with the panel closed or open',
  SLOW,
  async ({ page }) => {
    test.slow();
    await page.addInitScript(`window.findScreenFaults = ${findScreenFaults}`);
    await test.step('Cell Life', () => checkCellLife(page));
    await test.step('Calabash Battle', () => checkBattle(page));
    await test.step('Snake', () => checkSnake(page));
  },
);

test('a notice lies off the world and the controls, and a tap dismisses it', async ({ page }) => {
  await visit(page, '?world=snake&seed=1');
  // The notice is to outlast the test, however slow the machine.
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = (run, delayMs) => (delayMs > 3000 ? 0 : setTimeout(run, delayMs));
  });
  const stage = page.locator('.stage');
  const before = await stage.boundingBox();
  await button(page, 'Save game').tap();
  const notice = page.getByText('Game saved in this browser.');
  await expect(notice).toBeVisible();
  expect(await stage.boundingBox()).toEqual(before);
  await page.addScriptTag({ content: `window.findScreenFaults = ${findScreenFaults}` });
  await expectFits(page, 'A notice', {
    shares: { closed: SHARE.closed },
    async andCheck() {
      const { y, height } = await stage.boundingBox();
      expect((await notice.boundingBox()).y).toBeGreaterThanOrEqual(y + height);
      await expect(notice).toBeInViewport({ ratio: 1 });
    },
  });
  // Playwright taps only what would itself receive the tap.
  await notice.tap();
  expect(await notice.count()).toBe(0);
});

test('a notice with a button leaves the timeline clear on the smallest phone', async ({ page }) => {
  await page.setViewportSize(SIZES[0]);
  await visit(page, '?world=snake&seed=1');
  await button(page, 'Autopilot').tap();
  await expect(button(page, 'Undo')).toBeEnabled();
  const before = await page.locator('.stage').boundingBox();
  await page.keyboard.press('n');
  await expect(button(page, 'Get them back')).toBeVisible();
  expect(await page.locator('.stage').boundingBox()).toEqual(before);
  expect(await page.evaluate(findScreenFaults, 0)).toEqual([]);
});

test("a swipe may start on Snake's banner, and swallows no tap after it", async ({ page }) => {
  await visit(page, '?world=snake&seed=1');
  const { x, y } = await page.getByRole('heading', { name: 'Ready' }).boundingBox();
  const touch = await page.context().newCDPSession(page);
  const startSeconds = Date.now() / 1000;
  const flick = [
    { type: 'touchStart', touchPoints: [{ x, y }] },
    { type: 'touchMove', touchPoints: [{ x, y: y - 30 }] },
    { type: 'touchMove', touchPoints: [{ x, y: y - 60 }] },
    { type: 'touchEnd', touchPoints: [] },
  ];
  for (const [at, event] of flick.entries()) {
    await touch.send('Input.dispatchTouchEvent', { ...event, timestamp: startSeconds + at / 125 });
  }
  await button(page, 'Side panel').tap();
  await expect(button(page, 'Side panel')).toHaveAttribute('aria-expanded', 'true');
  // Heading up from row 10, the snake meets the wall at step 11.
  await expect(button(page, 'New game')).toBeVisible();
  await expect(readout(page, 'Tick')).toHaveText('11');
  await button(page, 'New game').tap();
  await expect(readout(page, 'Tick')).toHaveText('0');
});

test('Tab works on the victory screen', async ({ page }) => {
  await visit(page, '?world=battle&seed=1');
  await enter(page, 'Go to tick', 100_000);
  await expect(page.getByRole('region', { name: 'Result' })).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(button(page, 'Watch replay')).toBeFocused();
  await page.getByRole('img', { name: 'The battlefield' }).focus();
  await page.keyboard.press('Tab');
  await expect(button(page, 'Zoom in')).toBeFocused();
});
