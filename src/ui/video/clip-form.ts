import type { Size } from '#shared/geometry/index.ts';
import { element, numberField, segmented, selectField } from '#ui/kit/index.ts';
import { sizeWithin, type Clip, type Stretches } from './clip.ts';
import { GIF, type Format } from './formats.ts';

const SIZES = [
  { name: 'Small', longPx: 640, shortPx: 480 },
  { name: 'Medium', longPx: 1280, shortPx: 720 },
  { name: 'Large', longPx: 1920, shortPx: 1080 },
];

const PACES = [
  { value: 0.25, label: '¼×' },
  { value: 0.5, label: '½×' },
  { value: 1, label: 'Real time' },
  { value: 2, label: '2×' },
  { value: 4, label: '4×' },
  { value: 16, label: '16×' },
];

export interface ClipForm {
  element: HTMLFieldSetElement;
  /** What the fields say, unchecked. An empty one gives NaN. */
  read(): Clip;
}

export function clipForm(options: {
  stretchesFor: (format: Format) => Stretches;
  shape: Size;
  formats: readonly Format[];
  onChange: () => void;
}): ClipForm {
  const { stretchesFor, formats, onChange } = options;
  const sizes = SIZES.map((limit) => {
    const value = sizeWithin(limit, options.shape);
    return { value, label: `${limit.name}, ${value.width} × ${value.height}` };
  });
  const [small, medium] = sizes;
  let [format] = formats;
  let pace = 1;
  let chosenSize: Size | undefined;
  // A GIF takes far more bytes than a video of the same size.
  const size = (): Size => chosenSize ?? (format === GIF ? small : medium).value;

  const from = numberField({ label: 'From tick' });
  const to = numberField({ label: 'To tick' });
  /** None, once a tick has been typed. */
  let offer: keyof Stretches | undefined = 'usual';
  const offerField = segmented<keyof Stretches | undefined>({
    label: 'Stretch',
    choices: [
      { label: 'From the start', value: 'fromStart' },
      { label: 'Around now', value: 'usual' },
    ],
    value: offer,
    onChange(value) {
      offer = value;
      showOffer();
      onChange();
    },
  });
  function showOffer(): void {
    if (!offer) return;
    const { fromTick, toTick } = stretchesFor(format)[offer];
    from.control.valueAsNumber = fromTick;
    to.control.valueAsNumber = toTick;
  }
  showOffer();
  offerField.element.hidden = formats.every((each) => {
    const { usual, fromStart } = stretchesFor(each);
    return usual.fromTick === fromStart.fromTick;
  });

  const paceField = selectField({
    label: 'Speed',
    choices: PACES,
    value: pace,
    onChange(value) {
      pace = value;
      onChange();
    },
  });
  const sizeField = selectField({
    label: 'Size',
    choices: sizes,
    value: size(),
    onChange(value) {
      chosenSize = value;
      onChange();
    },
  });
  const formatField = selectField({
    label: 'Format',
    choices: formats.map((value) => ({ value, label: value.name })),
    value: format,
    onChange(value) {
      format = value;
      sizeField.set(size());
      showOffer();
      onChange();
    },
  });
  for (const { control } of [from, to]) {
    control.addEventListener('input', () => {
      offerField.set((offer = undefined));
      onChange();
    });
  }

  const fields = [from, to, offerField, paceField, formatField, sizeField].map(
    (field) => field.element,
  );
  return {
    element: element('fieldset', { class: 'video-fields' }, ...fields),
    read: () => ({
      fromTick: from.control.valueAsNumber,
      toTick: to.control.valueAsNumber,
      pace,
      size: size(),
      format,
    }),
  };
}
