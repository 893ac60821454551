/**
 * Runs one scene under several rules, and saves each run in the current folder. Run it again with a
 * later tick, and each goes on from its save: `node sweep.js 300`, then `node sweep.js 900`.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { World, generateScene } from 'rgby-cell-life';

const lastTick = Number(process.argv[2] ?? 300);
const scene = generateScene('random', { cells: 20_000, seed: 7 });

console.log('ownOverPercent,from,tick,red,green,blue,yellow');
for (const ownOverPercent of [30, 50, 70]) {
  const path = `over-${ownOverPercent}.rgby`;
  const world = existsSync(path)
    ? World.load(readFileSync(path), { threads: 2 })
    : new World(scene, { rule: { ownOverPercent }, threads: 2 });

  const from = world.tick;
  world.step(Math.max(lastTick - from, 0));
  writeFileSync(path, world.save());

  const { red, green, blue, yellow } = world.populations;
  console.log([ownOverPercent, from, world.tick, red, green, blue, yellow].join(','));
  world.dispose();
}
