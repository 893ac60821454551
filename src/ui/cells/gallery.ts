import { CROWDING_BOUNDS, USUAL_CROWDING, type Crowding } from '#shared/cells/patterns/recipe.ts';
import { SAMPLES, type Sample } from '#shared/cells/patterns/samples.ts';
import { isDefaultRule } from '#shared/cells/rule-numbers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { MAX_CELLS, MAX_SIDE } from '#shared/limits.ts';
import { button, element, fetchCode, numberField, openDialog } from '#ui/kit/index.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import { USUAL_RANDOM_CELLS, randomWorld } from './random-world.ts';

const THUMBNAILS = import.meta.glob<string>('./thumbnails/*.webp', {
  eager: true,
  import: 'default',
});

type Open = (world: NewWorld<CellTypes>) => void;

/** Offers the samples, and new worlds. A random one keeps the open world's `rule`. */
export function openGallery(shell: Shell<CellTypes>, rule: Rule): void {
  const open: Open = (world) => {
    dialog.close();
    void shell.open(world);
  };
  const useOwnPicture = async (): Promise<void> => {
    const { openPictureDialog } = await fetchCode(
      'The picture dialog',
      import('./own-picture/dialog.ts'),
    );
    dialog.close();
    openPictureDialog((world) => shell.open(world));
  };
  const ownPicture = button({
    label: 'Your own picture',
    icon: 'image',
    onClick: () => void useOwnPicture(),
  });
  const dialog = openDialog(
    { title: 'Samples and new worlds', wide: true },
    element(
      'div',
      { class: 'row' },
      ownPicture,
      element('p', { class: 'muted' }, 'An image, or a few words, in cells.'),
    ),
    element('div', { class: 'cells-gallery' }, ...SAMPLES.map((each) => sampleCard(each, open))),
    element('div', { class: 'cells-new' }, randomWorldForm(open, rule), emptyWorldForm(open)),
  );
}

/** A sample opens as its advice needs, whatever was in use before. Inspect brings the legend. */
export function openingOf({ opensPaused }: Sample): Pick<NewWorld, 'play' | 'tool' | 'isSample'> {
  return { play: !opensPaused, tool: 'inspect', isSample: true };
}

export function sampleWorld(sample: Sample): NewWorld<CellTypes> {
  const { title, recipe, rule } = sample;
  return { setup: { from: 'recipe', recipe, rule }, title, ...openingOf(sample) };
}

function sampleCard(sample: Sample, open: Open): HTMLElement {
  const { name, title, description, recipe } = sample;
  const count = element('span', { class: 'muted' }, recipe.cells.toLocaleString('en'));
  const card = element(
    'button',
    { type: 'button' },
    element('img', { src: THUMBNAILS[`./thumbnails/${name}.webp`], alt: '' }),
    element('span', { class: 'cells-head' }, element('strong', {}, title), count),
    element('span', { class: 'muted' }, description),
  );
  card.addEventListener('click', () => open(sampleWorld(sample)));
  return card;
}

function emptyWorldForm(open: Open): HTMLElement {
  const fields = [wholeField('Width', 64, MAX_SIDE), wholeField('Height', 40, MAX_SIDE)];
  return form('New empty world', fields, ([width, height]) =>
    open({
      setup: { from: 'nothing', width, height },
      title: 'New world',
      play: false,
      tool: 'brush',
    }),
  );
}

function randomWorldForm(open: Open, rule: Rule): HTMLElement {
  const fields = [
    wholeField('How many', USUAL_RANDOM_CELLS, MAX_CELLS),
    crowdingField('Density, %', 'density'),
    crowdingField('Range of sight', 'sight'),
  ];
  const made = form('New random world', fields, ([cells, density, sight]) =>
    open(randomWorld({ cells, crowding: { density, sight }, rule })),
  );
  if (!isDefaultRule(rule)) made.append(element('p', { class: 'muted' }, 'Keeps your rule.'));
  return made;
}

function crowdingField(label: string, name: keyof Crowding): ReturnType<typeof numberField> {
  return numberField({ label, value: USUAL_CROWDING[name], ...CROWDING_BOUNDS[name], step: 'any' });
}

function wholeField(label: string, value: number, max: number): ReturnType<typeof numberField> {
  return numberField({ label, value, min: 1, max });
}

/** The browser checks the fields before it lets the form be sent, by the button or by Enter. */
function form(
  label: string,
  fields: ReturnType<typeof numberField>[],
  onSubmit: (values: number[]) => void,
): HTMLElement {
  const submit = button({ label, onClick: () => undefined });
  submit.type = 'submit';
  for (const { control } of fields) control.required = true;
  const made = element('form', { class: 'row' }, ...fields.map((field) => field.element), submit);
  made.addEventListener('submit', (event) => {
    event.preventDefault();
    onSubmit(fields.map(({ control }) => control.valueAsNumber));
  });
  return made;
}
