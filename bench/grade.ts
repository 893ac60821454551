/** A whole class from a Sakai zip, with nothing else typed. It needs bubblewrap and each compiler. */
import { zipSync } from 'fflate';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { MarkSchema, type Mark } from '#cli/grade/mark.ts';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { RGBY, runProgram } from './process.ts';
import { startTable } from './table.ts';

interface Sent {
  kind: string;
  files: Record<string, string>;
  isMarkedRightly: (mark: Mark) => boolean;
}

const CLASS_SIZE = 150;
const UNKNOWN_MISTAKES = ['reverse-order', 'over-75', 'rule-2-first'];

const source = (name: string): string =>
  readFileSync(`src/cli/judge/testing/students/${name}`, 'utf8');

/** Each takes its mistakes as arguments, which are written into it here. */
const java = (ids: string[]): Sent['files'] => ({
  'Life/src/life/Student.java': `package life;\n${source('Student.java')}`.replace(
    /void main\(String\[\] (\w+)\).*/,
    `$& $1 = new String[] {${JSON.stringify(ids).slice(1, -1)}};`,
  ),
  'Life/src/life/Draft.java': 'package life; class Draft {',
});
const python = (ids: string[]): Sent['files'] => ({
  'cells.py': `import sys; sys.argv += ${JSON.stringify(ids)}\n${source('student.py')}`,
});
const javaScript = (ids: string[]): Sent['files'] => ({
  'cells.mjs': `process.argv.push(...${JSON.stringify(ids)});\n${source('student.js')}`,
});

export function run(): void {
  const folder = mkdtempSync(join(tmpdir(), 'rgby-bench-'));
  const sent = classOf();
  const zipOf = (files: Sent['files']): Uint8Array =>
    zipSync(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])),
    );
  const entries = sent.map(({ files }, id): [string, Uint8Array] => {
    return [`Life/Student(${id})/Submission attachment(s)/work.zip`, zipOf(files)];
  });
  const download = join(folder, 'bulk_download.zip');
  writeFileSync(download, zipSync(Object.fromEntries(entries)));

  const words = [RGBY, 'grade', download, '--out', join(folder, 'marked'), '--json'];
  const [first, again] = [1, 2].map(() => runProgram(process.execPath, words, [0]));
  const schema = v.object({ submissions: v.array(MarkSchema) });
  const { submissions } = v.parse(schema, JSON.parse(first.output));
  const printKind = startTable('Submissions', 'Count', 'Marked as expected');
  for (const kind of new Set(sent.map((each) => each.kind))) {
    const marks = submissions.filter(({ id }) => sent[Number(id)].kind === kind);
    const right = marks.filter((mark) => sent[Number(mark.id)].isMarkedRightly(mark));
    printKind(kind, `${marks.length}`, `${right.length}`);
  }
  const printRun = startTable('Run', 'Seconds');
  printRun(`grade, ${CLASS_SIZE} submissions`, first.seconds);
  printRun('The same again', again.seconds);
  rmSync(folder, { recursive: true });
}

function classOf(): Sent[] {
  const unscored = (status: string, files: Sent['files']): Sent => {
    return { kind: 'Cannot run', files, isMarkedRightly: (mark) => mark.status === status };
  };
  const scoring = (kind: string, wanted: number, files: Sent['files']): Sent => {
    return { kind, files, isMarkedRightly: ({ score }) => score === wanted };
  };
  const broken = ['while True: pass', 'while True: print(1)', '1 / 0', 'x = b"x" * 2**31'];
  const habits = ['input("Press Enter")', 'import time; time.sleep(999)'];
  const few = [
    ...broken.map((text) => scoring('Hang, flood, crash or fill the memory', 0, { 'a.py': text })),
    ...habits.map((text) => scoring('Right', 100, { 'a.py': `${source('student.py')}\n${text}` })),
    ...Array.from({ length: 16 }, (_, at) =>
      scoring('Right', 100, { [at % 2 ? 'life.c' : 'life.cpp']: source('student.c') }),
    ),
    unscored('build-failed', { 'Main.java': 'class Main { static void main(String[] a) { x } }' }),
    unscored('no-program', { 'report.pdf': '' }),
    unscored('bad-archive', { 'life.rar': '' }),
  ];

  const known: string[] = MISTAKES.map(({ id }) => id).filter((id) =>
    source('student.py').includes(id),
  );
  const faults = [...known, ...UNKNOWN_MISTAKES];
  const most = Array.from({ length: CLASS_SIZE - few.length }, (_, at): Sent => {
    const language = [java, python, java, javaScript, java][at % 5];
    if (at % 4 === 0) return scoring('Right', 100, language([]));
    const id = faults[at % faults.length];
    const named = known.includes(id) ? id : '';
    return {
      kind: named ? 'With a known mistake' : 'With an unknown mistake',
      files: language([id]),
      isMarkedRightly: ({ score, mistakes }) =>
        score !== null && score < 100 && mistakes.join() === named,
    };
  });
  return [...few, ...most];
}
