/** How the page shows the four colours outside the world. */
import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { COLOUR_NAMES, HEADINGS } from '#shared/cells/scene.ts';
import { element, setText } from '#ui/kit/dom.ts';
import { cellIcon } from './figures.ts';
import './guide.css';

export function colourName(colour: number): Message {
  return message(`colour.${COLOUR_NAMES[colour]}`);
}

/** A number for each colour, beside its dot. */
export function colourCounts(): { element: HTMLElement; set(counts: readonly number[]): void } {
  const numbers = COLOUR_NAMES.map(() => element('span'));
  const items = COLOUR_NAMES.map((name, colour) => {
    const dot = element('span', { class: 'swatch' });
    dot.style.color = `var(--${name})`;
    const spokenName = element('span', { class: 'visually-hidden' }, ' ', say(`colour.${name}`));
    return element('li', {}, dot, numbers[colour], spokenName);
  });
  let shown: readonly number[] | undefined;
  return {
    element: element('ul', { class: 'cells-key cells-counts' }, ...items),
    set(counts) {
      if (counts === shown) return;
      shown = counts;
      numbers.forEach((node, at) => setText(node, say('cellView.figure', counts[at])));
    },
  };
}

/** Which way each colour goes. */
export function headingList(): HTMLElement {
  const items = HEADINGS.map(({ name }, colour) =>
    element('li', {}, cellIcon(colour), say('guide.heading', colourName(colour), name)),
  );
  return element('ul', { class: 'cells-key cells-headings' }, ...items);
}

/** The order in which the colours follow each other. */
export function colourCycle(): HTMLElement {
  const colours = [...COLOUR_NAMES.keys(), 0];
  const label = say('guide.colourCycle', colours.map(colourName));
  const parts = colours.flatMap((colour) => ['→', cellIcon(colour)]).slice(1);
  return element('span', { class: 'cells-cycle', role: 'img', 'aria-label': label }, ...parts);
}
