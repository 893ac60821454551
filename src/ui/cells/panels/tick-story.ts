import { sayMessage } from '#messages/say.ts';
import type { Inspection } from '#shared/cells/types.ts';
import { describeExplanation } from '#shared/cells/wording.ts';
import { element, setAttribute, setText } from '#ui/kit/index.ts';

const STEP_ONCE = 'Step once to see what it does, and why.';

/** What the inspected cell did in the tick that has just ended, or why that is not being told. */
export class TickStory {
  readonly #lines = [1, 2, 3].map(() => element('p'));
  readonly #editNote = element('div', { class: 'muted' }, 'The world was edited after that.');
  readonly #progress = element('progress', { 'aria-label': 'Replaying' });
  readonly element = element(
    'div',
    { class: 'cells-story' },
    ...this.#lines,
    this.#editNote,
    this.#progress,
  );

  #id: number | undefined;

  /** It grows but does not shrink, or the fields under it would jump as the sentences change. */
  constructor(signal: AbortSignal) {
    const observer = new ResizeObserver(() => {
      this.element.style.minHeight = `${this.element.getBoundingClientRect().height}px`;
    });
    observer.observe(this.element);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  show(inspection: Inspection, isAtStart: boolean): void {
    if (inspection.id !== this.#id) this.element.style.minHeight = '';
    this.#id = inspection.id;
    const sentences = sentencesOn(inspection, isAtStart);
    this.#lines.forEach((line, at) => setText(line, sentences.at(at) ?? ''));

    const { lastTick } = inspection;
    const isEditedSince = lastTick?.kind === 'explained' && lastTick.isEditedSince;
    setAttribute(this.#editNote, 'hidden', !isEditedSince);
    const retraced = lastTick?.kind === 'unknown' ? lastTick.retraced : null;
    setAttribute(this.#progress, 'hidden', retraced === null);
    setAttribute(this.#progress, 'value', retraced ?? 0);
  }
}

function sentencesOn({ id, lastTick }: Inspection, isAtStart: boolean): string[] {
  if (!lastTick) return [`There is no cell ${id} at this tick.`];
  if (isAtStart) return [STEP_ONCE];
  switch (lastTick.kind) {
    case 'explained': {
      const { move, sight, rule } = describeExplanation(lastTick.explanation, lastTick.rule);
      return [move, sight, rule];
    }
    case 'new':
      return ['It was added at this tick.', STEP_ONCE];
    case 'unknown':
      return lastTick.retraced === null
        ? ['Working out what it did…']
        : ['Replaying the earlier ticks, to work out what it did. The world stays where it is.'];
    case 'failed':
      return [
        `The tick could not be replayed to explain it. ${sayMessage(lastTick.reason)}`,
        STEP_ONCE,
      ];
  }
}
