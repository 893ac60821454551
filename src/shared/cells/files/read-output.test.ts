import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { looksLikeAnswers, readAnswers } from './read-answers.ts';
import { formFault, passedOverNote, readOutput } from './read-output.ts';
import { anyForm, anyLength, anyScene, saveRows, sceneRows } from './testing/forms.ts';

const ANSWERS = [
  [12.5, 0.75, 'y'],
  [3, 40.25, 'r'],
  [7.0625, 8.5, 'b'],
  [1.5, 2, 'g'],
];
const NAMES = { r: 'RED', g: 'GREEN', b: 'BLUE', y: 'YELLOW' };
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
  json: (x, y, c) => `{"color":"${c}","x":${x},"y":${y}}`,
  labels: (x, y, c) => `x=${x} y=${y} colour=${c}`,
  'labels without signs': (x, y, c) => `x ${x} y ${y} ${c}`,
  'labels with y first': (x, y, c) => `y: ${y}, x: ${x}, ${c}`,
  'names before the values': (x, y, c) => `(y, x) = (${y}, ${x}) ${c}`,
  'German labels': (x, y, c, n) => `Zelle ${n}: x=${comma(x)}, y=${comma(y)}, Farbe=${c}`,
  'Chinese labels': (x, y, c, n) => `细胞${n}：x坐标：${x}，y坐标：${y}，颜色：${c}`,
  cell: (x, y, c, n) => `Cell ${n}: ${x} ${y} ${c}`,
  'cell without a colon': (x, y, c, n) => `cell ${n} ${x} ${y} ${c}`,
  case: (x, y, c, n) => `Case #${n}: ${x} ${y} ${c}`,
  numbered: (x, y, c, n) => `${n}) ${x} ${y} ${c}`,
  table: (x, y, c) => `| ${x} | ${y} | ${c} |`,
  sentence: (x, y, c, n) => `Query ${n} (t=0.5): position (${x}, ${y}), color ${c} [3 ms]`,
  toString: (x, y, c, n) => `Cell{id=${n}, x=${x}, y=${y}, r=0.5, color=${NAMES[c] ?? c}}`,
  enum: (x, y, c) => `${x} ${y} ${c && `Color.${NAMES[c] ?? c}`}`,
  'Python enum': (x, y, c) => `[${x}, ${y}, ${c && `<Colour.${NAMES[c] ?? c}: 1>`}]`,
  awt: (x, y, c) => `${x} ${y} ${c && `java.awt.Color[${AWT[c] ?? 'r=9,g=9,b=9'}]`}`,
};

const NOISE = [
  ...[
    '4',
    '4 cells loaded',
    '1,234',
    '1 000 000',
    '1,234 ms',
    'Elapsed: 1,234 ms',
    '12 345 ms',
    '0.5 1.5 s',
  ],
  ...['fps: 59.9', 'Dauer: 1,5 s', '10 000 Zellen', '耗时 3.5 秒', 'Время: 1.234 мс', '3/8'],
  ...['Input: id time', 'x y range radius colour', 'Enter y x colour:', '# id time', '---'],
  ...['3 red, 1 blue', 'red: 3 green: 4', '2 yellow', "{'r': 3, 'y': 2}", '70.5% red'],
  ...['10%\r50%\r100%', '[####    ] 50%', ' 50%|█████     | 4/8 [00:01<00:01, 3.2it/s]'],
  ...['2026-01-31 10:30:00,123 INFO done', '2026-01-31', 'World 90.5 x 60.5', 'None', 'mode \0'],
  ...['\tat Main.run(Main.java:12)', '  File "a.py", line 3, in <module>', 'DEBUG 1.5 2.5 r'],
  ...['[0.003s][warning][os,thread] Failed', 'Picked up JAVA_TOOL_OPTIONS: -Xmx512m'],
  ...['1.5 2.5 0.5 3 r', 'tick 3: cell 2 moved to 1.5 2.5 r'],
];

const linesIn = (style, answers = ANSWERS) =>
  answers.map((answer, row) => STYLES[style](...answer, row + 1));
const read = (lines) => readOutput(lines.join('\n'));
/** An unreadable answer is null. */
const answersOf = ({ x, y, colour }) =>
  Array.from(x, (value, row) =>
    Number.isNaN(value) ? null : [value, y[row], 'rgby'[colour[row]]],
  );
