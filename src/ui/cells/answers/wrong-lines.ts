import { answerLine } from '#shared/cells/answers.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { allowedError, type Tolerance } from '#shared/cells/tolerance.ts';
import type { WrongAnswer } from '#shared/cells/types.ts';
import { element, setAttribute } from '#ui/kit/index.ts';

/** This many fit on a line, and the Inspector has the rest. */
const FEWEST_DECIMALS = 4;
const MOST_DECIMALS = 20;

/** The list of wrong answers, of which one can be chosen. */
export function wrongLines(
  answers: readonly WrongAnswer[],
  tolerance: Tolerance,
  onChoose: (answer: WrongAnswer) => void,
): HTMLElement {
  const entries = answers.map((answer) => {
    const { line, query, given, expected } = answer;
    const decimals = decimalsToTellApart(answer, tolerance);
    const entry = element(
      'button',
      { type: 'button' },
      element('strong', {}, `Line ${line}: cell ${query.id} at tick ${query.tick}`),
      element('span', {}, `has ${poseText(given, decimals)}`),
      element('span', {}, `should be ${poseText(expected, decimals)}`),
    );
    entry.addEventListener('click', () => {
      for (const each of entries) setAttribute(each, 'aria-current', each === entry && 'true');
      onChoose(answer);
    });
    return entry;
  });
  const items = entries.map((entry) => element('li', {}, entry));
  return element('ul', { class: 'cells-wrong', tabindex: 0 }, ...items);
}

/** Under a tight tolerance, a wrong number and the right one may share their first decimals. */
function decimalsToTellApart({ given, expected }: WrongAnswer, tolerance: Tolerance): number {
  const needed = (answered: number, right: number): number => {
    const error = Math.abs(answered - right);
    return error > allowedError(right, tolerance) ? 1 - Math.floor(Math.log10(error)) : 0;
  };
  const most = Math.max(FEWEST_DECIMALS, needed(given.x, expected.x), needed(given.y, expected.y));
  return Math.min(most, MOST_DECIMALS);
}

function poseText({ x, y, colour }: Pose, decimals: number): string {
  return answerLine(Number(x.toFixed(decimals)), Number(y.toFixed(decimals)), colour);
}
