import { deepEqual, doesNotMatch, equal } from 'node:assert/strict';
import { answerChunks } from '#shared/cells/answers.ts';
import { compareAnswers, describeAnswer } from '#shared/cells/compare-answers.ts';
import { looksLikeAnswers, readAnswers } from '#shared/cells/files/read-answers.ts';
import { formFault, passedOverNote, readOutput } from '#shared/cells/files/read-output.ts';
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

/**
 * Graded against itself, a file is wrong in exactly the lines that are not answers. As a program's
 * output, it has a fault of form exactly if it has such lines.
 */
export const answers: Target = {
  makeInput(random) {
    const recipe = { pattern: 'random', seed: random.below(1000), cells: 1 + random.below(30) };
    const text = [...answerChunks(generateArena(recipe).cells)].join('');
    if (random.chance(0.5)) return mutateTextFile(random, text);
    const styled = text.replace(/(\S+) (\S+) (\S+)/g, random.pick(STYLES));
    return mutateTextFile(random, random.pick(NOISE) + styled + random.pick(NOISE));
  },
  read(input) {
    looksLikeAnswers(input);
    const output = readOutput(input);
    const fault = formFault(output, output.x.length);
    equal(fault !== undefined, output.x.some(Number.isNaN));
    for (const message of [fault, formFault(output, 1), passedOverNote(output)]) {
      doesNotMatch(message ?? '', /\p{C}/u);
    }

    const file = readAnswers(input);
    // A title, which readAnswers skips, may be an answer behind a prompt.
    if (file.unreadable.size === 0 && file.line[0] === 1) {
      deepEqual([output.x, output.y, output.colour], [file.x, file.y, file.colour]);
    }
    const { wrong, wrongRows } = compareAnswers(file, file, { absolute: 0 });
    equal(wrong, file.x.filter(Number.isNaN).length);
    for (const row of wrongRows) describeAnswer(file, row);
  },
};
