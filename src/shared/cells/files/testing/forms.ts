/** Scenes as plain data, and the many ways in which people save them. */
import fc from 'fast-check';

const WORDS = {
  letters: ['r', 'g', 'b', 'y'],
  capitals: ['R', 'G', 'B', 'Y'],
  words: ['Red', 'GREEN', 'blue', 'yellow'],
  chinese: ['红', '绿色', '蓝', '黄色'],
};

const ENCODINGS = {
  utf8: (text) => Buffer.from(text),
  utf8WithMark: (text) => Buffer.from(`\ufeff${text}`),
  utf16: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16BigEndian: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

const NUMBERS = {
  plain: String,
  withPoint: (value) => (Number.isInteger(value) ? `${value}.0` : String(value)),
  exponent: (value) => value.toExponential().toUpperCase(),
  signed: (value) => (value < 0 ? String(value) : `+${value}`),
  bare: (value) => String(value).replace(/^0\./, '.'),
};

const oneOf = (table) => fc.constantFrom(...Object.keys(table));

export const anyForm = fc
  .record({
    separator: fc.constantFrom(' ', '\t', '   ', ',', ', ', '，', ';', ' ; ', '\u3000', '\u00a0'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r', '\n\n', ' \n ', ' # 1,5 r "\n'),
    encoding: oneOf(ENCODINGS),
    numbers: oneOf(NUMBERS),
    colours: oneOf(WORDS),
    layout: fc.constantFrom('rows', 'header on one line', 'header on three', 'one line'),
    decimalCommas: fc.boolean(),
    quotes: fc.boolean(),
    padding: fc.boolean(),
    title: fc.constantFrom('', 'Lab 3, scene 2', '3D test', 'Red against blue', 'sep=;'),
    names: fc.boolean(),
    finalLineEnd: fc.boolean(),
  })
  // Without quotes, nobody could tell a decimal comma from a separating one.
  .filter((form) => !form.decimalCommas || form.quotes || !/[,，]/.test(form.separator));

/** `rows` hold numbers, `{ colour }` and names. */
export function saveRows(rows, form) {
  const field = (value) => {
    if (typeof value === 'string') return value;
    if (typeof value === 'object') return WORDS[form.colours][value.colour];
    const text = NUMBERS[form.numbers](value);
    return form.decimalCommas ? text.replace('.', ',') : text;
  };
  const line = (row) => {
    const fields = row.map(field).map((text) => (form.quotes ? `"${text}"` : text));
    while (form.padding && fields.length < 5) fields.push('');
    return fields.join(form.separator);
  };
  const lines = [...(form.title ? [form.title] : []), ...rows.map(line)];
  return ENCODINGS[form.encoding](
    lines.join(form.lineEnd) + (form.finalLineEnd ? form.lineEnd : ''),
  );
}

export function sceneRows({ width, height, cells, queries }, { layout, names }) {
  const header = {
    'header on one line': [[width, height, cells.length]],
    'header on three': [[width], [height], [cells.length]],
  }[layout] ?? [[width, height], [cells.length]];
  const named = (...row) => (names && layout !== 'one line' ? [row] : []);
  const rows = [
    ...header,
    ...named('x', 'y', 'radius', 'perception range', 'color'),
    ...cells.map(([x, y, radius, range, colour]) => [x, y, radius, range, { colour }]),
    [queries.length],
    ...(queries.length > 0 ? named('time (s)', 'cell_id') : []),
    ...queries,
  ];
  return layout === 'one line' ? [rows.flat()] : rows;
}

/** Never with three decimals, which alone in a file could be a thousands separator's work. */
export const anyLength = fc
  .oneof(fc.nat(2000), fc.double({ min: 0, max: 5000, noNaN: true }))
  .filter((value) => !/\.\d{3}$/.test(String(value)));

export const anyScene = fc
  .array(fc.tuple(anyLength, anyLength, anyLength, anyLength, fc.nat(3)), { minLength: 1 })
  .chain((cells) =>
    fc.record({
      width: anyLength.filter((side) => side > 0),
      height: anyLength.filter((side) => side > 0),
      cells: fc.constant(cells),
      queries: fc.array(fc.tuple(anyLength, fc.nat(cells.length - 1))),
    }),
  );

/** A scene that was read, in the shape of `anyScene`. */
export function plainScene({ width, height, cells, queries }) {
  const { x, y, radius, range, colour } = cells;
  return {
    width,
    height,
    cells: Array.from(x, (_, id) => [x[id], y[id], radius[id], range[id], colour[id]]),
    queries: Array.from(queries.id, (id, row) => [queries.seconds[row], id]),
  };
}
