import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { kindOfFile } from './file-kind.ts';
import { checkExpected, formFault, passedOverNote, readAnswers } from './read-answers.ts';
import { anyForm, anyLength, saveRows } from './testing/forms.ts';

const ANSWERS = [
  [12.5, 0.75, 'y'],
  [3, 40.25, 'r'],
  [7.0625, 8.5, 'b'],
  [1.5, 2, 'g'],
];
const NAMES = { r: 'RED', g: 'GREEN', b: 'BLUE', y: 'YELLOW' };
const CHINESE = { r: '红', g: '绿', b: '蓝', y: '黄' };
const AWT = { r: 'r=255,g=0,b=0', g: 'r=0,g=255,b=0', b: 'r=0,g=0,b=255', y: 'r=255,g=255,b=0' };
const comma = (value) => String(value).replace('.', ',');

const STYLES = {
  bare: (x, y, c) => `${x} ${y} ${c}`,
  csv: (x, y, c) => `${x},${y},${c}`,
  'decimal commas': (x, y, c) => `${comma(x)} ${comma(y)} ${c}`,
  'terminal colours': (x, y, c) => `\x1b[1;33m${x} ${y} \x1b[38;5;9m${c}\x1b[0m`,
  tuple: (x, y, c) => `(${x}, ${y}, '${c}')`,
  'point and colour': (x, y, c) => `(${x},${y}) ${c}`,
  'node array': (x, y, c) => `  [ \x1b[33m${x}\x1b[39m, ${y}, '${c}' ],`,
  numpy: (x, y, c) => `(np.float64(${x}), np.float64(${y}), np.str_('${c}'))`,
  json: (x, y, c) => `{"x":${x},"y":${y},"color":"${c}"}`,
  labels: (x, y, c) => `x=${x} y=${y} colour=${c}`,
  'labels without signs': (x, y, c) => `x ${x} y ${y} ${c}`,
  'labels with y first': (x, y, c) => `y: ${y}, x: ${x}, ${c}`,
  'names before the values': (x, y, c) => `(x, y) = (${x}, ${y}) ${c}`,
  'German point': (x, y, c, n) => `Zelle ${n}: (${comma(x)}, ${comma(y)}) ${c}`,
  'German labels': (x, y, c, n) => `Zelle ${n}: x=${comma(x)} y=${comma(y)} ${c}`,
  'one comma': (x, y, c) => `${x === 3 ? '3.0' : x},${y} ${c}`,
  'Chinese sentence': (x, y, c, n) => `第${n}个细胞位于（${x}，${y}），颜色为${CHINESE[c]}色。`,
  moved: (x, y, c, n) => `Cell ${n} moved to ${x} ${y} ${c}`,
  'time and id': (x, y, c, n) => `t=0.5 id=${n} -> ${x} ${y} ${c}`,
  logged: (x, y, c) => `2026-01-31 10:30:00 INFO ${x} ${y} ${c}`,
  fields: (x, y, c) => `Cell(pos.x=${x}, posY=${y}, radius=0.5, colour='${c}')`,
  'Chinese labels': (x, y, c, n) => `细胞${n}：x坐标：${x}，y坐标：${y}，颜色：${c}`,
  cell: (x, y, c, n) => `Cell ${n}: ${x} ${y} ${c}`,
  case: (x, y, c, n) => `Case #${n}: ${x} ${y} ${c}`,
  numbered: (x, y, c, n) => `${n}) ${x} ${y} ${c}`,
  table: (x, y, c) => `| ${x} | ${y} | ${c} |`,
  sentence: (x, y, c, n) => `Query ${n} (t=0.5): position (${x}, ${y}), color ${c} [3 ms]`,
  toString: (x, y, c, n) => `Cell{id=${n}, x=${x}, y=${y}, r=0.5, color=${NAMES[c] ?? c}}`,
  enum: (x, y, c) => `${x} ${y} ${c && `Color.${NAMES[c] ?? c}`}`,
  'Python enum': (x, y, c) => `[${x}, ${y}, ${c && `<Colour.${NAMES[c] ?? c}: 1>`}]`,
  awt: (x, y, c) => `${x} ${y} ${c && `java.awt.Color[${AWT[c] ?? 'r=9,g=9,b=9'}]`}`,
};

