/** How cells and their colours are shown outside the world: in the guide, the legend and the panels. */
import { say } from '#messages/say.ts';
import { COLOUR_NAMES, HEADINGS, colourName, type Disc } from '#shared/cells/scene.ts';
import { element, setText, svgElement } from '#ui/kit/dom.ts';
import './guide.css';

/** One cell, as large as a letter. */
export function cellIcon(colour: number): SVGSVGElement {
  const attributes = { class: 'cells-icon', viewBox: '-8 -8 16 16', 'aria-hidden': 'true' };
  return svgElement('svg', attributes, cell(colour, { x: 0, y: 0, radius: 8 }));
}

/** A disc with the chevron that it has in the world when zoomed in. */
export function cell(colour: number, { x, y, radius }: Disc): SVGElement {
  const heading = HEADINGS[colour];
  const degrees = (Math.atan2(heading.x, heading.y) * 180) / Math.PI;
  return svgElement(
    'g',
    { transform: `translate(${x} ${y}) rotate(${degrees}) scale(${radius})` },
    svgElement('circle', { r: 1, fill: `var(--${COLOUR_NAMES[colour]})` }),
    svgElement('path', { d: 'M-.42 .18L0-.24 .42 .18', class: 'chevron' }),
  );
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
