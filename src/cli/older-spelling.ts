/** `rgby WORDS... < scene.txt`: the flags of the original course project, a Java program. */
import { randomInt } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { message } from '#messages/message.ts';
import { answerChunks } from '#shared/cells/answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import type { Scene } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { openScene, protectWorldAt, runScene } from './cells/run-scene.ts';
import { STANDARD_INPUT, openInput, withStart } from './conventions/input.ts';
import { checkWritable, destinationOf, writeOutput } from './conventions/output.ts';
import { STDIN, isTerminal, printNote, printWarning } from './conventions/print.ts';
import { tryTo } from './conventions/system.ts';
import { servePage, servedWorld, type ServedFile } from './page-server.ts';

const WORDS = [
  '--terminal',
  '--gui',
  'benchmark',
  'brute',
  'showFrameRate',
  'playerModeRandomGen',
  'playerModeChangeColor',
  'playerModeDelete',
] as const;

type Has = (word: (typeof WORDS)[number]) => boolean;

const RESULT_FILE = 'result/result.txt';
const RANDOM_QUERIES = 10;

/** Does what the words ask. Returns false, having done nothing, if they are not this spelling. */
export async function runOlderSpelling(words: string[]): Promise<boolean> {
  const unknown = words.filter((word) => !WORDS.some((known) => known === word));
  if (words.length > 0 && unknown.length === words.length) return false;
  if (unknown.includes('--help') || unknown.includes('-h')) return false;
  if (unknown.length > 0) {
    throw new InputError(message('usage.unknownWord', quote(unknown[0]), WORDS));
  }

  const has: Has = (word) => words.includes(word);
  if (has('--terminal')) {
    await answerInTerminal(has);
    return true;
  }
  const file = has('playerModeRandomGen') ? randomFile() : pipedFile();
  // Plain `rgby`, with no scene to open, is somebody looking for the help.
  if (!file && words.length === 0) return false;
  await servePage({ file, parameters: pageParameters(has), open: true });
  return true;
}

async function answerInTerminal(has: Has): Promise<void> {
  const scene = has('playerModeRandomGen') ? randomScene() : openScene(openInput(STANDARD_INPUT));
  tryTo('makeFolderFor', RESULT_FILE, () => mkdirSync(dirname(RESULT_FILE), { recursive: true }));
  checkWritable(RESULT_FILE);
  await protectWorldAt(RESULT_FILE);

  const pool = createNodePool(printWarning);
  const answers = runScene(scene, pool, {
    index: has('brute') ? 'brute' : 'kd',
    realtime: !has('benchmark'),
    showRate: has('showFrameRate'),
  });
  pool.stop();
  // The file comes first, because a closed pipe ends the process.
  await writeOutput(answerChunks(answers), RESULT_FILE);
  if (destinationOf(RESULT_FILE) !== 'stdout') await writeOutput(answerChunks(answers));
}

function pageParameters(has: Has): Record<string, string> {
  return {
    play: '',
    speed: has('benchmark') ? 'full' : '1',
    ...(has('brute') && { index: 'brute' }),
    ...(has('playerModeChangeColor') && { tool: 'recolour' }),
    ...(has('playerModeDelete') && { tool: 'delete' }),
  };
}

function pipedFile(): ServedFile | undefined {
  if (isTerminal(STDIN)) return undefined;
  const input = withStart(openInput(STANDARD_INPUT));
  return input.start.length > 0 ? servedWorld(input) : undefined;
}

function randomFile(): ServedFile {
  return { name: 'random.txt', bytes: Buffer.from(writeScene(randomScene())) };
}

function randomScene(): Scene {
  const seed = randomInt(2 ** 32);
  printNote(message('generate.sameAs', seed, RANDOM_QUERIES));
  return generateScene({ pattern: 'random', seed }, RANDOM_QUERIES);
}
