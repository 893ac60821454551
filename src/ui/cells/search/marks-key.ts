import { element, svgElement, type Attributes } from '#ui/kit/index.ts';

const BOX = 'M2.5 3.5h15v13h-15z';

/** Each mark of `marks.ts`, on the icons' grid. */
const MARKS: Record<string, Attributes> = {
  Entered: { d: BOX, 'stroke-width': 1 },
  Seen: { d: 'M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0' },
  Pruned: {
    d: `${BOX}M2.5 10l6.5-6.5M3 16.5l13-13M10 16.5l7.5-7.5`,
    opacity: 0.6,
    'stroke-width': 1,
  },
  'Tested, not seen': { d: 'M6 6l8 8M14 6l-8 8' },
  'Counted whole': { d: BOX, fill: 'currentColor', 'fill-opacity': 0.4, 'stroke-width': 2 },
  'Its view': { d: BOX, 'stroke-dasharray': '2 3', 'stroke-width': 1 },
};

export function marksKey(): HTMLElement {
  const items = Object.entries(MARKS).map(([meaning, path]) => {
    const attributes = { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' };
    return element('li', {}, svgElement('svg', attributes, svgElement('path', path)), meaning);
  });
  return element('ul', { class: 'cells-search-key', 'aria-label': 'Key to the marks' }, ...items);
}
