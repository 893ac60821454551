import { message, type Label, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { parseTolerance, toleranceText } from '#shared/cells/answers.ts';
import { describeDiagnosis, type Diagnosis } from '#shared/cells/diagnosis.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import { distance } from '#shared/cells/shapes.ts';
import type { WrongAnswer } from '#shared/cells/types.ts';
import { button, fileButton, iconButton } from '#ui/kit/controls.ts';
import { element, note, setAttribute, setText } from '#ui/kit/dom.ts';
import { textField } from '#ui/kit/fields.ts';
import { readFile } from '#ui/opening/read-file.ts';
import type { Inspector } from '../inspector/inspector.ts';
import type { CellShell, Panel, Viewport } from '../viewport/viewport.ts';
import { AnswersChecker, type Check } from './answers-checker.ts';
import './answers.css';
import { drawWrongAnswer, wrongLineList } from './wrong-answers.ts';

/** The view reaches this many times as far as a wrong answer, to leave room for its label. */
const ROOM_AROUND_ANSWER = 1.5;

interface AnswersPanel extends Panel {
  /** Resolves once the file has been accepted or refused. Grading goes on after that. */
  grade: (name: string, bytes: Uint8Array) => Promise<void>;
}

/** Check answers: the verdict on a file of answers, the mistakes behind it, and its wrong lines. */
export function answersPanel(
  shell: CellShell,
  viewport: Viewport,
  inspector: Inspector,
): AnswersPanel {
  const checker = new AnswersChecker(shell, show, showSearchBar);
  const wrongLines = wrongLineList(goTo);
  const invitation = note();
  const verdict = element('div', { class: 'stack cells-results', 'aria-live': 'polite' });
  const mistakes = element('div', { class: 'stack cells-results', 'aria-live': 'polite' });
  const searching = statusRow('answers.searching', 'answers.cancelSearch', () => checker.stop());
  const stopped = statusRow('answers.searchStopped', 'answers.searchAgain', () => checker.retry());
  const toleranceField = textField({
    label: say('answers.tolerance'),
    parse: parseTolerance,
    advice: message('compare.toleranceAdvice'),
    onCommit: (tolerance) => checker.setTolerance(tolerance),
  });
  const editsNote = wrongLines.element.appendChild(note(say('answers.editedSince')));
  const close = iconButton(say('answers.forget'), 'close', () => checker.forget());
  const chooser = fileButton({
    label: say('answers.check'),
    input: {},
    onChoose: (files) => files.forEach((file) => void gradeChosen(file)),
  });
  const panel = element(
    'section',
    { class: 'section', 'aria-label': say('answers.title'), hidden: true },
    element('div', { class: 'cells-head' }, element('h2', {}, say('answers.title')), close),
    element('div', { class: 'row cells-check' }, chooser.element, toleranceField.element),
    verdict,
    mistakes,
    wrongLines.element,
  );
  let chosen: WrongAnswer | undefined;

  async function grade(name: string, bytes: Uint8Array): Promise<void> {
    if (viewport.shown?.status.firstTick) {
      shell.alert(message('answers.noStart'));
    } else if (await checker.submit({ name, bytes })) {
      shell.showPanel();
      panel.scrollIntoView({ block: 'start' });
    }
  }

  /** Unlike Open file, it never opens a world. */
  async function gradeChosen(file: File): Promise<void> {
    shell.clearAlert();
    const bytes = await readFile(file);
    const kind = kindOfFile(bytes);
    if (kind === 'answers') return grade(file.name, bytes);
    shell.alert(message('answers.notAnswers', file.name, kind === 'scene'));
  }

  /** Goes to the cell and the tick of a chosen line. */
  function goTo(answer: WrongAnswer | undefined): void {
    chosen = answer;
    viewport.refreshOverlay();
    if (!answer) return;
    const { query, given, expected, radius } = answer;
    const { width, height } = viewport.camera.world;
    const gap = distance(given, expected);
    // Zooming out would not bring an answer from further off into sight.
    const reach = gap < Math.max(width, height) ? ROOM_AROUND_ANSWER * (gap + radius) : 0;
    inspector.find(query.id, reach);
    void shell.simulation.seek(query.tick);
  }

  function showSearchBar(): void {
    if (!searching.parentNode) mistakes.replaceChildren(searching, checker.search.bar);
  }

  function show(check: Check | undefined, before: Check | undefined): void {
    close.hidden = !check;
    const diagnosis = check?.diagnosis;
    mistakes.replaceChildren(...(diagnosis === 'stopped' ? [stopped] : findings(diagnosis)));
    if (check?.grade && check.grade === before?.grade) return;
    // Under a new tolerance the list stays until the next is ready, since a line may have been chosen.
    if (check?.file !== before?.file) wrongLines.show([], 0, checker.tolerance);
    verdict.replaceChildren(...(check ? verdictOn(check, checker.grading.bar) : [invitation]));
    if (check?.grade?.kind !== 'compared') return;
    wrongLines.show(check.grade.earliest, check.grade.wrong, check.tolerance);
  }

  return {
    element: panel,
    grade,
    opened(_, attachment) {
      checker.open(attachment);
      toleranceField.set(toleranceText(checker.tolerance));
      if (attachment) shell.showPanel();
    },
    update({ readouts: { queryCount }, status }) {
      setAttribute(panel, 'hidden', queryCount === 0 || status.firstTick > 0);
      setAttribute(editsNote, 'hidden', !status.canUndo);
      setText(invitation, say('answers.invitation', queryCount));
    },
    draw(sketch, { status, toGo }) {
      if (chosen?.query.tick === status.tick && toGo === 0) drawWrongAnswer(sketch, chosen);
    },
  };
}

function verdictOn({ file: { name }, tolerance, grade }: Check, bar: HTMLElement): HTMLElement[] {
  if (!grade) return [element('p', {}, say('answers.checking', name)), bar];
  if (grade.kind === 'malformed') {
    const fault = say('answers.malformed', name, grade.fault);
    return [element('p', {}, fault), ...notes(grade.passedOver)];
  }
  const verdict = say('answers.verdict', name, grade.wrong, grade.total, toleranceText(tolerance));
  return [element('p', {}, verdict), ...notes(grade.precision, grade.passedOver)];
}

function statusRow(status: Label, action: Label, onClick: () => void): HTMLElement {
  const control = button({ label: say(action), onClick });
  return element('div', { class: 'field' }, note(say(status)), control);
}

function findings(diagnosis: Diagnosis | undefined): HTMLElement[] {
  if (!diagnosis) return [];
  const described = describeDiagnosis(diagnosis);
  const cards = described.mistakes.map(({ id, does, fix }) => {
    const parts = [
      element('h3', {}, sayMessage(does)),
      ...notes(fix),
      element('code', { class: 'muted' }, id),
    ];
    return element('div', { class: 'cells-mistake' }, ...parts);
  });
  return [...notes(described.heading), ...cards, ...notes(described.note)];
}

function notes(...remarks: (Message | undefined)[]): HTMLElement[] {
  return remarks.flatMap((remark) => (remark ? [note(sayMessage(remark))] : []));
}