/** Each could be read in two ways, or is not two numbers and then a colour. */
const REFUSED_STYLES = {
  'id first': (x, y, c, n) => `${n} ${x} ${y} ${c}`,
  'cell without a colon': (x, y, c, n) => `cell ${n} ${x} ${y} ${c}`,
  'time and id first': (x, y, c, n) => `0.5 ${n} ${x} ${y} ${c}`,
  'the query first': (x, y, c, n) => `Query 0.5 ${n}: ${x} ${y} ${c}`,
  'a radius too': (x, y, c) => `${x} ${y} 0.5 ${c}`,
  'a named radius too': (x, y, c) => `at (${x}, ${y}), radius 0.5, ${c}`,
  'a velocity too': (x, y, c) => `pos: (${x}, ${y}) vel: (0, 1) ${c}`,
  'a named velocity too': (x, y, c) => `pos=(${x}, ${y}) vel.x=0 vel.y=1 ${c}`,
  'from and to': (x, y, c) => `from 1.5 2.5 to ${x} ${y} ${c}`,
  'old and new values': (x, y, c) => `x: 1.5 -> ${x}, y: 2.5 -> ${y}, ${c}`,
  'old and new colour': (x, y, c) => `${x} ${y} r -> ${c}`,
  'colour first': (x, y, c) => `${c} ${x} ${y}`,
  'JSON with colour first': (x, y, c) => `{"color":"${c}","x":${x},"y":${y}}`,
  'names in another order': (x, y, c) => `(y, x) = (${y}, ${x}) ${c}`,
  'unknown names': (x, y, c, n) => `查询 0.5 ${n}：横坐标 ${x} 纵坐标 ${y} 颜色 ${c}`,
  'commas of both sorts': (x, y, c) => `x=${comma(x)}, y=${comma(y)}, Farbe=${c}`,
  thousands: (x, y, c) => `1,${(x + 100).toFixed(2)} ${y} ${c}`,
  'several lines': (x, y, c) => `x=${x}\ny=${y}\ncolour=${c}`,
};

const NOISE = [
  ...['4', '4 cells loaded', '1,234', '1 000 000', '1,234 ms', 'Elapsed: 1,234 ms', '12 345 ms'],
  ...['fps: 59.9', 'Dauer: 1,5 s', '10 000 Zellen', '耗时 3.5 秒', 'Время: 1.234 мс', '3/8'],
  ...['Input: id time', 'x y range radius colour', 'Enter y x colour:', '# id time', '---'],
  ...['3 red, 1 blue', 'red: 3 green: 4', '2 yellow', "{'r': 3, 'y': 2}", '70.5% red'],
  ...['10%\r50%\r100%', '[####    ] 50%', ' 50%|█████     | 4/8 [00:01<00:01, 3.2it/s]'],
  ...['2026-01-31 10:30:00,123 INFO done', '2026-01-31', 'World 90.5 x 60.5', 'None', 'mode \0'],
  ...['\tat Main.run(Main.java:12)', '  File "a.py", line 3, in <module>', '10 8', '0.5 3'],
  ...['[0.003s][warning][os,thread] Failed', 'Picked up JAVA_TOOL_OPTIONS: -Xmx512m'],
  ...['1.5 2.5 0.5 3 r', 'Cell 0: 1.5 2.5 0.5 3 r', '15 0.53'],
];
const PROMPTS = [
  ...['Scene: ', 'Enter width and height: Enter 4 cells (r/g/b/y): ', '请输入：', '> > '],
  ...['Enter x y radius range colour: ', 'Loading....', 'Result ---'],
];

const linesIn = (style, answers = ANSWERS) =>
  answers.map((answer, row) => (STYLES[style] ?? REFUSED_STYLES[style])(...answer, row + 1));
const read = (lines) => readAnswers(lines.join('\n'));
/** A spoilt answer is null. */
const answersOf = ({ x, y, colour }) =>
  Array.from(x, (value, row) =>
    Number.isNaN(value) ? null : [value, y[row], 'rgby'[colour[row]]],
  );
/** What is graded when four answers are expected. */
const outcomeOf = (lines) => (formFault(read(lines), 4) ? 'refused' : answersOf(read(lines)));
const said = (note) => note && sayMessage(note);
const kindOf = (lines) => kindOfFile(Buffer.from(lines.join('\n')));
const BARE = linesIn('bare');

