import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { describeExplanation } from '#shared/cells/explanation.ts';
import type { Inspection } from '#shared/cells/types.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';

/** What the inspected cell did in the tick that has just ended, or why that is not being told. */
export class TickStory {
  readonly #lines = [1, 2, 3].map(() => element('p'));
  readonly #editNote = element('div', { class: 'muted' }, say('story.editedSince'));
  readonly #progress = element('progress', { 'aria-label': say('story.replayBar') });
  readonly element = element(
    'div',
    { class: 'cells-story' },
    ...this.#lines,
    this.#editNote,
    this.#progress,
  );

  #id: number | undefined;

  /** Keeps it from shrinking, or the fields under it would jump as the sentences change. */
  holdHeight(): void {
    this.element.style.minHeight = `${this.element.getBoundingClientRect().height}px`;
  }

  show(inspection: Inspection, isAtStart: boolean): void {
    if (inspection.id !== this.#id) this.element.style.minHeight = '';
    this.#id = inspection.id;
    const sentences = sentencesOn(inspection, isAtStart);
    this.#lines.forEach((line, at) =>
      setText(line, at < sentences.length ? sayMessage(sentences[at]) : ''),
    );

    const { lastTick } = inspection;
    const isEditedSince = lastTick?.kind === 'explained' && lastTick.isEditedSince;
    setAttribute(this.#editNote, 'hidden', !isEditedSince);
    const retraced = lastTick?.kind === 'unknown' ? lastTick.retraced : null;
    setAttribute(this.#progress, 'hidden', retraced === null);
    setAttribute(this.#progress, 'value', retraced ?? 0);
  }
}

function sentencesOn({ id, lastTick }: Inspection, isAtStart: boolean): Message[] {
  if (!lastTick) return [message('cells.goneAtTick', id)];
  if (isAtStart) return [message('story.stepOnce')];
  switch (lastTick.kind) {
    case 'explained': {
      const { move, sight, rule } = describeExplanation(lastTick.explanation, lastTick.rule);
      return [move, sight, rule];
    }
    case 'new':
      return [message('story.added'), message('story.stepOnce')];
    case 'unknown':
      return [message(lastTick.retraced === null ? 'story.working' : 'story.replaying')];
    case 'failed':
      return [message('story.failed', lastTick.reason), message('story.stepOnce')];
  }
}
