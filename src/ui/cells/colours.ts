import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { element, setText } from '#ui/kit/index.ts';

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function swatch(colour: number): HTMLElement {
  const dot = element('span', { class: 'swatch' });
  dot.style.color = `var(--${COLOUR_NAMES[colour]})`;
  return dot;
}

/** A number for each colour, beside its dot. */
export function colourCounts(): { element: HTMLElement; set(counts: readonly number[]): void } {
  const numbers = COLOUR_NAMES.map(() => element('span'));
  const items = COLOUR_NAMES.map((name, colour) => {
    const spokenName = element('span', { class: 'visually-hidden' }, ` ${name}`);
    return element('li', {}, swatch(colour), numbers[colour], spokenName);
  });
  const format = new Intl.NumberFormat('en');
  let shown: readonly number[] | undefined;
  return {
    element: element('ul', { class: 'cells-counts' }, ...items),
    set(counts) {
      if (counts === shown) return;
      shown = counts;
      numbers.forEach((node, at) => setText(node, format.format(counts[at])));
    },
  };
}
