import { isDarkOnLight } from '#shared/cells/patterns/picture/dark-on-light.ts';
import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { USUAL_PICTURE_CELLS } from '#shared/cells/patterns/picture/print-picture.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_PICTURE_CELLS, MAX_PICTURE_CHARACTERS, MIN_PICTURE_CELLS } from '#shared/limits.ts';
import {
  button,
  describeRange,
  element,
  fileButton,
  numberField,
  openDialog,
  segmented,
  setEnabled,
  setText,
  switchField,
} from '#ui/kit/index.ts';
import { runSteps } from '#ui/kit/run-steps.ts';
import type { NewWorld } from '#ui/shell/view.ts';
import { decodeImage } from './decode-image.ts';
import { describeDraft, makeDraft, worldOf, type Draft, type Source } from './draft.ts';
import { drawWords } from './draw-words.ts';
import './own-picture.css';
import { Preview } from './preview.ts';

type OpenWorld = (world: NewWorld<CellTypes>) => Promise<boolean>;

const COUNT_FIELD = {
  label: 'Number of cells',
  value: USUAL_PICTURE_CELLS,
  min: MIN_PICTURE_CELLS,
  max: MAX_PICTURE_CELLS,
};

const INVITATION = 'Drop or paste an image here, or type a few words.';

let shownDialog: PictureDialog | undefined;

export function openPictureDialog(openWorld: OpenWorld): void {
  (shownDialog ??= new PictureDialog(openWorld)).focusWords();
}

/** Shows an image in the dialog, which may be open already. One that is refused opens nothing. */
export async function offerImage(file: File, openWorld: OpenWorld): Promise<void> {
  const pixels = await decodeImage(file);
  (shownDialog ??= new PictureDialog(openWorld)).useImage(file.name, pixels);
}

/** Drafts a world anew at each change of its form. The open world is untouched until Make world. */
class PictureDialog {
  readonly #openWorld: OpenWorld;
  readonly #preview = new Preview();
  readonly #words = element('input', {
    type: 'text',
    id: 'own-picture-words',
    dir: 'auto',
    maxlength: MAX_PICTURE_CHARACTERS,
    autocomplete: 'off',
    placeholder: 'In any script',
  });
  readonly #count = numberField(COUNT_FIELD);
  readonly #invert = switchField({
    label: 'Invert',
    value: false,
    onChange: () => this.#redraft(),
  });
  readonly #summary = element('p', { class: 'muted own-picture-summary', 'aria-live': 'polite' });
  readonly #make = button({ label: 'Make world', look: 'primary', onClick: () => undefined });
  /** Words take its place for as long as there are any. */
  #image: { name: string; pixels: Pixels } | undefined;
  #keepsMoving = true;
  #drafting = new AbortController();
  #draft: Promise<Draft | undefined> | undefined;
  #isMaking = false;

  constructor(openWorld: OpenWorld) {
    this.#openWorld = openWorld;
    const onClose = (): void => {
      this.#drafting.abort();
      shownDialog = undefined;
    };
    openDialog(
      { title: 'Your own picture', wide: true, onClose },
      element('div', { class: 'own-picture' }, this.#preview.element, this.#form()),
    );
    this.#redraft();
  }

  useImage(name: string, pixels: Pixels): void {
    this.#image = { name, pixels };
    this.#words.value = '';
    this.#invert.set(isDarkOnLight(pixels));
    this.#redraft();
  }

  focusWords(): void {
    this.#words.focus();
  }

  #form(): HTMLElement {
    const version = segmented({
      label: 'Version',
      choices: [
        { label: 'Keeps moving', value: true },
        { label: 'Dissolves', value: false },
      ],
      value: this.#keepsMoving,
      onChange: (keepsMoving) => {
        this.#keepsMoving = keepsMoving;
        this.#redraft();
      },
    });
    const wordsLabel = element('label', { for: this.#words.id }, 'Words');
    const form = element(
      'form',
      { class: 'stack' },
      imageChooser((file) => offerImage(file, this.#openWorld)),
      element('div', { class: 'field' }, wordsLabel, this.#words),
      this.#count.element,
      this.#invert.element,
      version.element,
      this.#summary,
      this.#make,
    );
    this.#count.control.required = true;
    this.#make.type = 'submit';
    for (const field of [this.#words, this.#count.control]) {
      field.addEventListener('input', () => this.#redraft());
    }
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      void this.#makeWorld();
    });
    return form;
  }

  #source(): Source | undefined {
    const words = this.#words.value.trim().replace(/\s+/g, ' ');
    const image = this.#image;
    this.#invert.element.hidden = words !== '' || !image;
    if (words !== '') {
      const direction = getComputedStyle(this.#words).direction === 'rtl' ? 'rtl' : 'ltr';
      return {
        title: words,
        pixels: () => drawWords(words, direction),
        isInverted: false,
        isWords: true,
      };
    }
    const isInverted = this.#invert.control.checked;
    return image && { title: image.name, pixels: () => image.pixels, isInverted, isWords: false };
  }

  #redraft(): void {
    this.#drafting.abort();
    this.#drafting = new AbortController();
    this.#draft = undefined;
    const source = this.#source();
    if (!source) this.#showNoDraft(INVITATION);
    else if (!this.#count.control.validity.valid) this.#showNoDraft(describeRange(COUNT_FIELD));
    else this.#draft = this.#showDraft(source, this.#drafting.signal);
  }

  async #showDraft(source: Source, signal: AbortSignal): Promise<Draft | undefined> {
    this.#preview.showBusy();
    setEnabled(this.#make, true);
    const order = { cells: this.#count.control.valueAsNumber, keepsMoving: this.#keepsMoving };
    const draft = await runSteps(makeDraft(source, order), signal);
    if (draft === null) this.#showNoDraft(`There is nothing to see in “${source.title}”.`);
    if (!draft) return undefined;

    await this.#preview.show(draft, signal);
    if (signal.aborted) return undefined;
    setText(this.#summary, describeDraft(draft, order.cells));
    return draft;
  }

  #showNoDraft(reason: string): void {
    this.#preview.showText(reason);
    setText(this.#summary, '');
    setEnabled(this.#make, false);
  }

  /** Waits for a draft that is under way, so Enter straight after typing makes what was typed. */
  async #makeWorld(): Promise<void> {
    if (this.#isMaking) return;
    this.#isMaking = true;
    try {
      const draft = await this.#draft;
      if (!draft || !(await this.#openWorld(await worldOf(draft)))) return;
      // An image may have been dropped on another dialog, which would now hide the new world.
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    } finally {
      this.#isMaking = false;
    }
  }
}

function imageChooser(onChoose: (file: File) => Promise<void>): HTMLElement {
  const chooser = fileButton({
    label: 'Choose image',
    icon: 'image',
    input: { accept: 'image/*' },
    onChoose(files) {
      for (const file of files) onChoose(file).catch(report);
    },
  });
  // An alert whose cause is a field goes when that field is next used.
  function report(error: unknown): void {
    const cause = chooser.input;
    reportError(error instanceof InputError ? new InputError(error.reason, { cause }) : error);
  }
  return chooser.element;
}