describe.each(Object.keys(STYLES))('answers printed as %s', (style) => {
  const lines = linesIn(style);

  test('are read, and recognised', () => {
    expect(outcomeOf(lines)).toEqual(ANSWERS);
    expect(read(lines).passedOver).toBeUndefined();
    expect(kindOf(lines)).toBe('answers');
  });

  test('are read among noise at the start, in between and at the end', () => {
    const noisy = [...NOISE, lines[0], ...NOISE, ...lines.slice(1), ...NOISE];
    expect(outcomeOf(noisy)).toEqual(ANSWERS);
    expect(kindOf(noisy)).toBe('answers');
  });

  test('are read after a prompt', () => {
    for (const prompt of PROMPTS) {
      expect(outcomeOf(lines.with(0, prompt + lines[0])), prompt).toEqual(ANSWERS);
    }
  });

  test('are refused if one is spoilt', () => {
    for (const spoilt of [
      ['NaN', 8.5, 'b'],
      [7.5, '-inf', 'b'],
      [7.5, 8.5, 'purple'],
      [7.5, 8.5, ''],
      [7.5, 8.5, '\0'],
    ]) {
      expect(outcomeOf(linesIn(style, ANSWERS.with(2, spoilt))), String(spoilt)).toBe('refused');
    }
  });
});

test.each(Object.keys(REFUSED_STYLES))('answers printed with %s are refused', (style) => {
  expect(outcomeOf(linesIn(style))).toBe('refused');
  // The scene's cells, printed back, must not be graded in their place.
  const echo = ANSWERS.map(() => 'Cell{x=1.5, y=2.5, color=RED}');
  if (!/time and id|several|both sorts/.test(style)) {
    expect(outcomeOf([...echo, ...linesIn(style)])).toBe('refused');
  }
});

describe('logs that look like answers', () => {
  const TRACE = Array.from({ length: 50 }, (_, tick) => `tick ${tick} cell 1: 5.5 6.5 r`);
  const ECHO = ['90.5 60.5', '1', '1.5 2.5 0.5 3 r', '2', '0.5 0', '1 0'];
  const called = (answers) => answers.map((answer) => `Answer: ${answer.join(' ')}`);
  const WRONG = ANSWERS.map(() => [0, 0, 'r']);
  const TUPLES = linesIn('tuple');

  test.each(
    Object.entries({
      'a long trace before bare answers': [...TRACE, ...BARE],
      'a trace of each bare answer': BARE.flatMap((line) => [`debug: ${line}`, line]),
      'the same log before and after bare answers': ['Added: 2.5 2.5 r', ...BARE, 'Added: 1 2 r'],
      'a labelled list after bare answers': [...BARE, ...called(WRONG)],
      'a labelled copy of bare answers': [...BARE, ...called(ANSWERS)],
      'an echo before bare answers': [...ECHO, ...BARE],
      'an echo before labelled answers': [...ECHO, ...TUPLES],
      'a title that ends in a colour': ['Lab 3 2026 B', ...BARE],
      'titles with a number and a colour': ['Lab 3 B', 'CS203 Lab2 B', ...BARE],
      'titles with names and thousands': ['y x plot', 'Cut down from 2,000 cells', ...BARE],
      'column names below the answers': [...BARE, 'y x colour', '# y x colour'],
    }),
  )('%s: read', (_, lines) => expect(outcomeOf(lines)).toEqual(ANSWERS));

  test.each(
    Object.entries({
      'a long trace before labelled answers': [...TRACE, ...TUPLES],
      'one log before labelled answers': ['query 0 starts from 2.5 2.5 r', ...TUPLES],
      'a count before labelled answers': ['Result: 3 4 red cells', ...TUPLES],
      'two labelled lists': [...called(ANSWERS), ...linesIn('tuple', WRONG)],
      'two labels in turn': BARE.flatMap((line) => [`alt ${line}`, `neu ${line}`]),
      'labels on every other line': BARE.map((line, at) => (at % 2 ? line : `got it: ${line}`)),
      'a right trace of answers without colours': ANSWERS.flatMap(([x, y, c]) => [
        `Cell 1: ${x} ${y} ${c}`,
        `${x} ${y}`,
      ]),
      'two times that look like a position': [...BARE, '0.5 1.5 s'],
      'a second colour': BARE.with(1, '3 40.25 r (green)'),
    }),
  )('%s: refused', (_, lines) => expect(outcomeOf(lines)).toBe('refused'));

  test.each([
    'Cell 0: 12.5 0.75 y',
    '10:30:00 INFO:root:cell 0: 12.5 0.75 y',
    '(12.5, 0.75, y)',
    'x=12.5 y=0.75 colour=y',
    'now 12.5 0.75 y',
  ])('"%s" counts only as a prompt and the first answer, and is then quoted', (log) => {
    expect(outcomeOf(BARE.with(0, log))).toEqual(ANSWERS);
    expect(said(passedOverNote(read(BARE.with(0, log))))).toContain(`Took line 1, "${log}"`);
    expect(said(formFault(read([log, ...BARE]), 4))).toContain(`Line 1, "${log}", was taken`);
    expect(said(formFault(read(BARE.with(3, log)), 4))).toContain(`Line 4, "${log}", was not`);
    expect(outcomeOf([...BARE, log])).toEqual(ANSWERS);
  });
});

