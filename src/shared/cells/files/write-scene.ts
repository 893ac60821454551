import { COLOUR_LETTERS, type Arena, type Queries } from '../scene.ts';
import { textChunks } from './text-chunks.ts';

/** A scene file in the clean form, in pieces. Every number reads back to the same bits. */
export function* sceneChunks(scene: Arena & { queries?: Queries }): Generator<string> {
  const { x, y, radius, range, colour } = scene.cells;
  yield `${scene.width} ${scene.height}\n${colour.length}\n`;
  yield* textChunks(
    colour.length,
    (id) => `${x[id]} ${y[id]} ${radius[id]} ${range[id]} ${COLOUR_LETTERS[colour[id]]}\n`,
  );

  if (!scene.queries?.id.length) return;
  const { seconds, id } = scene.queries;
  yield `${id.length}\n`;
  yield* textChunks(id.length, (row) => `${seconds[row]} ${id[row]}\n`);
}

/** `sceneChunks` as one string. */
export function writeScene(scene: Arena & { queries?: Queries }): string {
  return [...sceneChunks(scene)].join('');
}
