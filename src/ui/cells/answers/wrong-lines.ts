import { answerLine } from '#shared/cells/answers.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { allowedError, type Tolerance } from '#shared/cells/tolerance.ts';
import type { WrongAnswer } from '#shared/cells/types.ts';
import { element, setAttribute, setText } from '#ui/kit/index.ts';

/** This many fit on a line, and the Inspector has the rest. */
const FEWEST_DECIMALS = 4;
const MOST_DECIMALS = 20;

/** The list of wrong answers, of which one can be chosen. */
export class WrongLines {
  readonly #heading = element('p', { class: 'muted' });
  readonly #list = element('ul', { class: 'cells-wrong', tabindex: 0 });
  readonly element = element('div', { class: 'stack', hidden: true }, this.#heading, this.#list);
  readonly #onChoose: (answer: WrongAnswer | undefined) => void;
  #chosen: WrongAnswer | undefined;

  constructor(onChoose: (answer: WrongAnswer | undefined) => void) {
    this.#onChoose = onChoose;
  }

  clear(): void {
    this.#fill([], 0);
    this.#unchoose();
  }

  /** For the same file as before, if any. The chosen line stays so for as long as it is listed. */
  show(
    { wrong, earliest }: { wrong: number; earliest: WrongAnswer[] },
    tolerance: Tolerance,
  ): void {
    const hadFocus = this.#list.contains(document.activeElement);
    const entries = earliest.map((answer) => this.#entry(answer, tolerance));
    this.#fill(entries, wrong);
    const at = earliest.findIndex((answer) => isSameAnswer(answer, this.#chosen));
    if (at < 0) {
      this.#unchoose();
    } else {
      this.#mark(entries[at]);
      if (hadFocus) entries[at].focus();
    }
  }

  #fill(entries: readonly HTMLElement[], wrong: number): void {
    this.element.hidden = entries.length === 0;
    this.#heading.hidden = entries.length === wrong;
    setText(this.#heading, entries.length < wrong ? `The earliest ${entries.length}:` : '');
    this.#list.replaceChildren(...entries.map((entry) => element('li', {}, entry)));
  }

  #entry(answer: WrongAnswer, tolerance: Tolerance): HTMLElement {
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
      this.#mark(entry);
      this.#chosen = answer;
      this.#onChoose(answer);
    });
    return entry;
  }

  #mark(entry: HTMLElement): void {
    for (const each of this.#list.querySelectorAll('button')) {
      setAttribute(each, 'aria-current', each === entry && 'true');
    }
  }

  #unchoose(): void {
    this.#chosen = undefined;
    this.#onChoose(undefined);
  }
}

/** One line may hold several answers. */
function isSameAnswer({ line, query }: WrongAnswer, other: WrongAnswer | undefined): boolean {
  return line === other?.line && query.id === other.query.id && query.tick === other.query.tick;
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
