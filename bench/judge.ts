/** Whole runs of `judge` and `compare`, on the tests' students. It needs Python and Java. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { RGBY, median, runProgram } from './process.ts';
import { startTable } from './table.ts';

const STUDENTS = resolve('src/cli/judge/testing/students');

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
  printRow('compare, a search to its limit', searchSeconds(folder));
  rmSync(folder, { recursive: true });
}

/** Only the last answer is wrong, so no suspect is ruled out early. */
function searchSeconds(folder: string): number {
  const [scene, right, wrong] = ['scene', 'right', 'wrong'].map((name) => join(folder, name));
  rgbySeconds('generate', '--cells', '4000', '--seed', '1', '--queries', '500', '--out', scene);
  rgbySeconds('run', scene, '--out', right);
  writeFileSync(wrong, readFileSync(right, 'utf8').replace(/.*\n$/, '0.5 0.5 r\n'));
  return rgbySeconds('compare', wrong, right, '--scene', scene);
}
