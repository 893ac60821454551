import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { IS_WINDOWS } from '../testing/files.ts';
import { PAIR_ANSWERS, PAIR_TEST } from '../testing/pair.ts';
import { skipWithout, skipWithoutSandbox } from '../testing/programs.ts';
import { rgby, scratchFolder, startRgby } from '../testing/rgby.ts';
import { GBK_NAMES, zip } from '../testing/zip.ts';

const GRADING = ['grade', 'class', '--out', 'marked', '--tests', 'tests'];
const UNGUARDED = [...GRADING, '--no-sandbox'];
const ANSWERS = JSON.stringify(PAIR_ANSWERS);
const RIGHT = `printf ${ANSWERS}`;

/** A folder with the tests and these files, and ways to read what is there. */
function folderWith(files) {
  const cwd = scratchFolder({ ...PAIR_TEST, ...files });
  const read = (path) => fs.readFileSync(join(cwd, path), 'utf8');
  const write = (path, text) => fs.writeFileSync(join(cwd, path), text);
  const scores = (path = 'marked/marks.csv') =>
    read(path)
      .split('\n')
      .slice(1, -1)
      .map((row) => row.split(',').slice(5, 8).join(' '));
  return { cwd, read, write, scores };
}

const inGbk = (text) =>
  Buffer.from(text.replaceAll('张三', GBK_NAMES[0].toString('latin1')), 'latin1');

test('a download is marked with nothing else typed, whatever each student sent', ({ skip }) => {
  skipWithoutSandbox(skip);
  skipWithout(skip, 'javac', 'gcc', 'python3');
  const garbage =
    'byte[][] held = new byte[9][]; for (int i = 0; i < 2000; i++) held[i % 9] = new byte[99999];';
  const sent = [
    {
      'work.zip': zip({
        '{0}/src/life/Main.java': inGbk(`package life; // 张三
          public class Main { public static void main(String[] args) throws Exception { ${garbage}
            System.out.print(${ANSWERS}); new java.io.FileWriter("result.txt").close();
            java.util.Scanner in = new java.util.Scanner(System.in); for (;;) in.nextLine(); } }`),
        '{0}/src/life/Draft.java': 'package life; class Draft {',
      }),
    },
    {
      'main.c': '\ufeffvoid print(void); void main() { print(); return; }',
      'print.c': `#include <stdio.h>\nvoid print(void) { printf(${ANSWERS}); }`,
      'draft.c': 'void print(',
    },
    { 'cells.py': inGbk('# 张三\nfrom course import answers\nprint(answers)'), 'main.py': 'pass' },
    {
      'build.sh': 'cp given made\r\n',
      'run.sh': '[ "$1" = --terminal ] && sh made\r\n',
      given: RIGHT,
    },
    { 'main.c': 'int main() { return 0 }' },
    { 'main.py': 'print "answers"' },
    { 'work.rar': 'Rar!' },
    { 'report.pdf': '%PDF' },
    { 'run.sh': 'echo no such tree >&2; exit 1' },
  ];
  const entries = sent.flatMap((files, at) =>
    Object.entries(files).map(([name, content]) => [
      `Life/=李, 四(00${at})/Submission attachment(s)/${name}`,
      content,
    ]),
  );
  const sheet =
    'Life,SCORE_GRADE_TYPE\n""\nDisplay ID,ID,Last,First,grade\n000,000,a,b,\n004,004,a,b,\n';
  const { cwd, read } = folderWith({
    class: zip({ 'Life/grades.csv': sheet, ...Object.fromEntries(entries) }),
    'course.py': `answers = ${ANSWERS}`,
  });
  const options = [
    '--with',
    'course.py',
    '--args',
    '--terminal',
    '--memory-limit',
    '150',
    '--json',
  ];
  const { submissions } = JSON.parse(rgby([...GRADING, ...options], { cwd }).stdout);
  expect(submissions.map(({ id, status, score }) => `${id} ${status} ${score}`)).toEqual([
    ...['000 marked 100', '001 marked 100', '002 marked 100', '003 marked 100'],
    ...['004 build-failed null', '005 build-failed null', '006 bad-archive null'],
    ...['007 no-program null', '008 marked 0'],
  ]);
  const feedback = (id) => read(`marked/feedback/${id} =李, 四.txt`);
  expect(feedback('000')).toContain('waits for more input');
  expect(feedback('002')).toContain('The program is cells.py.');
  expect(feedback('004')).toMatch(/main.c:1:\d+: error: expected/);
  expect(feedback('008')).toContain('no such tree');
  expect(read('marked/marks.csv')).toMatch(
    /^\ufeffname,.*\n"'=李, 四",1,1,,[\d.]+,"000",marked,100,/,
  );
  expect(read('marked/grades.csv')).toBe(sheet.replace('b,', 'b,100'));
  expect(fs.readdirSync(join(cwd, 'marked'))).toEqual(
    expect.arrayContaining(['marks.xlsx', 'report.html']),
  );
});

