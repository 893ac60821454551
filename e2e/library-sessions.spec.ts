import { World, generateScene, readScene } from '../dist/library/index.js';
import { expectCells, inspector, openScene } from './testing/cells.ts';
import {
  button,
  downloaded,
  expect,
  goToTick,
  openFile,
  readout,
  test,
  visit,
} from './testing/page.ts';

test("the page goes on from the library's save, and the library from the page's", async ({
  page,
}) => {
  const world = new World(generateScene('random', { cells: 200 }), { rule: { ownAtLeast: 1 } });
  world.step(30);
  world.remove(5);

  await visit(page, '?sample=four');
  await openFile(page, 'experiment.rgby', world.save());
  await expect(readout(page, 'Tick')).toHaveText('30');
  await expectCells(page, 199);
  await goToTick(page, 90);
  const { bytes } = await downloaded(page, () => button(page, 'Save').click());

  world.step(60);
  expect(World.load(bytes).save()).toEqual(world.save());
});

test('a click finds a cell by its id, in a world from which earlier ones were removed', async ({
  page,
}) => {
  const text = '60 40\n3\n10 10 3 0 y\n30 20 3 0 r\n50 30 3 0 g\n';
  const world = new World(readScene(text).scene);
  world.remove(0);

  const at = await openScene(page, text);
  await openFile(page, 'fewer.rgby', world.save());
  await expectCells(page, 2);
  await page.mouse.click(...at(50, 30));
  await expect(inspector(page)).toContainText('Cell 2');
});