test.each([
  ...['NaN 2 r', '? 2 r', '-nan(ind) -nan(ind) r', 'None None r', '#NUM! #NUM! r', '#N/A 4 g'],
  ...['1,234.5 2.0 r', '1e999 1 r', '1.5 2.5', '1.5 2.5 purple', '1 2 \0', '0 1.5 2.5 r'],
])('the spoilt answer %j keeps its place', (line) => {
  for (const row of [0, 2]) {
    expect(answersOf(read(BARE.with(row, line)))).toEqual(ANSWERS.with(row, null));
  }
});

describe('decimal commas that could all be thousands separators', () => {
  const lines = ['12,345 7,000 r', '999,500 1,250 g', '3,125 8 b'];
  const answers = [
    [12.345, 7, 'r'],
    [999.5, 1.25, 'g'],
    [3.125, 8, 'b'],
  ];

  test.each([[[]], [NOISE], [['3 cells, red first']]])('are read as fractions (%#)', (log) => {
    expect(answersOf(read([...log, ...lines, ...log]))).toEqual(answers);
  });

  test('are in doubt beside an answer with a point', () => {
    expect(() => read([...lines, '1.5 2 r'])).toThrow('line 1: "12,345" could mean');
  });

  test('are in doubt only in an answer', () => {
    expect(answersOf(read(['1,234 ms', '1.5 2 r', '2,345 6,789 ticks']))).toEqual([[1.5, 2, 'r']]);
    expect(() => read(['1,234 ms', '1,234 2.5 r'])).toThrow('line 2: "1,234" could mean');
  });
});

