import {
  diagnosisHeading,
  lookalikesNote,
  type Diagnosis,
  type NamedMistake,
} from '#shared/cells/diagnosis.ts';
import { button, element } from '#ui/kit/index.ts';

/** The search for a program's mistakes: its progress, and then what it found. */
export class MistakesBox {
  readonly element = element('div', { class: 'stack cells-mistakes', 'aria-live': 'polite' });
  readonly #progress = element('progress', { value: 0, 'aria-label': 'Looking for mistakes' });
  readonly #searching: HTMLElement;
  readonly #stopped: HTMLElement;

  constructor(actions: { stop: () => void; searchAgain: () => void }) {
    const row = (text: string, control: HTMLElement): HTMLElement =>
      element('div', { class: 'field' }, element('p', { class: 'muted' }, text), control);
    const cancel = button({ label: 'Cancel search', onClick: actions.stop });
    const again = button({ label: 'Search again', onClick: actions.searchAgain });
    this.#searching = row('Looking for known mistakes…', cancel);
    this.#stopped = row('The search for mistakes was stopped.', again);
  }

  /** A search that is over at once reports no progress, and so never shows. */
  showProgress(fraction: number): void {
    this.#progress.value = fraction;
    if (!this.#progress.parentNode) this.element.replaceChildren(this.#searching, this.#progress);
  }

  show(diagnosis: Diagnosis | 'stopped' | undefined): void {
    if (diagnosis === 'stopped') this.element.replaceChildren(this.#stopped);
    else this.element.replaceChildren(...(diagnosis ? findings(diagnosis) : []));
  }
}

function findings(diagnosis: Diagnosis): HTMLElement[] {
  const note = (text: string | undefined): HTMLElement[] =>
    text === undefined ? [] : [element('p', { class: 'muted' }, text)];
  return [
    ...note(diagnosisHeading(diagnosis)),
    ...diagnosis.mistakes.map(mistakeCard),
    ...note(lookalikesNote(diagnosis)),
  ];
}

function mistakeCard({ id, does, mend }: NamedMistake): HTMLElement {
  return element(
    'div',
    { class: 'cells-mistake' },
    element('h3', {}, id),
    element('p', {}, does),
    element('p', { class: 'muted' }, mend),
  );
}
