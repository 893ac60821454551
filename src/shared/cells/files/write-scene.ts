import { COLOUR_LETTERS, DELETED, type Arena, type Queries } from '../scene.ts';
import { textChunks } from './text-chunks.ts';

/**
 * A scene file in the clean form, in pieces. Every number reads back to the same bits.
 * A file has no gaps, so deleted cells are left out with their queries, and later ids move down.
 */
export function* sceneChunks(scene: Arena & { queries?: Queries }): Generator<string> {
  const { x, y, radius, range, colour } = scene.cells;
  const rowOf = new Uint32Array(colour.length);
  let living = 0;
  for (let id = 0; id < colour.length; id++) {
    if (colour[id] !== DELETED) rowOf[id] = living++;
  }

  yield `${scene.width} ${scene.height}\n${living}\n`;
  yield* textChunks(colour.length, (id) => {
    if (colour[id] === DELETED) return '';
    return `${x[id]} ${y[id]} ${radius[id]} ${range[id]} ${COLOUR_LETTERS[colour[id]]}\n`;
  });

  if (!scene.queries) return;
  const { seconds, id } = scene.queries;
  const kept = id.reduce((count, cell) => count + (colour[cell] === DELETED ? 0 : 1), 0);
  if (kept === 0) return;
  yield `${kept}\n`;
  yield* textChunks(id.length, (row) =>
    colour[id[row]] === DELETED ? '' : `${seconds[row]} ${rowOf[id[row]]}\n`,
  );
}

/** `sceneChunks` as one string. */
export function writeScene(scene: Arena & { queries?: Queries }): string {
  return [...sceneChunks(scene)].join('');
}
