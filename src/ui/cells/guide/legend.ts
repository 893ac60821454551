import { COLOUR_NAMES, HEADINGS } from '#shared/cells/scene.ts';
import { button, element } from '#ui/kit/index.ts';
import { capitalised } from '../colours.ts';
import { cellIcon } from './figures.ts';
import './guide.css';

/** Which way each colour goes. */
export function headingList(): HTMLElement {
  const items = COLOUR_NAMES.map((name, colour) =>
    element('li', {}, cellIcon(colour), `${capitalised(name)} ${HEADINGS[colour].name}`),
  );
  return element('ul', { class: 'cells-headings' }, ...items);
}

/** The whole game in two lines, and the way to the guide. */
export function legend(openGuide: () => void): HTMLElement {
  const more = button({ label: 'How it works', look: 'quiet', onClick: openGuide });
  const recolouring = element('span', {}, 'Cells change colour by what they see.');
  return element(
    'section',
    { class: 'cells-legend', 'aria-label': 'Legend' },
    headingList(),
    element('div', {}, recolouring, more),
  );
}

/** The order in which the colours follow each other. */
export function colourCycle(): HTMLElement {
  const colours = [...COLOUR_NAMES.keys(), 0];
  const label = `The colours in order: ${colours.map((colour) => COLOUR_NAMES[colour]).join(', ')}`;
  const parts = colours.flatMap((colour) => ['→', cellIcon(colour)]).slice(1);
  return element('span', { class: 'cells-cycle', role: 'img', 'aria-label': label }, ...parts);
}
