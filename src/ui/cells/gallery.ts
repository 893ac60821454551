import { SAMPLES } from '#shared/cells/patterns/samples.ts';
import type { CellSetup, CellTypes } from '#shared/cells/types.ts';
import { MAX_CELLS, MAX_SIDE } from '#shared/limits.ts';
import { button, element, numberField, openDialog, shortRandomSeed } from '#ui/kit/index.ts';
import type { Shell } from '#ui/shell/view.ts';

const THUMBNAILS = import.meta.glob<string>('./thumbnails/*.webp', {
  eager: true,
  import: 'default',
});

type Open = (setup: CellSetup, title: string) => void;

/** Offers the samples, and a new empty or random world. */
export function openGallery(shell: Shell<CellTypes>, onEmptyWorld: () => void): void {
  const open: Open = (setup, title) => {
    dialog.close();
    const isEmpty = setup.from === 'nothing';
    void shell.open({ setup, title, play: !isEmpty }).then((opened) => {
      if (opened && isEmpty) onEmptyWorld();
    });
  };
  const dialog = openDialog(
    { title: 'Samples and new worlds', wide: true },
    element('div', { class: 'cells-new' }, emptyWorldForm(open), randomWorldForm(open)),
    element('div', { class: 'cells-gallery' }, ...SAMPLES.map((each) => sampleCard(each, open))),
  );
}

function sampleCard(sample: (typeof SAMPLES)[number], open: Open): HTMLElement {
  const { name, title, description, recipe } = sample;
  const count = element('span', { class: 'muted' }, recipe.cells.toLocaleString('en'));
  const card = element(
    'button',
    { type: 'button' },
    element('img', { src: THUMBNAILS[`./thumbnails/${name}.webp`], alt: '' }),
    element('span', { class: 'cells-head' }, element('strong', {}, title), count),
    element('span', { class: 'muted' }, description),
  );
  card.addEventListener('click', () => open({ from: 'recipe', recipe }, title));
  return card;
}

function emptyWorldForm(open: Open): HTMLElement {
  const fields = [wholeField('Width', 64, MAX_SIDE), wholeField('Height', 40, MAX_SIDE)];
  return form('New empty world', fields, ([width, height]) =>
    open({ from: 'nothing', width, height }, 'New world'),
  );
}

function randomWorldForm(open: Open): HTMLElement {
  return form('New random world', [wholeField('How many', 5000, MAX_CELLS)], ([cells]) => {
    const seed = shortRandomSeed();
    open({ from: 'recipe', recipe: { pattern: 'random', seed, cells } }, `random ${seed}`);
  });
}

function wholeField(label: string, value: number, max: number): ReturnType<typeof numberField> {
  const field = numberField({ label, value, min: 1, max });
  field.control.required = true;
  return field;
}

/** The browser checks the fields before it lets the form be sent, by the button or by Enter. */
function form(
  label: string,
  fields: ReturnType<typeof numberField>[],
  onSubmit: (values: number[]) => void,
): HTMLElement {
  const submit = button({ label, onClick: () => undefined });
  submit.type = 'submit';
  const made = element('form', { class: 'row' }, ...fields.map((field) => field.element), submit);
  made.addEventListener('submit', (event) => {
    event.preventDefault();
    onSubmit(fields.map(({ control }) => control.valueAsNumber));
  });
  return made;
}
