import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { CellSize } from '#shared/cells/types.ts';
import { MAX_LENGTH } from '#shared/limits.ts';
import { element, numberField, segmented, sliderField } from '#ui/kit/index.ts';
import { capitalised } from '../colours.ts';
import { cellIcon } from '../guide/figures.ts';

export type Ink = number | 'random';

/** The settings that the tools share, and the controls for them. */
export class Pen {
  ink: Ink = 'random';
  radius = 1;
  range = 1;
  reachPx = 24;

  readonly #inks = segmented<Ink>({
    label: 'Colour',
    choices: [
      { value: 'random', label: 'Any colour', icon: 'dice', iconOnly: true },
      ...COLOUR_NAMES.map((name, value) => ({ value, label: capitalised(name), iconOnly: true })),
    ],
    value: this.ink,
    onChange: (ink) => (this.ink = ink),
  });
  readonly #radius = lengthField('New radius', (radius) => (this.radius = radius));
  readonly #range = lengthField('New range', (range) => (this.range = range));

  readonly controls = {
    ink: this.#inks.element,
    size: element('div', { class: 'row' }, this.#radius.element, this.#range.element),
    reach: sliderField({
      label: 'Width',
      value: this.reachPx,
      min: 2,
      max: 120,
      onInput: (reachPx) => (this.reachPx = reachPx),
    }).element,
  };

  constructor() {
    const [, ...colourButtons] = this.#inks.element.children;
    colourButtons.forEach((button, colour) => button.prepend(cellIcon(colour)));
  }

  setInk(ink: Ink): void {
    this.ink = ink;
    this.#inks.set(ink);
  }

  setSize({ radius, range }: CellSize): void {
    this.radius = Number(radius.toPrecision(2));
    this.range = Number(range.toPrecision(2));
    this.#radius.set(this.radius);
    this.#range.set(this.range);
  }
}

export function lengthField(
  label: string,
  onCommit: (metres: number) => void,
): ReturnType<typeof numberField> {
  return numberField({ label, min: 0, max: MAX_LENGTH, step: 'any', onCommit });
}
