const ROWS_PER_CHUNK = 4096;

/** The text of `rows` rows, a few thousand at a time: a whole file can outgrow a string. */
export function* textChunks(rows: number, rowText: (row: number) => string): Generator<string> {
  for (let first = 0; first < rows; first += ROWS_PER_CHUNK) {
    const end = Math.min(first + ROWS_PER_CHUNK, rows);
    let chunk = '';
    for (let row = first; row < end; row++) chunk += rowText(row);
    yield chunk;
  }
}
