import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/rgby.ts';
import { GBK_NAMES, zip } from '../testing/zip.ts';
import { openDownload } from './open-download.ts';

const OPTIONS = {
  encoding: 'utf-8',
  skipped: [],
  takesLooseSources: true,
};

/** Each student as one line: id, name, and the contents of their files by path. */
async function students(path, options) {
  const { submissions } = await openDownload(path, { ...OPTIONS, ...options });
  const line = async ({ id, name, entries }) => {
    const files = entries.filter(({ kind }) => kind === 'file');
    const texts = files.map(async (file) => `${file.path.join('/')}=${await file.read()}`);
    return [id, name, ...(await Promise.all(texts))].join(' | ');
  };
  return Promise.all(submissions.map(line));
}

const asZip = (files) => join(scratchFolder({ 'all.zip': zip(files) }), 'all.zip');

test.each([
  [
    'Sakai',
    {
      'Life (Project 2)/grades.csv': '',
      'Life (Project 2)/Li, Wei (Tom)(00700001)/timestamp.txt': '',
      'Life (Project 2)/Li, Wei (Tom)(00700001)/Submission attachment(s)/src/A.java': 'a',
      'Life (Project 2)/Li, Wei (Tom)(00700001)/Feedback Attachment(s)/Right.java': 'teacher',
      'Life (Project 2)/张三,(2)/提交作业的附件/A.java': 'old',
      'Life (Project 2)/张三,(2)/提交作业的附件/A+1.java': 'new',
      'Life (Project 2)/李四(3)/comments.txt': '',
      'Life (Project 2)/Sá, Ana(5)/Anexos da entrega/a.py': 'other language',
      'Life (Project 2)/Wu, Di(4)_Submission attachment(s)_a_b.py': 'flat',
    },
    [
      '00700001 | Li, Wei (Tom) | src/A.java=a',
      '2 | 张三 | A.java=new | A.java=old',
      '3 | 李四',
      '4 | Wu, Di | a_b.py=flat',
      '5 | Sá, Ana | a.py=other language',
    ],
  ],
  [
    'Blackboard',
    {
      'Lab_2_w_li_attempt_2026-05-30-23-10-11.txt': 'Name: Li Wei (w_li)\r\nAssignment: Lab_2',
      'Lab_2_w_li_attempt_2026-05-30-23-10-11_A.java': 'new',
      'Lab_2_w_li_attempt_2026-05-30-23-10-11_log_2026-05-29-10-00-00.txt': 'n',
      'Lab_2_w_li_attempt_2026-05-09-08-00-00_B.java': 'old',
      'Lab_2_007_尝试_2026-05-30-23-10-11_my_cells.py': 'no receipt',
    },
    [
      '007 | 007 | my_cells.py=no receipt',
      'w_li | Li Wei | A.java=new | log_2026-05-29-10-00-00.txt=n',
    ],
  ],
  [
    'Moodle',
    {
      'Li Wei_11_assignsubmission_file/src/A.java': 'a',
      'Li Wei_12_assignsubmission_file_/A.java': 'namesake',
      'Wu Di_13_assignsubmission_file_my_cells.py': 'flat',
      'Xu Li_14_assignsubmission_onlinetext_/onlinetext.html': '',
    },
    [
      '11 | Li Wei | src/A.java=a',
      '12 | Li Wei | A.java=namesake',
      '13 | Wu Di | my_cells.py=flat',
      '14 | Xu Li',
    ],
  ],
  [
    'Canvas',
    {
      'liwei_101_9001_A.java': 'old',
      'liwei_101_9007_A-1.java': 'new',
      'wudi_LATE_102_9002_lab_2_3_cells.py': 'late',
      'xuli_103_text.html': '',
      'yeli_104_9004_part-1.py': 'one',
      'yeli_104_9005_part-2.py': 'two',
      'LATE_anon_aB3xZ_9003_A.java': 'anonymous',
    },
    [
      '101 | liwei | A.java=new | A.java=old',
      '102 | wudi | lab_2_3_cells.py=late',
      '103 | xuli',
      '104 | yeli | part.py=two | part-1.py=one',
      'aB3xZ | anon | A.java=anonymous',
    ],
  ],
  [
    'no system',
    {
      'team 10/lab_2_3_a.py': 'a',
      'team 9 (late)/lab_2_3_a.py': 'b',
      'wu.zip': 'c',
      'notes.txt': '',
      '__MACOSX/team 10/._a.py': '',
      '.hidden/a.py': '',
    },
    [
      'team 9 (late) | team 9 (late) | lab_2_3_a.py=b',
      'team 10 | team 10 | lab_2_3_a.py=a',
      'wu | wu | wu.zip=c',
    ],
  ],
])('a download from %s is sorted alike as a zip and as a folder', async (_, files, wanted) => {
  const wrapped = Object.entries(files).map(([path, text]) => [`downloads/${path}`, text]);
  const sorted = async (path) => (await students(path)).sort();
  expect(await sorted(asZip(files))).toEqual(wanted.toSorted());
  expect(await sorted(asZip(Object.fromEntries(wrapped)))).toEqual(wanted.toSorted());
  expect(await sorted(scratchFolder(files))).toEqual(wanted.toSorted());
});

