import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { CROWDING_BOUNDS, USUAL_CROWDING, type Crowding } from '#shared/cells/patterns/recipe.ts';
import { SAMPLES, type Sample } from '#shared/cells/patterns/samples.ts';
import { isDefaultRule } from '#shared/cells/rule.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { MAX_CELLS, MAX_SIDE } from '#shared/limits.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import { button, openDialog } from '#ui/kit/controls.ts';
import { element, note } from '#ui/kit/dom.ts';
import { numberField, type NumberField } from '#ui/kit/fields.ts';
import type { NewWorld, Shell } from '#ui/shell/view.ts';
import { USUAL_RANDOM_CELLS, randomWorld, sampleWorld } from './new-worlds.ts';
import './gallery.css';

const THUMBNAILS = import.meta.glob<string>('./thumbnails/*.webp', {
  eager: true,
  import: 'default',
});

type Open = (world: NewWorld<CellTypes>) => void;

/** Offers the samples, and new worlds. A random one keeps the open world's `rule`. */
export function openGallery(shell: Shell<CellTypes>, rule: Rule, testerButton: HTMLElement): void {
  const open: Open = (world) => {
    dialog.close();
    void shell.open(world);
  };
  const useOwnPicture = async (): Promise<void> => {
    const loading = import('../own-picture/dialog.ts');
    const { openPictureDialog } = await fetchCode(message('gallery.pictureDialog'), loading);
    dialog.close();
    openPictureDialog((world) => shell.open(world));
  };
  const onClick = (): void => void useOwnPicture();
  const ownPicture = button({ label: say('ownPicture.title'), icon: 'image', onClick });
  const dialog = openDialog(
    { title: message('gallery.title'), wide: true },
    element('div', { class: 'row' }, testerButton, ownPicture, note(say('gallery.ownPicture'))),
    element('div', { class: 'cells-gallery' }, ...SAMPLES.map((each) => sampleCard(each, open))),
    element('div', { class: 'cells-new' }, randomWorldForm(open, rule), emptyWorldForm(open)),
  );
}

function sampleCard(sample: Sample, open: Open): HTMLElement {
  const { name, recipe } = sample;
  const count = element('span', { class: 'muted' }, say('cellView.figure', recipe.cells));
  const src = THUMBNAILS[`./thumbnails/${name}.webp`];
  const card = element(
    'button',
    { type: 'button', class: 'cells-choice' },
    element('img', { class: 'cells-figure', src, alt: '' }),
    element('span', { class: 'cells-head' }, element('strong', {}, say(`sample.${name}`)), count),
    element('span', { class: 'muted' }, say(`sample.${name}.watch`)),
  );
  card.addEventListener('click', () => open(sampleWorld(sample)));
  return card;
}

function emptyWorldForm(open: Open): HTMLElement {
  const fields = [
    wholeField('gallery.width', 64, MAX_SIDE),
    wholeField('gallery.height', 40, MAX_SIDE),
  ];
  return form('gallery.newEmpty', fields, ([width, height]) =>
    open({
      setup: { from: 'nothing', width, height },
      title: message('gallery.emptyTitle'),
      play: false,
      tool: 'brush',
    }),
  );
}

function randomWorldForm(open: Open, rule: Rule): HTMLElement {
  const fields = [
    wholeField('gallery.howMany', USUAL_RANDOM_CELLS, MAX_CELLS),
    crowdingField('density'),
    crowdingField('sight'),
  ];
  const made = form('gallery.newRandom', fields, ([cells, density, sight]) =>
    open(randomWorld(rule, { density, sight }, cells)),
  );
  if (!isDefaultRule(rule)) made.append(note(say('gallery.keepsRule')));
  return made;
}

function crowdingField(name: keyof Crowding): NumberField {
  const label = say(`gallery.${name}`);
  return numberField({ label, value: USUAL_CROWDING[name], ...CROWDING_BOUNDS[name], step: 'any' });
}

function wholeField(label: Label, value: number, max: number): NumberField {
  return numberField({ label: say(label), value, min: 1, max });
}

/** The browser checks the fields before it lets the form be sent, by the button or by Enter. */
function form(
  label: Label,
  fields: NumberField[],
  onSubmit: (values: number[]) => void,
): HTMLElement {
  const submit = button({ label: say(label), onClick: () => undefined });
  submit.type = 'submit';
  for (const { control } of fields) control.required = true;
  const made = element('form', { class: 'row' }, ...fields.map((field) => field.element), submit);
  made.addEventListener('submit', (event) => {
    event.preventDefault();
    onSubmit(fields.map((field) => field.read()));
  });
  return made;
}