const isRecognised = (lines) => looksLikeAnswers(Buffer.from(lines.join('\n')));
const BARE = linesIn('bare');

describe.each(Object.keys(STYLES))('answers printed as %s', (style) => {
  const lines = linesIn(style);

  test('are read, and recognised', () => {
    expect(answersOf(read(lines))).toEqual(ANSWERS);
    expect(read(lines).passedOver).toBeUndefined();
    expect(isRecognised(lines)).toBe(true);
  });

  test('are read among noise at the start, in between and at the end', () => {
    const noisy = [...NOISE, lines[0], ...NOISE, ...lines.slice(1), ...NOISE];
    expect(answersOf(read(noisy))).toEqual(ANSWERS);
    expect(isRecognised(noisy)).toBe(true);
  });

  test.each(['Scene: ', 'Enter width and height: Enter 4 cells (r/g/b/y): ', '请输入：', '> > '])(
    'are read after the prompt "%s"',
    (prompt) => expect(answersOf(read(lines.with(0, prompt + lines[0])))).toEqual(ANSWERS),
  );

  test('keep the place of one that is spoilt', () => {
    for (const spoilt of [
      ['NaN', 8.5, 'b'],
      [7.5, '-inf', 'b'],
      [7.5, 8.5, 'purple'],
      [7.5, 8.5, ''],
      [7.5, 8.5, '\0'],
    ]) {
      if (spoilt[2] === '\0' && /enum|awt/.test(style)) continue;
      if (spoilt[2] !== 'b' && style === 'sentence') continue;
      const output = read(linesIn(style, ANSWERS.with(2, spoilt)));
      expect(answersOf(output), String(spoilt)).toEqual(ANSWERS.with(2, null));
    }
  });
});