test('names that only look like those of a system merge no students', async () => {
  for (const files of [
    ['li_2026_05_a.zip', 'wu_2026_05_a.zip'],
    ['lab_2_11_li.zip', 'lab_2_12_wu.zip'],
    ['li.py', 'wu.py'],
    ['lab_2_11_li/a', 'lab_2_12_wu/a'],
  ]) {
    const folder = scratchFolder(Object.fromEntries(files.map((path) => [path, ''])));
    expect(await students(folder)).toHaveLength(2);
  }
});

test('a class in a further folder is found, and two sections are refused', async () => {
  const wrapped = scratchFolder({ 'class/a/a.py': '', 'class/b/a.py': '', 'class/c/a.py': '' });
  expect(await students(wrapped)).toHaveLength(3);
  const sections = {
    'Mon/Li_1_assignsubmission_file/a': '',
    'Tue/Wu_2_assignsubmission_file/a': '',
  };
  await expect(students(scratchFolder(sections))).rejects.toThrow('"Mon" is a download of its own');
});

test('a folder with one student is not taken for a class', async () => {
  const folder = scratchFolder({ 'li/src/a.py': 'a', 'li/lib/b.py': 'b' });
  expect(await students(folder)).toEqual(['li | li | lib/b.py=b | src/a.py=a']);
});

test('names that are not UTF-8 stay apart, and --encoding shows them without spoiling others', async () => {
  const path = asZip({ '{0}/a': '1', '{1}/a': '2', '王五/a': '3' });
  const ids = async (encoding) =>
    (await students(path, { encoding })).map((line) => line.split(' ')[0]);
  expect((await ids('utf-8')).sort()).toEqual(['%C0%EE%CB%C4', '%D5%C5%C8%FD', '王五']);
  expect((await ids('gbk')).sort()).toEqual(['张三', '李四', '王五']);
});

test('a name from Windows is read by --encoding, even if its bytes would pass for UTF-8', async () => {
  const path = asZip({ '{0}/a': '1', '{2}/a': '2' });
  const found = await students(path, { encoding: 'gbk' });
  expect(found.sort()).toEqual(['张三 | 张三 | a=1', '郑伟 | 郑伟 | a=2']);
});

test.runIf(process.platform === 'linux')('a folder may be a link, or be named in GBK', async () => {
  const [folder, elsewhere] = [scratchFolder(), scratchFolder({ a: '1' })];
  symlinkSync(elsewhere, join(folder, 'li'));
  symlinkSync('.', join(elsewhere, 'loop'));
  const named = Buffer.concat([Buffer.from(`${folder}/`), GBK_NAMES[0]]);
  mkdirSync(named);
  writeFileSync(Buffer.concat([named, Buffer.from('/a')]), '2');
  expect(await students(folder, { encoding: 'gbk' })).toEqual([
    'li | li | a=1',
    '张三 | 张三 | a=2',
  ]);
});

test('a download that is no zip is refused', async () => {
  const path = join(scratchFolder({ 'all.rar': 'Rar!' }), 'all.rar');
  await expect(students(path)).rejects.toThrow('all.rar: it is not a zip');
});
