import {
  FOUR_CELLS,
  drag,
  expectCells,
  exported,
  exportedRows,
  mapping,
  openScene,
  survey,
  world,
} from './testing/cells.ts';
import {
  alert,
  button,
  currentTick,
  enter,
  expect,
  expectNoSeriousAxeFaults,
  field,
  goToTick,
  readout,
  SLOW,
  test,
  visit,
} from './testing/page.ts';

const cellCount = async (page) => Number(await readout(page, 'Cells').textContent());

async function followLink(page) {
  await button(page, 'Export').click();
  await button(page, 'Link to this world').click();
  const friend = await page.context().newPage();
  await visit(friend, await field(page, 'Link address').inputValue());
  return friend;
}

test('both click tools work while running, on the cell that was under the press', async ({
  page,
}) => {
  // Green and blue rest against their walls, and red has a minute to go.
  const at = await openScene(page, '100 70\n3\n20 5 0.3 0 r\n50 5 5 0 g\n5 40 5 0 b\n');
  await button(page, 'Delete').click();
  await page.mouse.move(...at(20, 5));
  await page.mouse.down();
  await page.keyboard.press('Space');
  await expect.poll(() => currentTick(page)).toBeGreaterThan(20);
  await page.mouse.up();
  await expectCells(page, 2);

  await button(page, 'Recolour').click();
  await button(page, 'Red').click();
  await page.mouse.click(...at(50, 5));
  await expect(page.getByRole('region', { name: 'Population' })).toContainText('1 red0 green');
  await button(page, 'Any colour').click();
  await page.mouse.click(...at(5, 40));
  await expect(page.getByRole('region', { name: 'Population' })).toContainText('0 blue');
  await expect(button(page, 'Pause')).toBeVisible();
});

test(
  'a cell held with Move stays under the pointer while the world runs',
  SLOW,
  async ({ page }) => {
    const at = await openScene(page, FOUR_CELLS, '&tool=move&speed=4');
    const expectRedAfterTicks = async (place) => {
      const tick = await currentTick(page);
      await expect.poll(() => currentTick(page)).toBeGreaterThan(tick + 30);
      const [x, y] = (await survey(page)).red.centre;
      expect(Math.hypot(x - place[0], y - place[1])).toBeLessThan(2);
    };
    await page.mouse.move(...at(20, 10));
    await page.mouse.down();
    await page.keyboard.press('Space');
    await expectRedAfterTicks(at(20, 10));
    await page.mouse.move(...at(10, 20), { steps: 4 });
    await expectRedAfterTicks(at(10, 20));

    await page.mouse.up();
    await expect.poll(async () => (await survey(page)).red.centre[1]).toBeLessThan(at(10, 25)[1]);
    await button(page, 'Undo').click();
    await expect(button(page, 'Undo')).toBeDisabled();
  },
);

test('cells are added, moved and resized, and an edit with no room is declined', async ({
  page,
}) => {
  const at = await openScene(page, FOUR_CELLS, '&tool=add');
  await button(page, 'Blue').click();
  await enter(page, 'New radius', 2);
  await field(page, 'New range').fill('7');
  await page.mouse.click(...at(45, 50));
  await expect(page.getByText('would overlap cell 1')).toBeVisible();
  await page.mouse.click(...at(50, 30));
  await expectCells(page, 5);

  await button(page, 'Move').click();
  await drag(page, at(20, 10), at(20, 30));
  await drag(page, at(90, 30), at(99, 30));
  await expect(page.getByText('would cross the wall')).toBeVisible();
  await button(page, 'Undo').click();

  await enter(page, 'Find cell', 3);
  await enter(page, 'Radius', 11);
  await expect(field(page, 'Radius')).toHaveValue('4');
  await enter(page, 'Radius', 10);
  await expect.poll(async () => (await exportedRows(page))[3][2]).toBe('10');
  await enter(page, 'Range', 25);

  const rounded = (row) => row.map((word) => (isNaN(word) ? word : Math.round(word))).join(' ');
  expect((await exportedRows(page)).map(rounded)).toEqual([
    '20 30 4 0 r',
    '40 50 4 0 g',
    '90 30 4 0 b',
    '60 10 10 25 y',
    '50 30 2 7 b',
  ]);
});

test(
  'a drawing in an empty world is undone by the stroke, and shared with its rule',
  SLOW,
  async ({ page }) => {
    await visit(page, '?sample=four');
    await button(page, 'Samples').click();
    await button(page, 'New empty world').click();
    await expectCells(page, 0);
    const at = await mapping(page, 64, 40);
    await drag(page, at(10, 20), at(50, 20));
    await expect.poll(() => cellCount(page)).toBeGreaterThan(60);
    const brushed = (await exportedRows(page)).length;

    await button(page, 'Erase').click();
    await drag(page, at(30, 35), at(30, 10));
    await expect.poll(() => cellCount(page)).toBeLessThan(brushed);
    await button(page, 'Undo').click();
    await expectCells(page, brushed);
    await button(page, 'Undo').click();
    await expectCells(page, 0);
    await button(page, 'Redo').click();
    await expectCells(page, brushed);

    await page.getByText('Rule', { exact: true }).click();
    await enter(page, 'Own colour, at least', 2);
    await enter(page, 'Own share over, %', 40);
    await expectNoSeriousAxeFaults(page);
    const scene = (await exported(page, 'Scene file')).bytes;
    await expect(page.getByText('cannot hold your rule (2, 40, 1, 10)')).toBeVisible();
    await expect(alert(page)).toHaveCount(0);

    const friend = await followLink(page);
    await expect(field(friend, 'Own share over, %')).toHaveValue('40');
    expect((await exported(friend, 'Scene file')).bytes).toEqual(scene);
  },
);

