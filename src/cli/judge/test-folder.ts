/** Tests from a folder: a problem package, or any scenes with their answers beside them. */
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkExpected, readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { InputError } from '#shared/input-error.ts';
import { openInput, readAndKeep } from '../conventions/input.ts';
import { printWarning } from '../conventions/print.ts';
import { asInputError } from '../conventions/system-error.ts';
import type { Test } from './test-case.ts';

const SCENE_ENDING = /\.(in|txt)$/;
/** The package format's, this project's samples', and the course's. */
const ANSWER_ENDINGS = ['.ans', '.out', '_out.txt'];

export function readTestFolder(folder: string): Test[] {
  const files = new Set(filesUnder(folder));
  const tests: Test[] = [];
  for (const file of files) {
    if (!SCENE_ENDING.test(file)) continue;
    const stem = file.replace(SCENE_ENDING, '');
    const answers = ANSWER_ENDINGS.map((ending) => stem + ending).find((each) => files.has(each));
    if (answers) tests.push(readTest(relative(folder, stem), file, answers));
    else if (file.endsWith('.in')) {
      throw new InputError(`${file} has no answers beside it. rgby run can write ${stem}.ans`);
    }
  }
  if (tests.length > 0) return tests;
  throw new InputError(`${folder} holds no tests: no NAME.in with a NAME.ans beside it`);
}

function filesUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
      .map((entry) => join(entry.parentPath, entry.name))
      .sort(new Intl.Collator('en', { numeric: true }).compare);
  } catch (error) {
    throw asInputError(error, `read ${folder}`);
  }
}

function readTest(name: string, sceneFile: string, answersFile: string): Test {
  const { scene, warnings, bytes: input } = readAndKeep(openInput(sceneFile), readScene);
  for (const warning of warnings) printWarning(warning);
  const expected = readAnswers(openInput(answersFile).chunks, { name: answersFile });
  checkExpected(expected, answersFile);
  const [queries, answers] = [scene.queries.id.length, expected.x.length];
  if (queries !== answers) {
    throw new InputError(
      `${sceneFile} has ${queries} queries, but ${answersFile} has ${answers} answers`,
    );
  }
  return { name, input, scene, expected };
}
