import { expect, test } from 'vitest';
import { classReport } from './class-report.ts';
import { scored, unscored } from './testing/marks.ts';

const ABOUT = { title: 'Cell Life', settings: 'Seed 7.' };

function reportOf(marks, about = ABOUT, unmarked = 0) {
  const linked = marks.map((mark) => ({ ...mark, feedbackPath: `feedback/${mark.id}.txt` }));
  return classReport(linked, about, unmarked);
}

/** The words in each row of the table under a heading, or undefined if there is none. */
function rowsUnder(id, marks) {
  const table = RegExp(`<h2 id="${id}">.*?<tbody>(.*?)</tbody>`).exec(reportOf(marks));
  const rows = table?.[1].split('</tr>').slice(0, -1);
  return rows?.map((row) => row.replace(/(<[^>]*>| )+/g, ' ').trim());
}

test('the averages leave out work that never ran', () => {
  const marks = [scored('a', 100), scored('b', 9), scored('c', 11), unscored('d')];
  const figures = reportOf(marks).match(/(?<=<dd>)[^<]+/g);
  expect(figures).toEqual(['3 of 4', '1', '40.0', '11.0']);
});

test('it says so while students are still to come', () => {
  expect(reportOf([], ABOUT, 2)).toContain('2 more students to come');
  expect(reportOf([])).not.toContain('to come');
});

test('work that never ran, scored nothing or has remarks is listed for a look by hand', () => {
  const marks = [scored('a', 90, { remarks: ['Waits.'] }), scored('b', 0), scored('c', 50)];
  expect(rowsUnder('to-look-at-by-hand', [...marks, unscored('d')])).toEqual([
    'Ada d – The build failed',
    'Ada b 0.0 It ran, but scored nothing',
    'Ada a 90.0 Waits.',
  ]);
});

test('a score is in the band of the figure that is shown for it', () => {
  const marks = [100, 99.99, 89.99, 0].map((score) => scored('a', score));
  const bands = rowsUnder('spread-of-scores', marks);
  expect(bands.filter((row) => !row.endsWith(' 0'))).toEqual(['100 1', '90–99.9 2', '0–9.9 1']);
});

test('topics are averaged, and mistakes are listed from the commonest', () => {
  const topics = (passed) => [{ id: 'sight', passed, total: 4 }];
  const marks = [
    scored('a', 25, { topics: topics(1), mistakes: ['query-order', 'float32'] }),
    scored('b', 50, { topics: topics(2), mistakes: ['float32'] }),
    unscored('c', { topics: topics(0) }),
  ];
  expect(rowsUnder('topics', marks)).toEqual(['sight 37.5%']);
  expect(rowsUnder('commonest-mistakes', marks)).toEqual([
    expect.stringMatching(/^2 float32 .*single precision/),
    expect.stringMatching(/^1 query-order /),
  ]);
});

test('the speed table starts with the fastest', () => {
  const marks = [
    scored('a', 1, { ticksPerSecond: null, growth: null }),
    scored('b', 1, { ticksPerSecond: 9.876, growth: 2 }),
    scored('c', 1, { ticksPerSecond: 700, growth: 1.04 }),
  ];
  expect(rowsUnder('speed', marks)).toEqual([
    'Ada c 700 1.0 fast enough',
    'Ada b 9.88 2.0 too slow',
    'Ada a – – did not finish',
  ]);
});

test('sections with nothing to show are left out', () => {
  const report = reportOf([unscored('a')]);
  expect(report.match(/(?<=<h2 id=")[^"]+/g)).toEqual(['to-look-at-by-hand', 'all-students']);
  expect(report).not.toContain('NaN');
});

test("students' text stays text, and their links lead to their files", () => {
  const text = '"><script>$&{{sections}}';
  const marks = [scored('甲 #?\ud800', 1, { name: text, remarks: [text] })];
  const report = reportOf(marks, { title: text, settings: text });
  expect(report).not.toContain('<script');
  expect(report).toContain('&#34;&#62;&#60;script&#62;$&#38;{{sections}}');
  expect(report).toContain('href="feedback/%E7%94%B2%20%23%3F%EF%BF%BD.txt"');
});
