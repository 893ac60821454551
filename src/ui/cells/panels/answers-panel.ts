import type { CellTypes, Grade, WrongAnswer } from '#shared/cells/types.ts';
import type { Frame } from '#shared/protocol.ts';
import { button, element, setAttribute, setText } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';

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
    onClick: () => this.reset(),
  });
  /** Cancels the grading whose progress is on show. */
  #shownJob: AbortController | undefined;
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
    this.#shownJob?.abort();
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

  /** Resolves once the file has been accepted or refused. Grading goes on after that. */
  grade(name: string, bytes: Uint8Array): Promise<void> {
    if (!this.#hasStart) {
      this.#shell.alert('This session no longer goes back to tick 0. Open the scene file first.');
      return Promise.resolve();
    }
    return new Promise((resolve) => void this.#runJob(name, bytes, resolve).finally(resolve));
  }

  /** What is on show stays until this file proves to be one that can be graded. */
  async #runJob(name: string, bytes: Uint8Array, onAccepted: () => void): Promise<void> {
    const job = new AbortController();
    const progress = element('progress', { value: 0, 'aria-label': 'Grading' });
    const showProgress = (fraction: number): void => {
      progress.value = fraction;
      if (this.#shownJob === job || job.signal.aborted) return;
      this.#shownJob?.abort();
      this.#shownJob = job;
      this.#body.replaceChildren(element('p', {}, `Checking ${name}…`), progress);
      this.#close.hidden = false;
      this.#shell.showPanel();
      onAccepted();
    };

    const options = { signal: job.signal, onProgress: showProgress };
    const result = await this.#shell.simulation.runJob('grade', { name, bytes }, options);
    if (job.signal.aborted || this.#shell.signal.aborted) return;
    if (result.ok) {
      showProgress(1);
      this.#show(name, result.value);
    } else {
      if (this.#shownJob === job) this.reset();
      this.#shell.alert(result.reason);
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
