import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { readScene } from './read-scene.ts';
import { anyForm, anyScene, plainScene, saveRows, sceneRows } from './testing/forms.ts';
import { writeScene } from './write-scene.ts';

const SEED = { seed: 1, numRuns: 1000 };

/** A slash stands for a line end. */
const read = (text) => readScene(text.replaceAll('/', '\n'), { name: 'a.txt' });

const CELLS = '1 2 0.5 3 r/4 5 0.25 0 b';
const CLEAN = `9 6.5/2/${CELLS}/2/1.5 1/0 0/`;
const EXPECTED = {
  width: 9,
  height: 6.5,
  cells: [
    [1, 2, 0.5, 3, 0],
    [4, 5, 0.25, 0, 2],
  ],
  queries: [
    [1.5, 1],
    [0, 0],
  ],
};

describe('forms', () => {
  test('every combination of forms reads as the scene that was saved', () => {
    const property = fc.property(anyScene, anyForm, (saved, form) => {
      const { scene, warnings } = readScene(saveRows(sceneRows(saved, form), form));
      expect(plainScene(scene)).toEqual(saved);
      expect(warnings).toEqual([]);
    });
    fc.assert(property, SEED);
  });

  test.each([
    ['the clean form', CLEAN],
    ['one value a line', CLEAN.replaceAll(' ', '/')],
    ['lines wrapped anywhere', '9 6.5 2 1 2/0.5 3 r 4 5/0.25 0 b 2 1.5/1 0 0'],
    ['each query on two lines', `9 6.5/2/${CELLS}/2/1.5/1/0/0`],
    ['names above every part', `width height/9 6.5/N/2/Cells:/${CELLS}/M/2/t id/1.5 1/0 0`],
    ['names in Chinese', `9 6.5/2/x坐标 y坐标 半径 感知范围 颜色/${CELLS}/2/时间 编号/1.5 1/0 0`],
    ['names that we do not know', `9 6.5/2/a b radius d e/${CELLS}/2/when who/1.5 1/0 0`],
    [
      'names above each line of the header',
      `width/9/height/6.5/N/2/${CELLS}/2/time cell/1.5 1/0 0`,
    ],
    ['a title that ends in a colour', `Run 2 B/${CLEAN}`],
    [
      'remarks that only mention columns',
      `ID: 119 Time: 10:30/# 15 ticks a second/# height and width/${CLEAN}`,
    ],
    ['full-width digits', CLEAN.replace('6.5', '６．５')],
    ['a minus before zero', CLEAN.replace('0 0/', '-0 -0.0/')],
    ['a closing Ctrl-Z', `${CLEAN}\x1a`],
  ])('%s', (_, text) => {
    const { scene, warnings } = read(text);
    expect([plainScene(scene), warnings]).toEqual([EXPECTED, []]);
  });

  test.each([
    'after 15 ticks, cell 0 has moved 1',
    'last frame: cell turns green',
    'kd index, ms per tick',
    'Output x y',
    'queries (time, id)',
    'cells x y radius colour',
    '高度不限，宽度很小',
    '高级数据结构 宽松边界测试',
    '颜色不变，横坐标不变，纵坐标增加',
    'no time limit',
    'no ticks',
    'Drawn by: H W',
    'Author: Y X Wang',
    'height width ratio',
    'index time matters',
    'y x plot',
    'the colour and radius range',
    'same colour, size, range everywhere',
    'x y random, radius fixed',
    'Cut down from 2,000 cells',
    'Scale 1,5 or 1.000',
    '2,000 cells, cut down',
    '3 red, 2 blue',
    '10 000 Zellen',
    '2026-01-31',
  ])('"%s" is only a remark', (remark) => {
    const { scene } = read(`${remark}/# ${remark}/${CLEAN.replace('/', ` # ${remark}/`)}`);
    expect(plainScene(scene)).toEqual(EXPECTED);
  });

  test.each([
    'Colour test',
    'no time limit',
    'The 2 rows below are in no order',
    'Time limit: 1,000 s',
  ])('the heading "%s" may stand above any part', (heading) => {
    const parts = ['9 6.5', '2', CELLS, '2', '1.5 1/0 0'];
    const { scene } = read(parts.map((part) => `${heading}/${part}`).join('/'));
    expect(plainScene(scene)).toEqual(EXPECTED);
  });

  test('a title has no say in whether commas separate', () => {
    expect(read('3D test, red/9 6,5/1/1,5 2 0 0 r').scene.cells.x[0]).toBe(1.5);
    expect(read('3D test red/9,6/1/1,5,0,0,r').scene.cells.y[0]).toBe(5);
  });

  test('a decimal comma in a title shows that the commas below it are decimal', () => {
    expect(read('Scale 1,5/4,500 3,000/0').scene.width).toBe(4.5);
  });

  test.each([
    '# Spalten: y x radius range colour',
    '# size: h w',
    'no,time',
    'x,y,Sichtweite,Radius,Farbe',
    '# x y neighbourhood radius colour',
    '# queries (id, time)',
  ])('the top line "%s" names another order, and is refused', (line) => {
    expect(() => read(`${line}/${CLEAN}`)).toThrow('but they must be');
  });

  test.each([
    ['start_x start_y radius view_dist kind', 'time (s) id (from 0)'],
    ['x, y, radius, perception range, colour (r, g, b, y)', 'query time, cell id'],
    ['X轴坐标 Y轴坐标 半径 视野宽度 颜色', '查询时间 细胞编号'],
  ])('the names %s are in order', (cells, queries) => {
    const { scene } = read(`9 6.5/2/${cells}/${CELLS}/2/${queries}/1.5 1/0 0`);
    expect(plainScene(scene)).toEqual(EXPECTED);
  });

  test.each(['9 6/0', '9,6,,,/0,,,,', '9;6,0/0/0', '9 6,0 0'])('%s is an empty world', (text) => {
    expect(plainScene(read(text).scene)).toEqual({ width: 9, height: 6, cells: [], queries: [] });
  });

  test('three decimals are a fraction once another number shows what the mark means', () => {
    expect(read('9 6,5/1/1,125 2 0 0 r').scene.cells.x[0]).toBe(1.125);
    expect(read('9 6/1/1.125 2 0 0 r').scene.cells.x[0]).toBe(1.125);
  });
});

describe('refusals name the line on which the faulty row starts', () => {
  test.each([
    ['', 1, "the world's width"],
    ['NaN 6/0', 1, '"NaN"'],
    ['#REF! 6/0', 1, '"#REF!"'],
    ['? 6/1/1.5 2.5 0 0 r', 3, 'after width 1 and height 1.5'],
    ['9 six/1/1 2 3 4 r/1/0 0', 1, '"six"'],
    [`9 6/2/${CELLS}/There are 2 queries/1 0/0 0`, 5, 'the number of queries'],
    ['9 0/0', 1, 'above 0'],
    ['9 2e6/0', 1, 'at most 1000000'],
    ['9 6/1000000000/1 2 0 0 r', 2, 'from 0 to 4000000'],
    ['9 6/1.5/1 2 0 0 r', 2, 'whole number'],
    [`9 6/${CELLS}`, 2, 'expected the number of cells, found the cell'],
    ['1.0 2.0 r/3.0 4.0 g', 1, 'file of answers'],
    [`9 6/3/${CELLS}`, 4, 'cell 3 of 3'],
    [`9 6/3/${CELLS}/1/0 0`, 5, 'too high'],
    [`9 6/1/${CELLS}`, 4, 'another cell'],
    ['9 6/2/1 2 3 r/1 2 3 4 5 r', 3, '"1 2 3 r"'],
    ['9 6/1/0 1 2 3 4 r', 3, '"0 1 2 3 4 r"'],
    ['9,6/1/1,,3,4,r', 3, '"1,,3,4,r"'],
    ['9 6/1/1 2 3 4 purple', 3, 'a colour (r, g, b or y), found "purple"'],
    ['9 6/1/1 2 -3 4 r', 3, 'a radius'],
    ['9 6/1/1 2 3 -4 r', 3, 'range'],
    ['9 6/1/1 2 3 1e999 r', 3, 'finite'],
    ['9 6/1/2e9 2 3 4 r', 3, 'x and y'],
    ['9 6/1/1 10² 3 4 r', 3, 'a number for y'],
    ['9 6/1/1 0x10 3 4 r', 3, 'a number for y'],
    [`9 6/2/${CELLS}/2/1/0 0 1`, 6, 'query 1 of 2'],
    [`9 6/2/${CELLS}/3/0 0/1 1 1/0`, 7, 'query 3 of 3'],
    [`9 6/2/${CELLS}/2/0 0/`, 7, 'the end of the file'],
    [`9 6/2/${CELLS}/1/1 0 1`, 6, 'end after the last query'],
    [`9 6/2/${CELLS}/2/0 0/1 2/`, 7, 'id from 0 to 1, found 2'],
    [`9 6/2/${CELLS}/2/0 0/1 0.5/`, 7, 'found 0.5'],
    [`9 6/2/${CELLS}/2/0 0/1000001 0/`, 7, 'a time'],
    [`9 6/2/${CELLS}/10000001`, 5, 'from 0 to 10000000'],
    [`9 6/2/${CELLS}/M = 1/0 0`, 5, 'the number of queries'],
    ['9 6/0/1/0 0', 4, 'no cells'],
    ['4,000 3,000/1/1 2 3 4 r', 1, 'could mean 4000 or 4'],
    ['9 6/1/1,234 2.5 3 4 r', 3, 'could mean 1234 or 1.234'],
    ['4.000 3/1/1,5 2 3 4 r', 1, 'could mean 4000 or 4'],
    ['9,6/1/"1,234",2,3,4,r', 3, 'could mean'],
    ['9 6/1/1,234.5 2 3 4 r', 3, 'thousands separators'],
    ['9,6/1/1,5,2,3,4,r', 3, 'not both'],
    ['9,6/1/1,2,3,4,r/1/5,0,0', 5, 'end after the last query'],
    ['height width/9 6/0', 1, 'must be: width height'],
    [`9 6/2/x y range radius colour/${CELLS}`, 3, 'must be: x y radius range colour'],
    [`9 6/2/x y perception radius colour/${CELLS}`, 3, 'must be'],
    [`9 6/2/x y diameter range colour/${CELLS}`, 3, 'must be'],
    [`9 6/2/# y, x, radius, range, colour/${CELLS}`, 3, 'must be'],
    [`9 6/2/${CELLS}/1/id time/1 0`, 6, 'must be: time id'],
    [`9 6/2/${CELLS}/1/tick id/1 0`, 6, 'must be: time id'],
    [`9 6/2/${CELLS}/1/cell time/1 0`, 6, 'must be: time id'],
    [`9 6/2/${CELLS}/1/# queries: id time/1 0`, 6, 'must be: time id'],
    [`9 6/2/${CELLS}/1 # tick, cell/1 0`, 5, 'must be: time id'],
    [`9 6/2/# columns: y x radius range colour (r g b y)/${CELLS}`, 3, 'must be'],
    [`9 6/2/# x y diameter range colour/${CELLS}`, 3, 'must be'],
    [`9 6/2/Y轴坐标 X轴坐标 半径 感知范围 颜色/${CELLS}`, 3, 'must be'],
    [`9 6/2/# x y view_range radius type/${CELLS}`, 3, 'must be'],
    [`9 6/2/${CELLS}/1/# cell_no time/0 1`, 6, 'must be: time id'],
    [`9 6/2/${CELLS}/1/帧数 编号/15 0`, 6, 'must be: time id'],
    [`9 6/2/${CELLS}/1/time(min) id/1 0`, 6, 'must be: time id'],
    ['world_height,world_width/6,9/0', 1, 'must be: width height'],
    ['height,width,n/6,9,0', 1, 'must be: width height'],
    ['6 9 # height width/0', 1, 'must be: width height'],
    ['height/6/width/9/0', 3, 'must be: height'],
    ['0.0 1.5 y', 1, 'file of answers'],
    ['9 6/1/1 2 3 4 r/1 2 3 4 r 5 6 7 8 g', 4, 'another cell'],
    ['9 6/1/1 #DIV 3 4 r', 3, '"1"'],
    ['9 6/1/1 #NUM! 3 4 r', 3, 'a number for y, found "#NUM!"'],
  ])('%s', (text, line, cause) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(`a.txt, line ${line}: `);
    expect(() => read(text)).toThrow(cause);
  });

  test('a value that is lost or added anywhere never gives another scene in silence', () => {
    const change = fc.record({ row: fc.nat(), column: fc.nat(), lose: fc.boolean() });
    const property = fc.property(anyScene, anyForm, change, (saved, form, { lose, ...place }) => {
      const rows = sceneRows(saved, { ...form, names: false }).map((row) => [...row]);
      const row = rows[place.row % rows.length];
      row.splice(place.column % row.length, lose ? 1 : 0, ...(lose ? [] : [0]));
      let result;
      try {
        result = readScene(saveRows(rows, form));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      if (result.warnings.length === 0) expect(plainScene(result.scene)).toEqual(saved);
    });
    fc.assert(property, SEED);
  });

  test('a file that is not text is called that', () => {
    const zip = Uint8Array.of(0x50, 0x4b, 3, 4, 20, 0, 6, 7, 8, 9, 10, 11);
    expect(() => readScene(zip, { name: 'a.xlsx' })).toThrow('a.xlsx is not a text file');
  });

  test('a message passes on nothing that a terminal would obey', () => {
    expect(() => read('9 6/1/1 2 3 4 \x1b[2J')).toThrow('"\ufffd[2J"');
  });
});

describe('bytes that are not UTF-8', () => {
  /** In GBK, `@` is 实验 and `_` a full-width space. In Windows-1252, `~` is a no-break space. */
  const readBytes = (text) => {
    const bytes = { '/': '\n', '@': '\xca\xb5\xd1\xe9', _: '\xa1\xa1', '~': '\xa0' };
    const saved = text.replace(/[/@_~]/g, (mark) => bytes[mark]);
    return readScene(Buffer.from(saved, 'latin1'));
  };

  test.each(['@', '@3', '@ 3, @', '# @', 'gr\xfcn'])('do no harm in the remark "%s"', (remark) => {
    const parts = ['9 6.5 # @', '2', CELLS, '2', '1.5 1/0 0'];
    const { scene, warnings } = readBytes(parts.map((part) => `${remark}/${part}`).join('/'));
    expect([plainScene(scene), warnings]).toEqual([EXPECTED, []]);
  });

  test.each([
    '9 6/1/1 2 3 4 @',
    CLEAN.replaceAll(' ', '~'),
    CLEAN.replace(/ (?=[rb])/g, '~'),
    CLEAN.replaceAll(' ', '_'),
    `_${CLEAN.replaceAll('/', '/_')}`,
    `_${CLEAN}`,
  ])('are refused with advice in "%s"', (text) => {
    expect(() => readBytes(text)).toThrow('save the file as UTF-8');
  });

  test('UTF-16 needs its byte-order mark', () => {
    expect(() => readScene(Buffer.from('9 6\n0\n', 'utf16le'))).toThrow('Save it as UTF-8');
  });
});

describe('warnings', () => {
  test.each([
    [`${CLEAN}/9 6.5/1`, 'line 9: ignored the text after the last query'],
    [`${CLEAN.slice(0, -1)} the end`, 'line 7: ignored the text after the last query'],
    [`9 6/2/${CELLS}/Made in 2022`, 'line 5: ignored the text after the last cell'],
  ])('%s', (text, warning) => {
    expect(read(text).warnings.map(sayMessage)).toEqual([expect.stringContaining(warning)]);
  });
});

describe('large files', () => {
  const COUNT = 140_000;
  const rows = Array.from({ length: COUNT }, (_, id) => `${id} ${id / 8} 0.25 2 ${'rgby'[id % 4]}`);
  const queries = rows.map((_, id) => `${id / 16} ${id}`);
  const text = ['9 6', COUNT, ...rows, COUNT, ...queries].join('\n');

  function* inChunks(bytes) {
    for (let at = 0; at < bytes.length; at += 65_538) yield bytes.subarray(at, at + 65_538);
  }

  test.each([
    ['lines', Buffer.from(text)],
    ['one line', Buffer.from(text.replaceAll('\n', ' '))],
    ['a long comment', Buffer.from(`#${' 1'.repeat(2 ** 20)}\r\n${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('%s: nothing is lost between blocks', (_, bytes) => {
    const progress = [];
    const { scene } = readScene(inChunks(bytes), { onProgress: (done) => progress.push(done) });
    expect(writeScene(scene) === `${text}\n`).toBe(true);
    expect(progress.length).toBeGreaterThan(2);
    expect(progress.at(-1)).toBe(bytes.length);
  });

  test.each(['\n', '\r\n', '\r'])('lines that end in %j are counted right to the end', (end) => {
    const spoilt = `${text.replaceAll('\n', end)}x`;
    expect(() => readScene(spoilt)).toThrow(`line ${2 * COUNT + 3}: `);
  });

  test('answers are refused at their first line, wherever the look ahead for a header ends', () => {
    for (const first of ['1 2 r', '1 22 r', '1 222 r', '11 222 r', '111 222 r', '1111 222 r']) {
      expect(() => readScene(`${first}\n${'1 2 r\n'.repeat(1000)}`)).toThrow(/^line 1: .*answers/);
    }
  });

  test('a header past the limit is refused before the rest is read', () => {
    let chunks = 0;
    function* endless() {
      yield Buffer.from('9 6\n1000000000\n');
      for (; ; chunks++) yield Buffer.from('1 2 3 4 r\n'.repeat(10_000));
    }
    expect(() => readScene(endless())).toThrow('line 2: ');
    expect(chunks).toBeLessThan(20);
  });

  test.each([
    ['empty lines', '9 6\n', '\n', 2],
    ['comments', '9 6\n1\n1 2 1 4 r\n', `# ${'-'.repeat(999)}\n`, 4],
    ['one comment', '#', 'word ', 1],
    ['titles', '', `${'title'.repeat(200)}\n`, 1],
    ['closing remarks', '9 6\n0\nEnd 1 2\n', 'so on ', 3],
  ])(
    'endless %s meet a limit, and the line where they began is named',
    (_, start, filler, line) => {
      let bytes = 0;
      function* endless() {
        yield Buffer.from(start);
        for (; ; bytes += 2 ** 20) yield Buffer.alloc(2 ** 20, filler);
      }
      expect(() => readScene(endless())).toThrow(`line ${line}: there are no values from here on`);
      expect(bytes).toBeLessThan(20 * 2 ** 20);
    },
  );

  test('that limit is on each gap, and not on the whole file', () => {
    const gaps = ['\n'.repeat(999_000), ' '.repeat(15 * 2 ** 20)];
    for (const gap of gaps)
      expect(readScene(['9 6', 1, '1 2 1 4 r', 0, ''].join(gap)).warnings).toEqual([]);
  });

  test('a file over 1 GB is refused unread', () => {
    expect(() => readScene(new Uint8Array(2 ** 30 + 1))).toThrow('larger than 1 GB');
  });
});

describe('writeScene', () => {
  test('gives the clean form', () => {
    expect(writeScene(read(CLEAN).scene)).toBe(CLEAN.replaceAll('/', '\n'));
  });
});
