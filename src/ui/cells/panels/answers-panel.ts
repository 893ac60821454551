import type { CellTypes, Grade, WrongAnswer } from '#shared/cells/types.ts';
import type { Frame } from '#shared/protocol.ts';
import { button, element, setAttribute, setText } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';

/** The worker grades for about this long at a time, and runs the world in between. */
const SLICE_MS = 40;

/** Grades a file of answers against the open scene's queries, and lists the wrong lines. */
export class AnswersPanel {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #findCell: (id: number) => void;
  readonly #body = element('div', { class: 'stack' });
  readonly #invitation = element('p', { class: 'muted' });
  readonly #editsNote = element(
    'p',
    { class: 'muted', hidden: true },
    'Graded against the scene as it was opened. The world on screen has been edited since.',
  );
  readonly #close = button({
    label: 'Forget these answers',
    icon: 'close',
    iconOnly: true,
    onClick: () => {
      this.reset();
      void this.#shell.simulation.ask('stopGrading', null);
    },
  });
  /** Rises when the grading under way is no longer wanted. */
  #attempt = 0;
  #hasStart = true;

  constructor(shell: Shell<CellTypes>, findCell: (id: number) => void) {
    this.#shell = shell;
    this.#findCell = findCell;
    this.element = element(
      'section',
      { class: 'section', 'aria-label': 'Answers', hidden: true },
      element('div', { class: 'cells-head' }, element('h2', {}, 'Answers'), this.#close),
      this.#body,
    );
    this.reset();
  }

  reset(): void {
    this.#attempt++;
    this.#hasStart = true;
    this.#close.hidden = true;
    const choose = button({ label: 'Check answers', onClick: () => this.#shell.chooseFile() });
    this.#body.replaceChildren(this.#invitation, choose);
  }

  update({ readouts: { queryCount }, status }: Frame<CellTypes>): void {
    this.#hasStart = status.firstTick === 0;
    setAttribute(this.element, 'hidden', queryCount === 0 || !this.#hasStart);
    setAttribute(this.#editsNote, 'hidden', !status.canUndo);
    const queries = queryCount === 1 ? '1 query' : `${queryCount} queries`;
    setText(this.#invitation, `This scene has ${queries}. Drop your answers here to check them.`);
  }

  async grade(name: string, bytes: Uint8Array): Promise<void> {
    if (!this.#hasStart) {
      this.#shell.alert('This session no longer goes back to tick 0. Open the scene file first.');
      return;
    }
    const started = await this.#shell.simulation.ask('startGrading', { name, bytes });
    if (!started.ok) {
      this.#shell.alert(started.reason);
      return;
    }
    const progress = element('progress', { value: 0, 'aria-label': 'Grading' });
    this.#body.replaceChildren(element('p', {}, `Checking ${name}…`), progress);
    this.#close.hidden = false;
    this.#shell.showPanel();
    void this.#finishGrading(name, progress);
  }

  async #finishGrading(name: string, progress: HTMLProgressElement): Promise<void> {
    const attempt = ++this.#attempt;
    for (let ticks = 1; ;) {
      const startMs = performance.now();
      const result = await this.#shell.simulation.ask('continueGrading', { ticks });
      if (attempt !== this.#attempt || this.#shell.signal.aborted) return;
      if (!result.ok) {
        this.reset();
        this.#shell.alert(result.reason);
        return;
      }
      if ('grade' in result.value) {
        this.#show(name, result.value.grade);
        return;
      }
      progress.value = result.value.fraction;
      ticks = performance.now() - startMs < SLICE_MS ? ticks * 2 : Math.ceil(ticks / 2);
    }
  }

  #show(name: string, { total, wrong, earliest }: Grade): void {
    if (wrong === 0) {
      this.#body.replaceChildren(element('p', {}, `${name}: all ${total} lines are right.`));
      return;
    }
    const order = wrong > earliest.length ? ` The earliest ${earliest.length}:` : '';
    const verdict = `${name}: ${wrong} of ${total} lines ${wrong > 1 ? 'are' : 'is'} wrong.${order}`;
    const items = earliest.map((answer) => element('li', {}, this.#entry(answer)));
    const list = element('ul', { class: 'cells-wrong', tabindex: 0 }, ...items);
    this.#body.replaceChildren(element('p', {}, verdict), list, this.#editsNote);
  }

  #entry({ line, query, given, expected }: WrongAnswer): HTMLElement {
    const place = line === null ? 'Missing line' : `Line ${line}`;
    const lines = [
      element('strong', {}, query ? `${place}: cell ${query.id} at tick ${query.tick}` : place),
      element('span', {}, `has ${shortened(given)}`),
      element('span', {}, `should be ${shortened(expected)}`),
    ];
    if (!query) return element('div', {}, ...lines);

    const entry = element('button', { type: 'button' }, ...lines);
    entry.addEventListener('click', () => {
      for (const each of this.#body.querySelectorAll('button')) {
        setAttribute(each, 'aria-current', each === entry && 'true');
      }
      this.#findCell(query.id);
      void this.#shell.simulation.seek(query.tick);
    });
    return entry;
  }
}

/** Four decimals fit on a line, and the Inspector has the rest. */
function shortened(answer: string): string {
  return answer.replace(/\d+\.\d{5,}(?= )/g, (digits) => Number(digits).toFixed(4));
}