describe('noise', () => {
  test.each([
    'Cell 0: 12.5 0.75 y',
    'first cell: 12.5 0.75 y',
    'Zelle 0: 12.5 0.75 y',
    '10:30:00 INFO:root:cell 0: 12.5 0.75 y',
    'debug: 12.5 0.75 y',
    '(12.5, 0.75, y)',
    'x=12.5 y=0.75 colour=y',
    '12.5 0.75 0.5 3 y',
    'now 12.5 0.75 y',
  ])('"%s" neither stands in for a missing answer nor adds one', (log) => {
    expect(answersOf(read(BARE.with(0, log)))).toEqual(ANSWERS.slice(1));
    expect(answersOf(read(BARE.with(3, log)))).toEqual(ANSWERS.slice(0, 3));
    expect(answersOf(read([log, ...BARE]))).toEqual(ANSWERS);
  });

  test('words that come again before other values are no prompt', () => {
    const lines = [`got it: ${BARE[0]}`, BARE[1], `got it: ${BARE[2]}`, BARE[3]];
    expect(answersOf(read(lines))).toEqual([ANSWERS[1], ANSWERS[3]]);
  });

  test.each(['bare', 'tuple', 'case'])('a trace may be longer than the %s answers', (style) => {
    const trace = Array.from({ length: 50 }, (_, tick) => `tick ${tick} cell 1: 5.5 6.5 r`);
    expect(answersOf(read([...trace, ...linesIn(style)]))).toEqual(ANSWERS);
  });

  test('a right trace does not excuse answers that are all spoilt', () => {
    const lines = ANSWERS.flatMap(([x, y, c]) => [`Cell 1: ${x} ${y} ${c}`, `${x} ${y}`]);
    expect(answersOf(read(lines))).toContain(null);
  });

  test('two shapes that are as likely as each other both count', () => {
    expect(read(BARE.flatMap((line) => [`alt ${line}`, `neu ${line}`])).x).toHaveLength(8);
  });

  test.each(['bare', 'tuple'])('an echo of the scene is passed over before %s answers', (style) => {
    const echo = ['90.5 60.5', '1', '1.5 2.5 0.5 3 r', '2', '0.5 0', '1 0'];
    const output = read([...echo, ...linesIn(style)]);
    expect(answersOf(output)).toEqual(ANSWERS);
    expect(output.passedOver).toEqual({ count: 6, line: 1, text: '90.5 60.5' });
  });

  test('two lists that disagree are not chosen between, and two that agree are one', () => {
    const wrong = ANSWERS.map(() => [0, 0, 'r']);
    const labelled = (answers) => answers.map((answer) => `Answer: ${answer.join(' ')}`);
    for (const lines of [
      [...BARE, ...labelled(wrong)],
      [...labelled(ANSWERS), ...linesIn('tuple', wrong)],
    ]) {
      expect(read(lines).x).toHaveLength(2 * ANSWERS.length);
      expect(formFault(read(lines), ANSWERS.length)).toContain('two lists of answers');
    }
    expect(answersOf(read([...BARE, ...labelled(ANSWERS)]))).toEqual(ANSWERS);
  });

  test.each(['query 0 starts from 2.5 2.5 r', 'Result: 3 4 red cells'])(
    '"%s" does not outrank a list of answers',
    (log) => expect(answersOf(read([log, 'go', ...linesIn('tuple')]))).toEqual(ANSWERS),
  );

  test.each(['10 8', '0.5 3', '15 0.53', 'Cells: 200, 10 red', 'Added: 2.5 2.5 r'])(
    '"%s" adds nothing to bare answers',
    (log) => expect(answersOf(read([log, ...BARE, log]))).toEqual(ANSWERS),
  );

  test.each([' -> b', ' or g', ' (green)'])('a second colour, "%s", spoils an answer', (more) => {
    expect(answersOf(read([`2.5 2.5 r${more}`]))).not.toContainEqual([2.5, 2.5, 'r']);
  });

  test.each(['Zelle: ', 'Loading....'])(
    'a line that is taken for the prompt "%s" is quoted',
    (prompt) => {
      const output = read(BARE.with(0, prompt + BARE[0]));
      expect(answersOf(output)).toEqual(ANSWERS);
      expect(passedOverNote(output)).toContain(`Took line 1, "${prompt}`);
    },
  );

  test('only a number in an answer can be doubtful', () => {
    expect(answersOf(read(['1,234 ms', '1.5 2 r', '2,345 6,789 ticks']))).toEqual([[1.5, 2, 'r']]);
    expect(() => read(['1,234 ms', '1,234 2.5 r'])).toThrow('line 2: "1,234" could mean');
  });

  test('a header in another order is refused, but not the same words further down', () => {
    expect(() => read(['y x colour', ...BARE])).toThrow('must be: x y colour');
    expect(answersOf(read([...BARE, 'y x colour', '# y x colour']))).toEqual(ANSWERS);
  });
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

  test('are in doubt beside an answer with a point, and in expected answers', () => {
    expect(() => read([...lines, '1.5 2 r'])).toThrow('line 1: "12,345" could mean');
    expect(() => readAnswers(lines.join('\n'))).toThrow('line 1: "12,345" could mean');
  });
});

