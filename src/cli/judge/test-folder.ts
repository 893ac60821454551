/**
 * Tests from a folder: a problem package, or any scenes with their answers beside them. A scene without
 * answers, or the reverse, is an error, since leaving it out would silently change the marks.
 */
import { readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { message } from '#messages/message.ts';
import { kindOfFile, type FileKind } from '#shared/cells/files/file-kind.ts';
import { checkExpected, readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { InputError } from '#shared/input-error.ts';
import { compareNames, isWithin } from '../conventions/files.ts';
import { openInput, peekAt, readAndKeep } from '../conventions/input.ts';
import { printWarning } from '../conventions/print.ts';
import { tryTo } from '../conventions/system.ts';
import type { Test } from './test-case.ts';

const SCENE_ENDING = /\.(in|txt)$/i;
/** The package format's, this project's samples', and the course's. */
const ANSWERS_ENDING = /(\.ans|\.out|_out\.txt)$/i;
/** Never taken for a scene, though it may quote one. */
const README = /^readme\b/i;

export function readTestFolder(folder: string): Test[] {
  const files = filesUnder(folder).sort(compareNames);
  const allAnswers = files.filter((file) => ANSWERS_ENDING.test(file));
  const sceneByAnswers = new Map<string, string>();
  const tests: Test[] = [];
  for (const file of files.filter((each) => SCENE_ENDING.test(each))) {
    const stem = file.replace(SCENE_ENDING, '');
    const answers = answersNamed(stem, allAnswers);
    for (const each of answers) {
      const other = sceneByAnswers.get(each);
      if (other) throw new InputError(message('testFolder.twoScenes', each, other, file));
      sceneByAnswers.set(each, file);
    }
    if (answers.length > 0) tests.push(readTest(relative(folder, stem), file, answers));
  }
  const used = new Set([...sceneByAnswers].flat());
  refuseHalfTests(files.filter((file) => !used.has(file)));
  if (tests.length > 0) return tests;
  throw new InputError(message('testFolder.empty', folder));
}

/** Follows links, and enters no folder twice. `above` has the real paths that led to this folder. */
function filesUnder(folder: string, above: string[] = [], seen = new Set<string>()): string[] {
  const real = tryTo('read', folder, () => realpathSync(folder));
  if (above.some((path) => isWithin(path, real))) {
    printWarning(message('testFolder.loop', folder));
    return [];
  }
  if (seen.has(real)) return [];
  seen.add(real);
  const names = tryTo('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() || !entry.name.startsWith('.'))
    .map(({ name }) => name);
  return names.sort(compareNames).flatMap((name) => {
    const path = join(folder, name);
    const entry = tryTo('read', path, () => statSync(path));
    if (entry.isDirectory()) return filesUnder(path, [...above, real], seen);
    return entry.isFile() ? [path] : [];
  });
}

/** Ignores upper and lower case, unless some file matches exactly. */
function answersNamed(stem: string, files: string[]): string[] {
  const stemOf = (file: string): string => file.replace(ANSWERS_ENDING, '');
  const alike = files.filter((file) => stemOf(file).toLowerCase() === stem.toLowerCase());
  const exact = alike.filter((file) => stemOf(file) === stem);
  return exact.length > 0 ? exact : alike;
}

/** Only `.in` and `.ans` are sure signs: a `.txt` may be notes, and `a.out` a program. */
function refuseHalfTests(unused: string[]): void {
  const isScene = (file: string): boolean =>
    /\.in$/i.test(file) || (!README.test(basename(file)) && kindAt(file) === 'scene');
  const scene = unused.find(isScene);
  if (scene) throw new InputError(message('testFolder.noAnswers', scene));
  const isAnswers = (file: string): boolean =>
    /\.ans$/i.test(file) || (ANSWERS_ENDING.test(file) && kindAt(file) === 'answers');
  const answers = unused.find(isAnswers);
  if (answers) throw new InputError(message('testFolder.noScene', answers));
}

function kindAt(file: string): FileKind {
  const [start] = peekAt(file);
  return kindOfFile(start, start);
}

function readTest(name: string, sceneFile: string, [answersFile, ...copies]: string[]): Test {
  const bytesOf = (file: string): Buffer => tryTo('read', file, () => readFileSync(file));
  const rival = copies.find((copy) => !bytesOf(copy).equals(bytesOf(answersFile)));
  if (rival) throw new InputError(message('testFolder.twoAnswers', sceneFile, answersFile, rival));
  const { scene, warnings, bytes: input } = readAndKeep(openInput(sceneFile), readScene);
  for (const warning of warnings) printWarning(warning);
  const expected = readAnswers(openInput(answersFile).chunks, { name: answersFile });
  checkExpected(expected, answersFile);
  const [queries, answers] = [scene.queries.id.length, expected.x.length];
  if (queries === answers) return { name, input, scene, expected };
  throw new InputError(message('testFolder.wrongCount', sceneFile, queries, answersFile, answers));
}
