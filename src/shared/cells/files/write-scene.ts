/** Writing a scene, or any other long list of rows, as text. */
import { COLOUR_LETTERS, type Arena, type Queries } from '../scene.ts';

const ROWS_PER_CHUNK = 4096;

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

/** The text of `rows` rows, a few thousand at a time: a whole file can outgrow a string. */
export function* textChunks(rows: number, rowText: (row: number) => string): Generator<string> {
  for (let first = 0; first < rows; first += ROWS_PER_CHUNK) {
    const end = Math.min(first + ROWS_PER_CHUNK, rows);
    let chunk = '';
    for (let row = first; row < end; row++) chunk += rowText(row);
    yield chunk;
  }
}