describe('files', () => {
  test('answers may take every form that a scene may', () => {
    const anyAnswers = fc.array(fc.tuple(anyLength, anyLength, fc.nat(3)), { minLength: 1 });
    const property = fc.property(anyAnswers, anyForm, (saved, form) => {
      const rows = saved.map(([x, y, colour]) => [x, y, { colour }]);
      const lines = form.layout === 'one line' ? [rows.flat()] : rows;
      const bytes = saveRows(form.names ? [['x', 'y', 'colour'], ...lines] : lines, form);
      const { x, y, colour } = readAnswers(bytes);
      expect(Array.from(x, (_, row) => [x[row], y[row], colour[row]])).toEqual(saved);
      expect(kindOfFile(bytes)).toBe('answers');
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('rows keep their line numbers', () => {
    const { line } = read(['Output:', 'NaN 1 r', '1 2 g', '', '3 4 b 5 6 y', '7 8 r', 'Done']);
    expect([...line]).toEqual([2, 3, 5, 5, 6]);
  });

  test.each(['tuple', 'json', 'toString'])('a list of %s may be printed as one line', (style) => {
    expect(outcomeOf([`[${linesIn(style).join(', ')}]`])).toEqual(ANSWERS);
  });

  test('a line may be longer than a block, but is refused past its limit', () => {
    const output = read([`[${linesIn('tuple').join(' '.repeat(2 ** 19))}]`, 'done']);
    expect(answersOf(output)).toEqual(ANSWERS);
    expect(output.passedOver?.line).toBe(2);
    expect(answersOf(read([`[${linesIn('tuple').join(' '.repeat(2 ** 21))}]`]))).toEqual([null]);
  });

  test('a binary file is refused, though a NUL on every line is not', () => {
    const zip = Uint8Array.of(0x50, 0x4b, 3, 4, 20, 0, 6, 0, 8, 0, 0, 0, 10, 33);
    expect(() => readAnswers(zip, { name: 'a.xlsx' })).toThrow('a.xlsx is not a text file');
    expect(answersOf(read(['1 2 \0', '3 4 \0', '']))).toEqual([null, null]);
  });

  test.each(['y x colour', 'y_coord x_coord colour', 'y x color note', '# y x type'])(
    'columns named %s are refused',
    (names) => expect(() => read([names, ...BARE])).toThrow('must be: x y colour'),
  );

  test('GBK does no harm in a log or a label, and gets advice in a colour', () => {
    const inGbk = (text) => readAnswers(Buffer.from(text.replaceAll('@', '\xba\xec'), 'latin1'));
    expect(answersOf(inGbk('@@ 3\n@: 1.5 2 r\n3 4 g\n@ 1.5 @'))).toEqual([
      [1.5, 2, 'r'],
      [3, 4, 'g'],
    ]);
    for (const text of ['1.5 2.5 @', '1 2 @', 'Cell 0: 1.5 2.5 @']) {
      expect(said(formFault(inGbk(text), 1))).toContain('save it as UTF-8');
    }
  });

  test.each([
    [[''], 'e.txt holds no answers'],
    [['1 2 r', 'NaN 2 r'], 'e.txt, line 2: expected an answer (x y colour), found "NaN 2 r"'],
    [['Title', '1 2 r', '# remark', '3 4', '5 6 g'], 'e.txt, line 4: '],
  ])('the expected answers %j are refused', (lines, reason) => {
    expect(() => checkExpected(read(lines), 'e.txt')).toThrow(reason);
  });
});

describe('messages', () => {
  test.each([
    [BARE.slice(1), /^The output has 3 answers, but 4 were expected\.$/],
    [[...BARE, ...BARE], '8 answers, but 4 were expected: it looks as if all were printed twice.'],
    [BARE.flatMap((line) => [line, line]), 'printed twice'],
    [[...BARE, ...BARE.with(0, '9 9 r')], /^The output has 8 answers, but 4 were expected\.$/],
    [[' ', ''], 'Nothing was printed, but 4 answers were expected.'],
    [['', 'Segmentation fault'], 'where 4 answers were expected: line 2 is "Segmentation fault".'],
    [['# nothing yet'], 'text but no answer'],
    [['go', '1.5 2.5', '3.5 4.5'], '2 answers, but 4 were expected, and the answer on line 2'],
    [['go', ...BARE.with(2, '7 8')], 'Line 4, "7 8", was not taken for one'],
    [
      BARE.with(2, '1.5 2.5'),
      'The answer on line 3, "1.5 2.5", cannot be read: the colour is left',
    ],
    [
      BARE.with(0, 'NaN 2 r').with(1, '1.5 2.5'),
      'x is "NaN", which is not a finite number; 1 more',
    ],
    [BARE.with(1, '1.5 -nan(ind) r'), 'y is "-nan(ind)"'],
    [BARE.with(1, '1.5 oops r'), 'y is "oops"'],
    [BARE.with(1, '1.5 2.5 0'), 'the colour "0" is not r, g, b or y'],
    [BARE.with(1, '1.5 2.5 Cell@1b6d'), 'the colour "Cell@1b6d"'],
    [BARE.with(1, '1.5 2.5 \0'), 'NUL'],
    [BARE.with(1, '0 1.5 2.5 r'), 'more values than'],
    [BARE.with(1, '1.5 2.5 r 7'), 'Line 2'],
    [BARE.with(1, '1.5 r'), 'a value is missing'],
    [BARE.with(1, '1.52.5 r'), 'line 2'],
    [BARE.with(1, 'r 1.5 2.5'), 'Line 2'],
    [BARE.with(0, 'Scene: NaN 2.5 r'), 'Line 1'],
    [linesIn('cell without a colon'), 'not two numbers and a colour; 3 more'],
  ])('the fault of %j is %s', (lines, fault) => {
    expect(said(formFault(read(lines), 4))).toMatch(fault);
  });

  test('the note counts the lines passed over, and quotes the first', () => {
    const noteOn = (lines) => said(passedOverNote(read(lines)));
    expect(noteOn(BARE)).toBeUndefined();
    expect(noteOn([...BARE, 'Done'])).toBe(
      'Passed over 1 line that is not an answer, line 5: "Done".',
    );
    expect(noteOn([BARE[0], 'at 1.5 2.5 r', '', '# hm', BARE[1], 'Done'])).toBe(
      'Passed over 3 lines that are not answers, the first being line 2: "at 1.5 2.5 r".',
    );
  });
});
