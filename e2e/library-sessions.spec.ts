import { World, generateScene } from '../dist/library/index.js';
import { expectCells } from './testing/cells.ts';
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
