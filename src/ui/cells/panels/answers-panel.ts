import { TOLERANCE_ADVICE, parseTolerance, toleranceText } from '#shared/cells/tolerance.ts';
import type { CellTypes, Grade, WrongAnswer } from '#shared/cells/types.ts';
import type { Frame } from '#shared/protocol.ts';
import type { Attachment } from '#ui/autosave/attachment.ts';
import { button, element, setAttribute, setText, textField } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';
import { AnswersChecker, type Check } from '../answers/answers-checker.ts';
import { MistakesBox } from '../answers/mistakes-box.ts';
import { wrongLines } from '../answers/wrong-lines.ts';

/** Check answers: the verdict on a file of answers, the mistakes behind it, and its wrong lines. */
export class AnswersPanel {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #onChoose: (answer: WrongAnswer | undefined) => void;
  readonly #checker: AnswersChecker;
  readonly #invitation = element('p', { class: 'muted' });
  readonly #progress = element('progress', { value: 0, 'aria-label': 'Grading' });
  readonly #verdict = element('div', { class: 'stack cells-verdict', 'aria-live': 'polite' });
  readonly #lines = element('div', { class: 'stack cells-lines' });
  readonly #mistakes = new MistakesBox({
    stop: () => this.#checker.stopSearch(),
    searchAgain: () => this.#checker.searchAgain(),
  });
  readonly #tolerance = textField({
    label: 'Tolerance',
    parse: parseTolerance,
    advice: TOLERANCE_ADVICE,
    onCommit: (tolerance) => this.#checker.setTolerance(tolerance),
  });
  readonly #editsNote = element(
    'p',
    { class: 'muted', hidden: true },
    'Graded against the scene as it was opened. The world on screen has been edited since.',
  );
  readonly #close = button({
    label: 'Forget these answers',
    icon: 'close',
    iconOnly: true,
    onClick: () => this.#checker.forget(),
  });
  #shownGrade: Grade | undefined;
  #hasStart = true;

  /** `onChoose` is given nothing when the list that a line was chosen from goes. */
  constructor(shell: Shell<CellTypes>, onChoose: (answer: WrongAnswer | undefined) => void) {
    this.#shell = shell;
    this.#onChoose = onChoose;
    this.#checker = new AnswersChecker(shell, {
      onChange: (check) => this.#show(check),
      onGradingProgress: (fraction) => (this.#progress.value = fraction),
      onSearchProgress: (fraction) => this.#mistakes.showProgress(fraction),
    });
    const choose = button({ label: 'Check answers', onClick: () => shell.chooseFile() });
    this.element = element(
      'section',
      { class: 'section', 'aria-label': 'Answers', hidden: true },
      element('div', { class: 'cells-head' }, element('h2', {}, 'Answers'), this.#close),
      element('div', { class: 'row cells-check' }, choose, this.#tolerance.element),
      this.#verdict,
      this.#mistakes.element,
      this.#lines,
    );
  }

  /** Turns to a world that has just opened, with the answers that were stored with it, if any. */
  open(attachment: Attachment | undefined): void {
    this.#hasStart = true;
    this.#checker.open(attachment);
    this.#tolerance.set(toleranceText(this.#checker.tolerance));
    if (attachment) this.#shell.showPanel();
  }

  update({ readouts: { queryCount }, status }: Frame<CellTypes>): void {
    this.#hasStart = status.firstTick === 0;
    setAttribute(this.element, 'hidden', queryCount === 0 || !this.#hasStart);
    setAttribute(this.#editsNote, 'hidden', !status.canUndo);
    const queries = queryCount === 1 ? '1 query' : `${queryCount} queries`;
    setText(this.#invitation, `This scene has ${queries}. Drop your answers here to check them.`);
  }

  /** Resolves once the file has been accepted or refused. Grading goes on after that. */
  async grade(name: string, bytes: Uint8Array): Promise<void> {
    if (!this.#hasStart) {
      this.#shell.alert('This session no longer goes back to tick 0. Open the scene file first.');
    } else if (await this.#checker.submit({ name, bytes })) {
      this.#shell.showPanel();
      this.element.scrollIntoView({ block: 'start' });
    }
  }

  #show(check: Check | undefined): void {
    this.#close.hidden = !check;
    this.#mistakes.show(check?.diagnosis);
    // The list keeps its place and its chosen line while the search for mistakes goes on.
    if (check?.grade && check.grade === this.#shownGrade) return;
    this.#shownGrade = check?.grade;
    this.#onChoose(undefined);
    this.#lines.replaceChildren();
    if (!check) {
      this.#verdict.replaceChildren(this.#invitation);
    } else if (check.grade) {
      this.#showGrade(check, check.grade);
    } else {
      this.#progress.value = 0;
      const checking = element('p', {}, `Checking ${check.file.name}…`);
      this.#verdict.replaceChildren(checking, this.#progress);
    }
  }

  #showGrade({ file, tolerance }: Check, grade: Grade): void {
    const say = (verdict: string, ...notes: (string | undefined)[]): void =>
      this.#verdict.replaceChildren(
        element('p', {}, verdict),
        ...notes.flatMap((note) => (note ? [element('p', { class: 'muted' }, note)] : [])),
      );
    if (grade.kind === 'malformed') {
      say(`${file.name} cannot be graded. ${grade.fault}`, grade.passedOver);
      return;
    }

    const { total, wrong, earliest } = grade;
    const count =
      wrong === 0
        ? `all ${total} lines are right`
        : `${wrong} of ${total} lines ${wrong > 1 ? 'are' : 'is'} wrong`;
    const verdict = `${file.name}: ${count} at a tolerance of ${toleranceText(tolerance)}.`;
    say(verdict, grade.precision, grade.passedOver);
    if (wrong === 0) return;
    if (wrong > earliest.length) {
      this.#lines.append(element('p', { class: 'muted' }, `The earliest ${earliest.length}:`));
    }
    this.#lines.append(wrongLines(earliest, tolerance, this.#onChoose), this.#editsNote);
  }
}
