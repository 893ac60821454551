/** Whole runs of `judge`, `grade` and `compare`, on the tests' students. It needs Python and Java. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { MISTAKES } from '#worker/cells/judge/catalogue.ts';
import { RGBY, median, runProgram } from './process.ts';
import { startTable } from './table.ts';

const STUDENTS = resolve('src/cli/judge/testing/students');
const CLASS_SIZE = 60;
const UNKNOWN_MISTAKES = ['reverse-order', 'over-75', 'rule-2-first'];
const BROKEN = ['while :; do :; done', 'yes', 'exit 1'];

function rgbySeconds(...words: string[]): number {
  return runProgram(process.execPath, [RGBY, ...words], [0, 1]).seconds;
}

export function run(): void {
  const folder = mkdtempSync(join(tmpdir(), 'rgby-bench-'));
  runProgram('javac', ['-d', folder, join(STUDENTS, 'Student.java')]);
  const programs = {
    JavaScript: [process.execPath, join(STUDENTS, 'student.js')],
    Python: ['python3', join(STUDENTS, 'student.py')],
    Java: ['java', '-cp', folder, 'Student'],
  };
  const printRow = startTable('Run', 'Seconds');
  for (const [language, command] of Object.entries(programs)) {
    const times = [1, 2, 3].map(() => rgbySeconds('judge', '--', ...command));
    printRow(`judge, a right program in ${language}`, median(times));
  }
  printRow(`grade, ${CLASS_SIZE} submissions`, gradeSeconds(folder, Object.values(programs)));
  printRow('compare, a search to its limit', searchSeconds(folder));
  rmSync(folder, { recursive: true });
}

/** A third in each language: right, with known mistakes, with unknown ones, and broken. */
function gradeSeconds(folder: string, programs: string[][]): number {
  const python = readFileSync(join(STUDENTS, 'student.py'), 'utf8');
  const known = MISTAKES.map(({ id }) => id).filter((id) => python.includes(id));
  const mistakes = ['', '', '', ...UNKNOWN_MISTAKES, ...known, ''];
  for (let at = 0; at < CLASS_SIZE; at++) {
    const words = programs[at % programs.length].map((word) => JSON.stringify(word));
    const working = `exec ${words.join(' ')} ${mistakes[at % mistakes.length]}`;
    const script = at < BROKEN.length ? BROKEN[at] : working;
    mkdirSync(join(folder, 'class', `${at}`), { recursive: true });
    writeFileSync(join(folder, 'class', `${at}`, 'run'), script);
  }
  const out = join(folder, 'marked');
  return rgbySeconds('grade', join(folder, 'class'), '--out', out, '--', 'sh', 'run');
}

/** Only the last answer is wrong, so no suspect is ruled out early. */
function searchSeconds(folder: string): number {
  const [scene, right, wrong] = ['scene', 'right', 'wrong'].map((name) => join(folder, name));
  rgbySeconds('generate', '--cells', '4000', '--seed', '1', '--queries', '500', '--out', scene);
  rgbySeconds('run', scene, '--out', right);
  writeFileSync(wrong, readFileSync(right, 'utf8').replace(/.*\n$/, '0.5 0.5 r\n'));
  return rgbySeconds('compare', wrong, right, '--scene', scene);
}
