/** Scenes, and answers as programs print them. */
import { deepStrictEqual, doesNotMatch, equal } from 'node:assert/strict';
import { sayMessage } from '#messages/say.ts';
import { answerChunks, compareAnswers } from '#shared/cells/answers.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import { formFault, passedOverNote, readAnswers } from '#shared/cells/files/read-answers.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { generateArena, generateScene } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { mutateTextFile } from '../mutate.ts';
import type { Target } from '../target.ts';

export function smallSceneText(random: Random): string {
  const recipe = { pattern: 'random', seed: random.below(1000), cells: 1 + random.below(30) };
  return writeScene(generateScene(recipe, random.below(8)));
}

/** A scene that is accepted must survive being written again, and must run. */
export const scene: Target = {
  makeInput: (random) => mutateTextFile(random, smallSceneText(random)),
  read(input) {
    const first = readScene(input).scene;
    deepStrictEqual(readScene(writeScene(first)), { scene: first, warnings: [] });

    const engine = new CellEngine({ ...first, rule: DEFAULT_RULE });
    engine.misplaced();
    engine.advance(2);
    equal(engine.snapshot().cells.x.every(Number.isFinite), true, 'positions stay finite');
    engine.dispose();
  },
};

/** Ways to print an answer, as replacements for its three values. */
const STYLES = [
  '$1 $2 $3',
  "($1, $2, '$3')",
  'Cell 7: x=$1 y=$2 colour=$3',
  '\x1b[1m$1 $2 $3\x1b[0m',
];
const NOISE = ['', '', 'Enter a scene: ', '3 cells\n', 'took 1,234 ms\n', '9 6\n1\n1 2 3 4 r\n'];

/** Graded against itself, a file is wrong in exactly its spoilt answers, and has a fault if it has any. */
export const answers: Target = {
  makeInput(random) {
    const recipe = { pattern: 'random', seed: random.below(1000), cells: 1 + random.below(30) };
    const text = [...answerChunks(generateArena(recipe).cells)].join('');
    if (random.chance(0.5)) return mutateTextFile(random, text);
    const styled = text.replace(/(\S+) (\S+) (\S+)/g, random.pick(STYLES));
    return mutateTextFile(random, random.pick(NOISE) + styled + random.pick(NOISE));
  },
  read(input) {
    kindOfFile(input);
    const file = readAnswers(input);
    const spoilt = file.x.filter(Number.isNaN).length;
    equal(compareAnswers(file, file, { absolute: 0 }).wrong, spoilt);

    const fault = formFault(file, file.x.length);
    equal(fault !== undefined, spoilt > 0);
    for (const note of [fault, formFault(file, 1), passedOverNote(file)]) {
      if (note) doesNotMatch(sayMessage(note), /\p{C}/u);
    }
  },
};
