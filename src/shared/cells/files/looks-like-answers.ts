import { InputError } from '#shared/input-error.ts';
import { readAnswerLine } from './output/answer-line.ts';
import { NO_COLOUR } from './output/attempt.ts';
import { readOutput, type ProgramOutput } from './read-output.ts';
import { sceneStart } from './read-scene.ts';

/** The page asks on its main thread. An even number, for UTF-16. */
const SNIFFED_BYTES = 2 ** 17;

/** Whether a file is answers or a program's output, right or wrong, and not even a faulty scene. */
export function looksLikeAnswers(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, SNIFFED_BYTES);
  try {
    const start = sceneStart(sample);
    if (start === 'cell') return false;
    const output = readOutput(sample);
    const answers = output.x.filter((x) => !Number.isNaN(x)).length;
    // A program may print parts of the scene, but a scene's faulty row is no list of answers.
    if (start === 'header' || output.hasCellRow)
      return answers >= 2 && 2 * answers > output.x.length;
    return answers > 0 || isMostlyAttempts(output);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A scene's size, alone, would be an answer without a colour. */
function isMostlyAttempts({ unreadable, firstCause }: ProgramOutput): boolean {
  const clear = [...unreadable.values()].filter((text) => readAnswerLine(text)?.isClear).length;
  return 2 * clear > unreadable.size && (clear > 1 || firstCause !== NO_COLOUR);
}
