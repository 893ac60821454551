import { equal } from 'node:assert/strict';
import { answerChunks } from '#shared/cells/answers.ts';
import { compareAnswers, describeAnswer } from '#shared/cells/compare-answers.ts';
import { looksLikeAnswers, readAnswers } from '#shared/cells/files/read-answers.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { mutateTextFile } from '../mutate.ts';
import type { Target } from '../target.ts';

/** Graded against itself, a file is wrong in exactly the lines that are not answers. */
export const answers: Target = {
  makeInput(random) {
    const recipe = { pattern: 'random', seed: random.below(1000), cells: 1 + random.below(30) };
    return mutateTextFile(random, [...answerChunks(generateArena(recipe).cells)].join(''));
  },
  read(input) {
    looksLikeAnswers(input);
    const file = readAnswers(input);
    const { wrong, wrongRows } = compareAnswers(file, file, { absolute: 0 });
    equal(wrong, file.x.filter(Number.isNaN).length);
    for (const row of wrongRows) describeAnswer(file, row);
  },
};
