import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillGradeSheet } from './grade-sheet.ts';
import { scored, unscored } from './testing/marks.ts';

const MARKS = [scored('007', 200 / 3), unscored('8')];

function fill(sheet, marks = MARKS) {
  const result = fillGradeSheet(Buffer.from(sheet), marks);
  return result && Buffer.from(result.filled).toString();
}

const sakai = (grade, scale = 'SCORE_GRADE_TYPE') => `\ufeff"Cell Life, part 1","${scale}"
""
"显示ID","ID","姓","名","成绩","提交时间","迟交"
"8","007","甲","O""Neil, Jr","${grade}","2026-05-30T23:10:11Z","准时"
"007","8","乙","","55","","未知"
`;

const moodle = (grade, maximum, participant = 'Participant ') =>
  [
    '\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (submission)","Online text","Last modified (grade)"',
    `"${participant}007","Ada L",12,Submitted,${grade},${maximum},Yes,"Saturday, 30 May","a\n""b"",",-`,
    `"${participant}8",Bob,12,Submitted,4,${maximum},Yes,-,,-`,
  ].join('\r\n');

test("in Sakai's sheet, only the grades of scored students change", () => {
  expect(fill(sakai('12'))).toBe(sakai('66.7'));
});

test('a Sakai sheet with semicolons gets decimal commas', () => {
  const withSemicolons = (sheet) => sheet.replaceAll('","', '";"');
  expect(fill(withSemicolons(sakai('')))).toBe(withSemicolons(sakai('66,7')));
});

test("Sakai's sheet of groups has its grades a column earlier", () => {
  const sheet = (grade) => `"Life","SCORE_GRADE_TYPE"
""
"Group","ID","Members","grade","Submission date","Late submission"
"Team 1","007","Ada; Bob","${grade}","","Unknown"
`;
  expect(fill(sheet(''))).toBe(sheet('66.7'));
});

test('a sheet in GBK keeps its bytes, and one without quotes gains none', () => {
  // 分数, and then 甲 and 淺, whose second byte is that of a backslash.
  const sheet = (grade) =>
    Buffer.from(`Life,\xb7\xd6\xca\xfd\n\na,b,c,d,e\n007,007,\xbc\xd7,\x9c\\,${grade}\n`, 'latin1');
  expect(fillGradeSheet(sheet(''), MARKS).filled).toEqual(sheet('66.7'));
});

test.each([
  ['100.00', '66.7'],
  ['15.00', '10.005'],
  ['"20,00"', '"13,34"'],
])("Moodle's worksheet out of %s gets %s", (maximum, grade) => {
  expect(fill(moodle('', maximum))).toBe(moodle(grade, maximum));
});

test("Moodle's worksheet may be in another language, and be filled already", () => {
  expect(fill(moodle('4', '10.00', '参与者'))).toBe(moodle('6.67', '10.00', '参与者'));
});

test('scored students who have no row are named', () => {
  const marks = [...MARKS, scored('7', 0), unscored('9')];
  expect(fillGradeSheet(Buffer.from(sakai('')), marks).missing).toEqual(['7']);
});

test.each([
  ['a sheet of letter grades', sakai('', 'LETTER_GRADE_TYPE')],
  ['a worksheet with a scale of words', moodle('', '"Poor\nGood"')],
  ['a sheet of another class', sakai('').replaceAll('007', '1').replaceAll('"8"', '"2"')],
  ['a sheet with only its title', '"Cell Life","Points"\n'],
  ["a teacher's own table", 'name,id,a,b,c\n007,007,1,2,x\n8,8,1,2,x\n007,007,1,2,x\n'],
  ['an empty file', ''],
  ['a huge file', '"'.repeat(2 ** 22)],
])('%s is not filled', (_, sheet) => {
  expect(fill(sheet)).toBeUndefined();
});

test('a damaged sheet never throws, and with no scores comes back byte for byte', () => {
  const damage = fc.string({ unit: fc.constantFrom(...'",;\r\n1甲') });
  const sheets = fc.constantFrom(sakai(''), moodle('', '10.00'));
  fc.assert(
    fc.property(sheets, fc.nat(300), fc.nat(30), damage, (whole, at, lost, added) => {
      const sheet = whole.slice(0, at) + added + whole.slice(at + lost);
      fill(sheet);
      expect(fill(sheet, [unscored('007')]) ?? sheet).toBe(sheet);
    }),
  );
});
