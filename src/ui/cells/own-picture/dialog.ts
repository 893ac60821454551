import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { isDarkOnLight } from '#shared/cells/patterns/picture/dark-on-light.ts';
import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { USUAL_PICTURE_CELLS } from '#shared/cells/patterns/picture/print-picture.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_PICTURE_CELLS, MAX_PICTURE_CHARACTERS, MIN_PICTURE_CELLS } from '#shared/limits.ts';
import { runSteps } from '#ui/kit/browser.ts';
import { button, fileButton, openDialog, segmented, setEnabled } from '#ui/kit/controls.ts';
import { element, setText } from '#ui/kit/dom.ts';
import { numberField, outOfRange, switchField } from '#ui/kit/fields.ts';
import { Job } from '#ui/kit/job.ts';
import type { NewWorld } from '#ui/shell/view.ts';
import { decodeImage } from './decode-image.ts';
import { Preview, describeDraft, makeDraft, worldOf, type Draft, type Source } from './draft.ts';
import { drawWords } from './draw-words.ts';
import './own-picture.css';

type OpenWorld = (world: NewWorld<CellTypes>) => Promise<boolean>;

interface PictureDialog {
  words: HTMLInputElement;
  useImage(name: string, pixels: Pixels): void;
}

let shownDialog: PictureDialog | undefined;

export function openPictureDialog(openWorld: OpenWorld): void {
  (shownDialog ??= showDialog(openWorld)).words.focus();
}

/** Shows an image in the dialog, which may be open already. One that is refused opens nothing. */
export async function offerImage(file: File, openWorld: OpenWorld): Promise<void> {
  const pixels = await decodeImage(file);
  (shownDialog ??= showDialog(openWorld)).useImage(file.name, pixels);
}

/** Drafts a world anew at each change of its form. The open world is untouched until Make world. */
function showDialog(openWorld: OpenWorld): PictureDialog {
  const [drafting, making] = [new Job(), new Job()];
  /** It is used only while no words are typed. */
  let image: { name: string; pixels: Pixels } | undefined;
  let keepsMoving = true;
  let latestDraft: Promise<Draft | undefined> | undefined;

  const preview = new Preview();
  const words = element('input', {
    type: 'text',
    id: 'own-picture-words',
    dir: 'auto',
    maxlength: MAX_PICTURE_CHARACTERS,
    autocomplete: 'off',
    placeholder: say('ownPicture.anyScript'),
  });
  const wordsLabel = element('label', { for: words.id }, say('ownPicture.words'));
  const bounds = { label: say('ownPicture.count'), min: MIN_PICTURE_CELLS, max: MAX_PICTURE_CELLS };
  const count = numberField({ ...bounds, value: USUAL_PICTURE_CELLS });
  const invert = switchField({ label: say('ownPicture.invert'), value: false, onChange: redraft });
  const version = segmented({
    label: say('ownPicture.version'),
    choices: [
      { label: say('ownPicture.keepsMoving'), value: true },
      { label: say('ownPicture.dissolves'), value: false },
    ],
    value: keepsMoving,
    onChange(value) {
      keepsMoving = value;
      redraft();
    },
  });
  const summary = element('p', { class: 'muted own-picture-summary', 'aria-live': 'polite' });
  const make = button({ label: say('ownPicture.make'), look: 'primary', onClick: () => undefined });
  const form = element(
    'form',
    { class: 'stack' },
    imageChooser((file) => offerImage(file, openWorld)),
    element('div', { class: 'field' }, wordsLabel, words),
    count.element,
    invert.element,
    version.element,
    summary,
    make,
  );

  function readSource(): Source | undefined {
    const text = words.value.trim().replace(/\s+/g, ' ');
    invert.element.hidden = text !== '' || !image;
    if (text !== '') {
      const direction = getComputedStyle(words).direction === 'rtl' ? 'rtl' : 'ltr';
      const pixels = (): Pixels => drawWords(text, direction);
      return { title: text, pixels, isInverted: false, isWords: true };
    }
    if (!image) return undefined;
    const { name, pixels } = image;
    return {
      title: name,
      pixels: () => pixels,
      isInverted: invert.control.checked,
      isWords: false,
    };
  }

  function redraft(): void {
    drafting.cancel();
    latestDraft = undefined;
    const source = readSource();
    if (!source) showNoDraft(message('ownPicture.invitation'));
    else if (!count.control.validity.valid) showNoDraft(outOfRange(bounds));
    else latestDraft = drafting.run(({ signal }) => showDraft(source, signal));
  }

  async function showDraft(source: Source, signal: AbortSignal): Promise<Draft | undefined> {
    preview.showBusy();
    setEnabled(make, true);
    const cells = count.read();
    const draft = await runSteps(makeDraft(source, { cells, keepsMoving }), signal);
    if (draft === null) showNoDraft(message('ownPicture.blank', source.title));
    if (!draft) return undefined;

    await preview.show(draft, signal);
    if (!signal.aborted) setText(summary, sayMessage(describeDraft(draft, cells)));
    return draft;
  }

  function showNoDraft(reason: Message): void {
    preview.showText(sayMessage(reason));
    setText(summary, '');
    setEnabled(make, false);
  }

  /** Waits for a draft that is under way, so Enter straight after typing makes what was typed. */
  async function makeWorld(): Promise<void> {
    const draft = await latestDraft;
    if (!draft || !(await openWorld(await worldOf(draft)))) return;
    // An image may have been dropped on another dialog, which would now hide the new world.
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  }

  function useImage(name: string, pixels: Pixels): void {
    image = { name, pixels };
    words.value = '';
    invert.set(isDarkOnLight(pixels));
    redraft();
  }

  function onClose(): void {
    drafting.cancel();
    shownDialog = undefined;
  }

  count.control.required = true;
  make.type = 'submit';
  for (const field of [words, count.control]) field.addEventListener('input', redraft);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!making.isRunning) void making.run(makeWorld);
  });
  const content = element('div', { class: 'own-picture' }, preview.element, form);
  openDialog({ title: message('ownPicture.title'), wide: true, onClose }, content);
  redraft();
  return { words, useImage };
}

function imageChooser(onChoose: (file: File) => Promise<void>): HTMLElement {
  const chooser = fileButton({
    label: say('ownPicture.chooseImage'),
    icon: 'image',
    input: { accept: 'image/*' },
    onChoose(files) {
      for (const file of files) onChoose(file).catch(report);
    },
  });
  // With the input as its cause, the alert is withdrawn when another file is chosen.
  function report(error: unknown): void {
    const cause = chooser.input;
    reportError(error instanceof InputError ? new InputError(error.reason, { cause }) : error);
  }
  return chooser.element;
}