test('without a sandbox it stops, and says how to get one', () => {
  const { cwd } = folderWith({ 'class/a/run.sh': RIGHT });
  const { status, stderr } = rgby(GRADING, { cwd, env: { ...process.env, PATH: '' } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/bubblewrap|WSL/)]);
  expect(fs.existsSync(join(cwd, 'marked'))).toBe(false);
});

describe.skipIf(IS_WINDOWS)('a later run', () => {
  const BY_SCRIPT = [...UNGUARDED, '--', 'sh', '../start.sh'];

  test('goes on after Ctrl-C, with the same seed, and marks anew what has changed', async () => {
    const { cwd, read, write, scores } = folderWith({
      'class/start.sh': 'sh main',
      'class/a/main': '',
      'class/b/main': '',
    });
    const program = (name) => `echo ${name} >>${cwd}/runs; touch beside; ${RIGHT}`;
    write('class/a/main', `[ -e ${cwd}/go ] || sleep 50; ${program('a')}`);
    write('class/b/main', program('b'));
    const { child, ended, firstLine } = startRgby(['grade', '--jobs', '2', ...BY_SCRIPT.slice(1)], {
      cwd,
    });
    expect(await firstLine('stdout')).toBe('1/2 b: 100');
    child.kill('SIGINT');
    await ended;
    const { seed } = JSON.parse(read('marked/.resume.json'));

    write('go', '');
    expect(rgby(BY_SCRIPT, { cwd }).stderr).toContain('1 of 2 marks are kept');
    write('class/b/main', program('changed'));
    rgby(BY_SCRIPT, { cwd });
    expect(read('runs')).toBe('b\na\nchanged\n');
    write('class/start.sh', 'sh main; :');
    expect(rgby(BY_SCRIPT, { cwd }).stderr).not.toContain('are kept');
    expect(scores()).toEqual(['a marked 100', 'b marked 100']);
    expect(read('marked/report.html')).toContain(`seed ${seed}`);
    expect(fs.readdirSync(join(cwd, 'class/a'))).toEqual(['main']);
  });

  test('changes nothing if no submission answers, and never a file of the teacher', async () => {
    const files = { 'class/a/main': RIGHT, 'class/b/other': '', 'marked/marks.csv': 'essays' };
    const { cwd, read, scores } = folderWith(files);
    // A reader that has gone, as with `| head -1`, stops nothing.
    const { child, ended } = startRgby([...UNGUARDED, '--', 'sh', 'main'], { cwd });
    child.stdout.destroy();
    expect((await ended).stderr).toContain('The new one is marked/marks-2.csv');
    const { status, stderr } = rgby([...UNGUARDED, '--', 'sh', 'mian'], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/no submission answered[^]*mian/)]);
    expect(scores('marked/marks-2.csv')).toEqual(['a marked 100', 'b no-program ']);
    expect(read('marked/marks.csv')).toBe('essays');
  });

  test('takes over a folder of version 1, and keeps a copy of it', () => {
    const { cwd, read, scores } = folderWith({
      'class/007/run.sh': RIGHT,
      'class/team 9/run.sh': RIGHT,
    });
    const sample = join(import.meta.dirname, '../../../samples/marked-1');
    fs.cpSync(sample, join(cwd, 'marked'), { recursive: true });
    expect(rgby([...UNGUARDED, '--', 'sh', 'run.sh'], { cwd }).stderr).not.toContain('warning');
    expect(scores()).toEqual(['"007" marked 100', 'team 9 marked 100']);
    expect(read('marked/feedback/team 9.txt')).toContain('Passed 1 of 1');
    expect(fs.readdirSync(join(cwd, 'marked/scenes/team 9'))).toEqual([]);
    expect(read('marked/before-upgrade/feedback/team 9.txt')).toContain('Passed 0 of 1');
  });
});

test.each([
  ['a folder without submissions', ['tests', '--out', 'marked'], 'tests has no submissions'],
  ['the same folder for the marks', ['class', '--out', './class'], 'must be another folder'],
  ['no such program', ['class', '--out', 'marked', '--', 'jaav'], 'cannot start "jaav"'],
])('%s is refused', (_, words, message) => {
  const run = rgby(['grade', '--no-sandbox', ...words], folderWith({ 'class/a/main': '' }));
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining(message)]);
});
