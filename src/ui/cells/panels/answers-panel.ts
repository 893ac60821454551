import type { Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { looksLikeAnswers } from '#shared/cells/files/read-answers.ts';
import { sceneStart } from '#shared/cells/files/read-scene.ts';
import { TOLERANCE_ADVICE, parseTolerance, toleranceText } from '#shared/cells/tolerance.ts';
import type { CellTypes, Grade, WrongAnswer } from '#shared/cells/types.ts';
import type { Frame } from '#shared/protocol.ts';
import type { Attachment } from '#ui/autosave/attachment.ts';
import { button, element, fileButton, setAttribute, setText, textField } from '#ui/kit/index.ts';
import { readFile } from '#ui/shell/opening/read-file.ts';
import type { Shell } from '#ui/shell/view.ts';
import { AnswersChecker, type Check } from '../answers/answers-checker.ts';
import { MistakesBox } from '../answers/mistakes-box.ts';
import { WrongLines } from '../answers/wrong-lines.ts';

/** Check answers: the verdict on a file of answers, the mistakes behind it, and its wrong lines. */
export class AnswersPanel {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #wrongLines: WrongLines;
  readonly #checker: AnswersChecker;
  readonly #invitation = element('p', { class: 'muted' });
  readonly #progress = element('progress', { value: 0, 'aria-label': 'Grading' });
  readonly #verdict = element('div', { class: 'stack cells-verdict', 'aria-live': 'polite' });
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
  #shown: Check | undefined;
  #hasStart = true;

  /** `onChoose` is given nothing when the chosen line leaves the list. */
  constructor(shell: Shell<CellTypes>, onChoose: (answer: WrongAnswer | undefined) => void) {
    this.#shell = shell;
    this.#wrongLines = new WrongLines(onChoose);
    this.#checker = new AnswersChecker(shell, {
      onChange: (check) => this.#show(check),
      onGradingProgress: (fraction) => (this.#progress.value = fraction),
      onSearchProgress: (fraction) => this.#mistakes.showProgress(fraction),
    });
    const { element: choose } = fileButton({
      label: 'Check answers',
      input: {},
      onChoose: (files) => files.forEach((file) => void this.#gradeChosen(file)),
    });
    this.element = element(
      'section',
      { class: 'section', 'aria-label': 'Answers', hidden: true },
      element('div', { class: 'cells-head' }, element('h2', {}, 'Answers'), this.#close),
      element('div', { class: 'row cells-check' }, choose, this.#tolerance.element),
      this.#verdict,
      this.#mistakes.element,
      element('div', { class: 'stack cells-lines' }, this.#wrongLines.element, this.#editsNote),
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

  /** Unlike Open file, it never opens a world. */
  async #gradeChosen(file: File): Promise<void> {
    this.#shell.clearAlert();
    const bytes = await readFile(file);
    if (looksLikeAnswers(bytes)) return this.grade(file.name, bytes);
    const fault = sceneStart(bytes) === 'cell' ? 'is a scene, not answers' : 'holds no answers';
    this.#shell.alert(`${file.name} ${fault}. Choose the file that your program printed.`);
  }

  #show(check: Check | undefined): void {
    const before = this.#shown;
    this.#shown = check;
    this.#close.hidden = !check;
    this.#mistakes.show(check?.diagnosis);
    if (check?.grade && check.grade === before?.grade) return;
    // Under a new tolerance the list stays until the next is ready, since a line may have been chosen.
    if (check?.file !== before?.file) this.#wrongLines.clear();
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
    const say = (verdict: string, ...notes: (Message | undefined)[]): void =>
      this.#verdict.replaceChildren(
        element('p', {}, verdict),
        ...notes.flatMap((note) =>
          note ? [element('p', { class: 'muted' }, sayMessage(note))] : [],
        ),
      );
    if (grade.kind === 'malformed') {
      say(`${file.name} cannot be graded. ${sayMessage(grade.fault)}`, grade.passedOver);
      return;
    }

    const { total, wrong } = grade;
    const count =
      wrong === 0
        ? `all ${total} lines are right`
        : `${wrong} of ${total} lines ${wrong > 1 ? 'are' : 'is'} wrong`;
    const verdict = `${file.name}: ${count} at a tolerance of ${toleranceText(tolerance)}.`;
    say(verdict, grade.precision, grade.passedOver);
    this.#wrongLines.show(grade, tolerance);
  }
}
