import { message, type Label, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { parseTolerance, toleranceText } from '#shared/cells/answers.ts';
import { describeDiagnosis, type Diagnosis } from '#shared/cells/diagnosis.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import { distance } from '#shared/cells/shapes.ts';
import type { CellTypes, WrongAnswer } from '#shared/cells/types.ts';
import { button, fileButton, iconButton } from '#ui/kit/controls.ts';
import { element, note, setAttribute, setText } from '#ui/kit/dom.ts';
import { textField } from '#ui/kit/fields.ts';
import { readFile } from '#ui/opening/read-file.ts';
import type { Attachment, Shell } from '#ui/shell/view.ts';
import type { Inspector } from '../inspector/inspector.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Panel, Shown, Viewport } from '../viewport/viewport.ts';
import { AnswersChecker, type Check } from './answers-checker.ts';
import './answers.css';
import { WrongLines, drawWrongAnswer } from './wrong-answers.ts';

/** The view reaches this many times as far as a wrong answer, to leave room for its label. */
const ROOM_AROUND_ANSWER = 1.5;

/** Check answers: the verdict on a file of answers, the mistakes behind it, and its wrong lines. */
export class AnswersPanel implements Panel {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #inspector: Inspector;
  readonly #checker: AnswersChecker;
  readonly #wrongLines = new WrongLines((answer) => this.#goTo(answer));
  readonly #invitation = note();
  readonly #verdict = element('div', { class: 'stack cells-verdict', 'aria-live': 'polite' });
  readonly #mistakes = element('div', { class: 'stack cells-mistakes', 'aria-live': 'polite' });
  readonly #searching = statusRow('answers.searching', 'answers.cancelSearch', () =>
    this.#checker.stopSearch(),
  );
  readonly #stopped = statusRow('answers.searchStopped', 'answers.searchAgain', () =>
    this.#checker.searchAgain(),
  );
  readonly #tolerance = textField({
    label: say('answers.tolerance'),
    parse: parseTolerance,
    advice: message('compare.toleranceAdvice'),
    onCommit: (tolerance) => this.#checker.setTolerance(tolerance),
  });
  readonly #editsNote = note(say('answers.editedSince'));
  readonly #close = iconButton(say('answers.forget'), 'close', () => this.#checker.forget());

  constructor(shell: Shell<CellTypes>, viewport: Viewport, inspector: Inspector) {
    this.#shell = shell;
    this.#viewport = viewport;
    this.#inspector = inspector;
    this.#checker = new AnswersChecker(shell, {
      onChange: (check, before) => this.#show(check, before),
      onLongSearch: () => {
        if (this.#searching.parentNode) return;
        this.#mistakes.replaceChildren(this.#searching, this.#checker.search.bar);
      },
    });
    const { element: choose } = fileButton({
      label: say('answers.check'),
      input: {},
      onChoose: (files) => files.forEach((file) => void this.#gradeChosen(file)),
    });
    this.#wrongLines.element.append(this.#editsNote);
    const title = say('answers.title');
    this.element = element(
      'section',
      { class: 'section', 'aria-label': title, hidden: true },
      element('div', { class: 'cells-head' }, element('h2', {}, title), this.#close),
      element('div', { class: 'row cells-check' }, choose, this.#tolerance.element),
      this.#verdict,
      this.#mistakes,
      this.#wrongLines.element,
    );
  }

  opened(attachment: Attachment | undefined): void {
    this.#checker.open(attachment);
    this.#tolerance.set(toleranceText(this.#checker.tolerance));
    if (attachment) this.#shell.showPanel();
  }

  update({ readouts: { queryCount }, status }: Shown): void {
    setAttribute(this.element, 'hidden', queryCount === 0 || status.firstTick > 0);
    setAttribute(this.#editsNote, 'hidden', !status.canUndo);
    setText(this.#invitation, say('answers.invitation', queryCount));
  }

  draw(sketch: Sketch, { status, toGo }: Shown): void {
    const answer = this.#wrongLines.chosen;
    if (answer?.query.tick === status.tick && toGo === 0) drawWrongAnswer(sketch, answer);
  }

  /** Resolves once the file has been accepted or refused. Grading goes on after that. */
  async grade(name: string, bytes: Uint8Array): Promise<void> {
    if (this.#viewport.shown?.status.firstTick) {
      this.#shell.alert(message('answers.noStart'));
    } else if (await this.#checker.submit({ name, bytes })) {
      this.#shell.showPanel();
      this.element.scrollIntoView({ block: 'start' });
    }
  }

  /** Unlike Open file, it never opens a world. */
  async #gradeChosen(file: File): Promise<void> {
    this.#shell.clearAlert();
    const bytes = await readFile(file);
    const kind = kindOfFile(bytes);
    if (kind === 'answers') return this.grade(file.name, bytes);
    this.#shell.alert(message('answers.notAnswers', file.name, kind === 'scene'));
  }

  /** Goes to the cell and the tick of a chosen line. */
  #goTo(answer: WrongAnswer | undefined): void {
    this.#viewport.refreshOverlay();
    if (!answer) return;
    const { query, given, expected, radius } = answer;
    const { width, height } = this.#viewport.camera.world;
    const gap = distance(given, expected);
    // Zooming out would not bring an answer from further off into sight.
    const reach = gap < Math.max(width, height) ? ROOM_AROUND_ANSWER * (gap + radius) : 0;
    this.#inspector.find(query.id, reach);
    void this.#shell.simulation.seek(query.tick);
  }

  #show(check: Check | undefined, before: Check | undefined): void {
    this.#close.hidden = !check;
    const diagnosis = check?.diagnosis;
    this.#mistakes.replaceChildren(
      ...(diagnosis === 'stopped' ? [this.#stopped] : findings(diagnosis)),
    );
    if (check?.grade && check.grade === before?.grade) return;
    // Under a new tolerance the list stays until the next is ready, since a line may have been chosen.
    if (check?.file !== before?.file) this.#wrongLines.show([], 0, this.#checker.tolerance);
    this.#verdict.replaceChildren(...(check ? this.#verdictOn(check) : [this.#invitation]));
    if (check?.grade?.kind !== 'compared') return;
    this.#wrongLines.show(check.grade.earliest, check.grade.wrong, check.tolerance);
  }

  #verdictOn({ file: { name }, tolerance, grade }: Check): HTMLElement[] {
    if (!grade) return [element('p', {}, say('answers.checking', name)), this.#checker.grading.bar];
    if (grade.kind === 'malformed') {
      return [
        element('p', {}, say('answers.malformed', name, grade.fault)),
        ...notes(grade.passedOver),
      ];
    }
    const verdict = say(
      'answers.verdict',
      name,
      grade.wrong,
      grade.total,
      toleranceText(tolerance),
    );
    return [element('p', {}, verdict), ...notes(grade.precision, grade.passedOver)];
  }
}

function statusRow(status: Label, action: Label, onClick: () => void): HTMLElement {
  return element(
    'div',
    { class: 'field' },
    note(say(status)),
    button({ label: say(action), onClick }),
  );
}

function findings(diagnosis: Diagnosis | undefined): HTMLElement[] {
  if (!diagnosis) return [];
  const described = describeDiagnosis(diagnosis);
  const cards = described.mistakes.map(({ id, does, fix }) => {
    const parts = [element('h3', {}, id), element('p', {}, sayMessage(does)), ...notes(fix)];
    return element('div', { class: 'cells-mistake' }, ...parts);
  });
  return [...notes(described.heading), ...cards, ...notes(described.note)];
}

function notes(...remarks: (Message | undefined)[]): HTMLElement[] {
  return remarks.flatMap((remark) => (remark ? [note(sayMessage(remark))] : []));
}
