import { expect, test } from 'vitest';
import { Random } from '#shared/random.ts';
import { Rig } from '#worker/runtime/testing/rig.ts';
import { cells } from './world.ts';

/** Blind cells that fill a link while their places are whole numbers, and overfill it once they move. */
function roundScene() {
  const random = Random.fromSeed(1);
  const rows = Array.from({ length: 13_000 }, (_, id) => {
    const [x, y] = [id % 100, Math.floor(id / 100)].map(
      (square) => 4 * square + 1 + random.below(3),
    );
    return `${x} ${y} 0.1 0 ${random.pick(['r', 'g', 'b', 'y'])}\n`;
  });
  return `410 530\n${rows.length}\n${rows.join('')}`;
}

test('a scene that has outgrown a link is linked as it began, unless it was edited', async () => {
  const scene = roundScene();
  const rig = new Rig([cells]);
  const shareable = async () => (await rig.call('ask', 'shareable', null)).value;
  await rig.call('create', 'cells', { from: 'file', name: 'a', bytes: Buffer.from(scene) });
  expect(await shareable()).toMatchObject({ scene, tick: 0 });

  await rig.call('seek', 7);
  expect(await shareable()).toEqual({ scene, rule: expect.any(Object) });

  await rig.call('send', { type: 'remove', id: 0 });
  expect((await shareable()).tick).toBe(7);
});
