/** How cells and their colours are shown outside the world: in the guide, the legend and the panels. */
import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { BLUE, GREEN, RED, YELLOW } from '#shared/cells/patterns/layout.ts';
import type { RuleExample } from '#shared/cells/rule.ts';
import { COLOUR_NAMES, HEADINGS, type Disc } from '#shared/cells/scene.ts';
import { element, setText, svgElement } from '#ui/kit/dom.ts';
import './guide.css';

const VIEW_BOX = '0 0 160 100';
const SIGHT = { x: 50, y: 50, range: 44 };

/** More neighbours than this do not fit in the square, and are given as numbers. */
const MOST_DRAWN = 24;

/** One cell, as large as a letter. */
export function cellIcon(colour: number): SVGSVGElement {
  const attributes = { class: 'cells-icon', viewBox: '-8 -8 16 16', 'aria-hidden': 'true' };
  return svgElement('svg', attributes, cell(colour, { x: 0, y: 0, radius: 8 }));
}

/** Four moving cells, of which two have met. */
export function movingFigure(): SVGSVGElement {
  return figure(
    line('M20 88V44M140 12V56M40 50H52M120 50H108', 'trail'),
    cell(RED, { x: 20, y: 28, radius: 12 }),
    cell(GREEN, { x: 140, y: 72, radius: 12 }),
    cell(YELLOW, { x: 68, y: 50, radius: 12 }),
    cell(BLUE, { x: 92, y: 50, radius: 12 }),
  );
}

/** A cell that sees three others, one of them only just, and misses two. */
export function seeingFigure(): SVGSVGElement {
  const unseen = [
    cell(GREEN, { x: 16, y: 70, radius: 8 }),
    cell(BLUE, { x: 144, y: 24, radius: 8 }),
  ];
  return figure(
    sightSquare({ x: 80, y: 50, range: 38 }),
    cell(RED, { x: 80, y: 50, radius: 11 }),
    cell(BLUE, { x: 58, y: 27, radius: 8 }),
    cell(RED, { x: 62, y: 73, radius: 8 }),
    cell(YELLOW, { x: 123, y: 66, radius: 8 }),
    svgElement('g', { opacity: 0.25 }, ...unseen),
  );
}

/** A red cell among `counted` of `countedColour` and some blue ones, and what it becomes. */
export function ruleFigure(
  { counted, seen }: RuleExample,
  countedColour: number,
  becomes: number,
): SVGSVGElement {
  const radius = Math.min(8, 90 / seen);
  const neighbours =
    seen > MOST_DRAWN
      ? [tally(countedColour, counted, 22), seen > counted && tally(BLUE, seen - counted, 78)]
      : Array.from({ length: seen }, (_, at) => {
          const angle = 2 * Math.PI * (at / seen + 1 / 8);
          const [x, y] = [SIGHT.x + 32 * Math.sin(angle), SIGHT.y - 32 * Math.cos(angle)];
          return cell(at < counted ? countedColour : BLUE, { x, y, radius });
        });
  return figure(
    sightSquare(SIGHT),
    ...neighbours,
    cell(RED, { ...SIGHT, radius: 12 }),
    line('M103 50H123M118 45l5 5-5 5'),
    cell(becomes, { x: 143, y: 50, radius: 12 }),
  );
}

function figure(...parts: (SVGElement | false)[]): SVGSVGElement {
  const attributes = { class: 'cells-figure', viewBox: VIEW_BOX, 'aria-hidden': 'true' };
  return svgElement('svg', attributes, ...parts);
}

/** A disc with the chevron that it has in the world when zoomed in. */
function cell(colour: number, { x, y, radius }: Disc): SVGElement {
  const heading = HEADINGS[colour];
  const degrees = (Math.atan2(heading.x, heading.y) * 180) / Math.PI;
  return svgElement(
    'g',
    { transform: `translate(${x} ${y}) rotate(${degrees}) scale(${radius})` },
    svgElement('circle', { r: 1, fill: `var(--${COLOUR_NAMES[colour]})` }),
    line('M-.42 .18L0-.24 .42 .18', 'chevron'),
  );
}

function tally(colour: number, count: number, y: number): SVGElement {
  const text = svgElement('text', { x: 27, y: y + 3.5 }, say('guide.tally', count));
  return svgElement('g', {}, cell(colour, { x: 17, y, radius: 7 }), text);
}

function sightSquare({ x, y, range }: typeof SIGHT): SVGElement {
  const side = 2 * range;
  return svgElement('rect', { x: x - range, y: y - range, width: side, height: side });
}

function line(d: string, kind?: 'trail' | 'chevron'): SVGElement {
  return svgElement('path', { d, class: kind });
}

/** How the page shows the four colours outside the world. */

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