describe('files', () => {
  test('every form of an answers file reads as it does through readAnswers', () => {
    const anyAnswers = fc.array(fc.tuple(anyLength, anyLength, fc.nat(3)), { minLength: 1 });
    const property = fc.property(anyAnswers, anyForm, (saved, form) => {
      const rows = saved.map(([x, y, colour]) => [x, y, { colour }]);
      const lines = form.layout === 'one line' ? [rows.flat()] : rows;
      const bytes = saveRows(form.names ? [['x', 'y', 'colour'], ...lines] : lines, form);
      expect(readOutput(bytes)).toMatchObject(readAnswers(bytes));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test.each(['tuple', 'json', 'toString'])('a list of %s may be printed as one line', (style) => {
    expect(answersOf(read([`[${linesIn(style).join(', ')}]`]))).toEqual(ANSWERS);
  });

  test('a line may be longer than a block', () => {
    const padding = ' '.repeat(2 ** 19);
    const output = read([`[${linesIn('tuple').join(padding)}]`, 'done']);
    expect(answersOf(output)).toEqual(ANSWERS);
    expect(output.passedOver?.line).toBe(2);
  });

  test('a binary file is refused, though a NUL on every line is not', () => {
    const zip = Uint8Array.of(0x50, 0x4b, 3, 4, 20, 0, 6, 0, 8, 0, 0, 0, 10, 33);
    expect(() => readOutput(zip, { name: 'a.xlsx' })).toThrow('a.xlsx is not a text file');
    expect(answersOf(read(['1 2 \0', '3 4 \0', '']))).toEqual([null, null]);
  });

  test('no form of a scene looks like answers', () => {
    const property = fc.property(anyScene, anyForm, (saved, form) => {
      expect(looksLikeAnswers(saveRows(sceneRows(saved, form), form))).toBe(false);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test.each([
    ['9.5 6.5', false],
    ['9 6/2/1 2 r/1 2 3 4 g/1/0 0', false],
    ['9.5 6.5/2/1.5 2.5 3 r/1.5 2.5 3 g', false],
    ['9 0/1/1.5 2.5 3 4 r/2/0.5 0/1 0', false],
    ['Cell 0: 1.5 2.5 r/9 6/1/1 2 3 4 r', false],
    ['9.5 six/2/1.5 2.5 r/1.5 2.5 3 4 g/1/0 0', false],
    ['', false],
    ['1.5 2.5/3.0 4.5', true],
    ['NaN NaN r', true],
    ['9 6/2/1.5 2.5 r/3.5 4.5 g', true],
  ])('whether "%s" looks like answers is %s', (text, isAnswers) => {
    expect(isRecognised(text.split('/'))).toBe(isAnswers);
  });
});

describe('messages', () => {
  test.each([
    [BARE, undefined],
    [BARE.slice(1), 'The output has 3 answers, but 4 were expected.'],
    [[...BARE, ...BARE], '8 answers, but 4 were expected: it looks as if all were printed twice.'],
    [BARE.flatMap((line) => [line, line]), 'printed twice'],
    [[...BARE, ...BARE.with(0, '9 9 r')], /^The output has 8 answers, but 4 were expected\.$/],
    [[' ', ''], 'Nothing was printed, but 4 answers were expected.'],
    [['', 'Segmentation fault'], 'where 4 answers were expected: line 2 is "Segmentation fault".'],
    [['# nothing yet'], 'text but no answer'],
    [['go', '1.5 2.5', '3 4'], '2 answers, but 4 were expected, and the answer on line 2'],
    [
      BARE.with(2, '1.5 2.5'),
      'The answer on line 3, "1.5 2.5", cannot be read: the colour is left',
    ],
    [
      BARE.with(0, 'NaN 2 r').with(1, '1.5 2.5'),
      'x is "NaN", which is not a finite number; 1 more',
    ],
    [BARE.with(1, '1.5 -nan(ind) r'), 'y is "-nan(ind)"'],
    [BARE.with(1, '1.5 2.5 0'), 'the colour "0" is not r, g, b or y'],
    [BARE.with(1, '1.5 2.5 \0'), 'NUL'],
    [BARE.with(1, '0 1.5 2.5 r'), 'more values than'],
    [BARE.with(1, '1.5 2.5 r 7'), 'more values than'],
    [BARE.with(1, '1.5 r'), 'a value is missing'],
    [BARE.with(1, '1.52.5 r'), 'line 2'],
    [BARE.with(1, '1.5 2.5 Cell@1b6d'), 'not two numbers and a colour'],
    [BARE.with(1, '1.5 oops r'), 'not two numbers and a colour'],
    [BARE.with(1, 'r 1.5 2.5'), 'the colour must come after'],
    [BARE.with(0, 'Scene: NaN 2.5 r'), 'The answer on line 1'],
  ])('the fault of %j is %s', (lines, fault) => {
    if (fault) expect(formFault(read(lines), 4)).toMatch(fault);
    else expect(formFault(read(lines), 4)).toBeUndefined();
  });

  test('the note counts the lines passed over, and quotes the first', () => {
    expect(passedOverNote(read(BARE))).toBeUndefined();
    expect(passedOverNote(read([...BARE, 'Done']))).toBe(
      'Passed over 1 line that is not an answer, line 5: "Done".',
    );
    expect(passedOverNote(read([BARE[0], 'at 1.5 2.5 r', '', '# hm', BARE[1], 'Done']))).toBe(
      'Passed over 3 lines that are not answers, the first being line 2: "at 1.5 2.5 r".',
    );
  });
});