test('a selection is copied, refused where it does not fit, pasted and cut', async ({ page }) => {
  const at = await openScene(page, FOUR_CELLS, '&tool=select');
  await drag(page, at(10, 18), at(70, 2));
  await page.keyboard.press('Control+c');
  await expect(page.getByText('Copied 2 cells')).toBeVisible();
  await page.keyboard.press('Control+v');
  await page.mouse.click(...at(70, 30));
  await expect(page.getByText('would overlap cell 2')).toBeVisible();
  await page.mouse.click(...at(40, 30));
  await expectCells(page, 6);
  const [red, yellow] = (await exportedRows(page)).slice(4);
  expect([red[4], yellow[4]]).toEqual(['r', 'y']);
  expect(yellow[0] - red[0]).toBeCloseTo(40, 9);

  await page.keyboard.press('Control+a');
  await button(page, 'Cut').click();
  await expectCells(page, 0);
});

test('a cut in a running world copies exactly the cells that it removes', async ({ page }) => {
  await visit(page, '?pattern=loom&cells=3000&tool=select&speed=full&play=1');
  const before = await cellCount(page);
  const { x, y, width, height } = await world(page).boundingBox();
  await drag(page, [x + 0.4 * width, y + 0.2 * height], [x + 0.6 * width, y + 0.6 * height]);
  await page.keyboard.press('Control+x');
  const notice = await page.getByText(/^Copied \d+ cells/).textContent();
  await expectCells(page, before - Number(/\d+/.exec(notice)[0]));
  await expect(button(page, 'Pause')).toBeVisible();
});

async function copyAndPasteUnderBrush(page) {
  const at = await openScene(page, FOUR_CELLS, '&tool=select');
  await drag(page, at(10, 18), at(70, 2));
  await page.keyboard.press('Control+c');
  await page.keyboard.press('b');
  await page.keyboard.press('Control+v');
  await expect(button(page, 'Paste')).toHaveAttribute('aria-pressed', 'true');
  await page.mouse.click(...at(40, 30));
  await expectCells(page, 6);
  await expect(alert(page)).toHaveCount(0);
}

test('Ctrl+V gives what was copied last, under any tool and after a reload', async ({ page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await copyAndPasteUnderBrush(page);

  const at = await openScene(page, '100 60\n1\n5 5 1 0 r\n');
  await page.keyboard.press('Control+v');
  await expect(button(page, 'Paste')).toHaveAttribute('aria-pressed', 'true');
  await page.mouse.click(...at(50, 30));
  await expectCells(page, 3);

  await page.evaluate((scene) => navigator.clipboard.writeText(scene), FOUR_CELLS);
  await page.keyboard.press('Control+v');
  await expectCells(page, 4);
});

test('copied cells are pasted where the browser keeps its clipboard closed', async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await copyAndPasteUnderBrush(page);
});

test('an edit that changes nothing keeps the later ticks', async ({ page }) => {
  const at = await openScene(page, FOUR_CELLS, '&tool=recolour');
  await goToTick(page, 40);
  await goToTick(page, 0);
  await button(page, 'Red').click();
  await page.mouse.click(...at(20, 10));
  await button(page, 'Step').click();
  await expect(readout(page, 'Tick')).toHaveText('1');
  await expect(page.getByRole('slider', { name: 'Timeline' })).toHaveAttribute('max', '40');
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('after a late change of rule, a link holds the cells as they are', async ({ page }) => {
  await visit(page, '?pattern=random&cells=50&play=0');
  await goToTick(page, 60);
  await page.getByText('Rule', { exact: true }).click();
  await enter(page, 'Own colour, at least', 1);
  await expect(button(page, 'Undo')).toBeEnabled();
  const rows = await exportedRows(page);
  const friend = await followLink(page);
  await expect(page.getByRole('dialog')).toContainText('the cells as they are at tick 60');
  expect(await exportedRows(friend)).toEqual(rows);
});

test('the keyboard alone can edit', async ({ page }) => {
  await openScene(page, '100 60\n1\n50 30 1 0 r\n');
  await world(page).focus();
  await page.keyboard.press('d');
  await page.keyboard.press('Enter');
  await expectCells(page, 0);

  await page.keyboard.press('b');
  await page.keyboard.down('Enter');
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press('ArrowRight');
  await page.keyboard.up('Enter');
  const xs = (await exportedRows(page)).map(([x]) => Number(x));
  expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(20);
});
