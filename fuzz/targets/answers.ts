import { doesNotMatch, equal } from 'node:assert/strict';
import { sayMessage } from '#messages/say.ts';
import { answerChunks, compareAnswers } from '#shared/cells/answers.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import { formFault, passedOverNote, readAnswers } from '#shared/cells/files/read-answers.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { mutateTextFile } from '../mutate.ts';
import type { Target } from '../target.ts';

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
