import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { marksCsv, marksXlsx } from './marks-table.ts';
import { scored, unscored } from './testing/marks.ts';

const rowsOf = (marks) => parse(marksCsv(marks), { bom: true, columns: true });

/** The sheet's XML, and its cells by their addresses. */
async function readXlsx(marks) {
  const files = unzipSync(await marksXlsx(marks));
  const xml = strFromU8(files['xl/worksheets/sheet1.xml']);
  const shared = strFromU8(files['xl/sharedStrings.xml']).matchAll(/<t\b[^>]*>(.*?)<\/t>/gs);
  const strings = [...shared].map(([, text]) => text);
  const cells = {};
  for (const [, address, rest, value] of xml.matchAll(/<c r="(\w+)"([^>]*)><v>(.*?)<\/v>/g)) {
    cells[address] = rest.includes('t="s"') ? strings[value] : Number(value);
  }
  return { xml, cells };
}

test('the CSV has a byte-order mark, quoted ids, and empty cells for work that never ran', () => {
  const topics = [{ id: 'time', passed: 2, total: 3 }];
  const marks = [
    scored('007', 200 / 3, { name: '甲', topics, mistakes: ['float32', 'stops-short'] }),
    unscored('bob', { topics, remarks: ['One.', 'Two.'] }),
  ];
  expect(marksCsv(marks).split('\n')).toEqual([
    '\ufeffname,passed,total,mistakes,time,id,status,score,timeAndOrder,remarks',
    '甲,3,4,float32 stops-short,1.25,"007",marked,66.7,66.7,',
    'Ada,,4,,,bob,build-failed,,,One. | Two.',
    '',
  ]);
});

test('only full marks show as 100', () => {
  const rows = rowsOf([99.99, 100, 0].map((score) => scored('a', score)));
  expect(rows.map(({ score }) => score)).toEqual(['99.9', '100', '0']);
});

test('speed has its columns before the remarks, if any mark has one', () => {
  const csv = marksCsv([unscored('a'), scored('b', 50, { ticksPerSecond: 120, growth: null })]);
  expect(csv).toContain(',score,ticksPerSecond,growth,remarks\n');
  expect(csv).toContain(',b,marked,50,120,,\n');
});

test('no name starts a formula or a row in the CSV', () => {
  const names = ['=1+1', '@A1', '-2', 'a\r=1', 'a\n"b",'];
  const marks = names.map((name) => scored('a', 1, { name }));
  expect(rowsOf(marks).map(({ name }) => name)).toEqual([
    "'=1+1",
    "'@A1",
    "'-2",
    'a\r=1',
    'a\n"b",',
  ]);
  expect(marksCsv(marks)).toContain('"a\r=1"');
});

test('the workbook starts with ids as text, has numbers as numbers, and a frozen header', async () => {
  const { xml, cells } = await readXlsx([scored('00700001', 87.54), unscored('2')]);
  expect(cells).toMatchObject({ A1: 'id', B1: 'name', H1: 'score', A2: '00700001', H2: 87.5 });
  expect(cells).not.toHaveProperty('H3');
  expect(xml).toMatch(/<pane [^>]*ySplit="1"[^>]*state="frozen"/);
});

test.each([
  ['=1+1', '=1+1'],
  ['a\0\x1b\uffff<b>', 'a&lt;b&gt;'],
  ['constructor', 'constructor'],
  ['__proto__', '__proto__'],
])('the name %j is plain text in the workbook', async (name, written) => {
  expect((await readXlsx([scored('a', 1, { name })])).cells.B2).toBe(written);
});

test("a remark is cut to Excel's limit for a cell", async () => {
  const { cells } = await readXlsx([unscored('a', { remarks: ['x'.repeat(40_000)] })]);
  expect(cells.I2.length).toBeLessThanOrEqual(32_767);
});
