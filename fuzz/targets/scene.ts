import { deepStrictEqual, equal } from 'node:assert/strict';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { mutateTextFile } from '../mutate.ts';
import type { Target } from '../target.ts';

export function smallSceneText(random: Random): string {
  const recipe = { pattern: 'random', seed: random.below(1000), cells: 1 + random.below(30) };
  return writeScene(generateScene(recipe, random.below(8)));
}

/** A scene that is accepted must survive being written again, and must run. */
export const scene: Target = {
  makeInput: (random) => mutateTextFile(random, smallSceneText(random)),
  read(input) {
    const first = readScene(input).scene;
    deepStrictEqual(readScene(writeScene(first)), { scene: first, warnings: [] });

    const engine = new CellEngine({ ...first, rule: DEFAULT_RULE });
    engine.misplaced();
    engine.advance(2);
    equal(engine.snapshot().cells.x.every(Number.isFinite), true, 'positions stay finite');
    engine.dispose();
  },
};
