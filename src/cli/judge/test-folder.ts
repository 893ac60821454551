/**
 * Tests from a folder: a problem package, or any scenes with their answers beside them. Half a test
 * stops the run, since marks by the remaining tests would be wrong without looking so.
 */
import { readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { checkExpected, looksLikeAnswers, readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene, sceneStart } from '#shared/cells/files/read-scene.ts';
import { InputError } from '#shared/input-error.ts';
import { isWithin } from '../conventions/file-identity.ts';
import { openInput, peekAt, readAndKeep } from '../conventions/input.ts';
import { printWarning } from '../conventions/print.ts';
import { attempt } from '../conventions/system-error.ts';
import type { Test } from './test-case.ts';

const SCENE_ENDING = /\.(in|txt)$/i;
/** The package format's, this project's samples', and the course's. */
const ANSWERS_ENDING = /(\.ans|\.out|_out\.txt)$/i;
/** It may well quote a scene. */
const README = /^readme\b/i;
const NAMING = 'A test is NAME.in or NAME.txt, with NAME.ans, NAME.out or NAME_out.txt beside it';

const byName = new Intl.Collator('en', { numeric: true }).compare;

export function readTestFolder(folder: string): Test[] {
  const files = filesUnder(folder).sort(byName);
  const allAnswers = files.filter((file) => ANSWERS_ENDING.test(file));
  const sceneByAnswers = new Map<string, string>();
  const tests: Test[] = [];
  for (const file of files.filter((each) => SCENE_ENDING.test(each))) {
    const stem = file.replace(SCENE_ENDING, '');
    const answers = answersNamed(stem, allAnswers);
    for (const each of answers) {
      const other = sceneByAnswers.get(each);
      if (other) throw new InputError(`${each} could answer ${other} or ${file}. Rename one`);
      sceneByAnswers.set(each, file);
    }
    if (answers.length > 0) tests.push(readTest(relative(folder, stem), file, answers));
  }
  const used = new Set([...sceneByAnswers].flat());
  refuseHalfTests(files.filter((file) => !used.has(file)));
  if (tests.length > 0) return tests;
  throw new InputError(`${folder} holds no tests. ${NAMING}`);
}

/** Follows links, and enters no folder twice. `above` has the real paths that led to this folder. */
function filesUnder(folder: string, above: string[] = [], seen = new Set<string>()): string[] {
  const real = attempt(`read ${folder}`, () => realpathSync(folder));
  if (above.some((path) => isWithin(path, real))) {
    printWarning(`passed over ${folder}, a link to a folder that it is in`);
    return [];
  }
  if (seen.has(real)) return [];
  seen.add(real);
  const names = attempt(`read ${folder}`, () => readdirSync(folder, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() || !entry.name.startsWith('.'))
    .map(({ name }) => name);
  return names.sort(byName).flatMap((name) => {
    const path = join(folder, name);
    const entry = attempt(`read ${path}`, () => statSync(path));
    if (entry.isDirectory()) return filesUnder(path, [...above, real], seen);
    return entry.isFile() ? [path] : [];
  });
}

/** In any case, unless the case tells two tests apart. */
function answersNamed(stem: string, files: string[]): string[] {
  const stemOf = (file: string): string => file.replace(ANSWERS_ENDING, '');
  const alike = files.filter((file) => stemOf(file).toLowerCase() === stem.toLowerCase());
  const exact = alike.filter((file) => stemOf(file) === stem);
  return exact.length > 0 ? exact : alike;
}

/** Only `.in` and `.ans` are sure signs: a `.txt` may be notes, and `a.out` a program. */
function refuseHalfTests(unused: string[]): void {
  const isScene = (file: string): boolean =>
    /\.in$/i.test(file) || (!README.test(basename(file)) && !!sceneStart(startOf(file)));
  const scene = unused.find(isScene);
  if (scene) {
    throw new InputError(`${scene} has no answers beside it, which rgby run can write. ${NAMING}`);
  }
  const isAnswers = (file: string): boolean =>
    /\.ans$/i.test(file) || (ANSWERS_ENDING.test(file) && looksLikeAnswers(startOf(file)));
  const answers = unused.find(isAnswers);
  if (answers) throw new InputError(`${answers} has no scene beside it. ${NAMING}`);
}

function startOf(file: string): Uint8Array {
  return attempt(`read ${file}`, () => {
    const [chunk] = peekAt(file);
    return chunk;
  });
}

function readTest(name: string, sceneFile: string, [answersFile, ...copies]: string[]): Test {
  const bytesOf = (file: string): Buffer => attempt(`read ${file}`, () => readFileSync(file));
  const rival = copies.find((copy) => !bytesOf(copy).equals(bytesOf(answersFile)));
  if (rival) {
    throw new InputError(
      `${sceneFile} has two answers files that differ, ${answersFile} and ${rival}. Remove one`,
    );
  }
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
