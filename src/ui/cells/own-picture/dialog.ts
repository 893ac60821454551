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
    placeholder: say('ownPicture.anyScript'),
  });
  readonly #countOptions = {
    label: say('ownPicture.count'),
    value: USUAL_PICTURE_CELLS,
    min: MIN_PICTURE_CELLS,
    max: MAX_PICTURE_CELLS,
  };
  readonly #count = numberField(this.#countOptions);
  readonly #invert = switchField({
    label: say('ownPicture.invert'),
    value: false,
    onChange: () => this.#redraft(),
  });
  readonly #summary = element('p', { class: 'muted own-picture-summary', 'aria-live': 'polite' });
  readonly #make = button({
    label: say('ownPicture.make'),
    look: 'primary',
    onClick: () => undefined,
  });
  readonly #drafting = new Job();
  readonly #making = new Job();
  /** It is used only while no words are typed. */
  #image: { name: string; pixels: Pixels } | undefined;
  #keepsMoving = true;
  #draft: Promise<Draft | undefined> | undefined;

  constructor(openWorld: OpenWorld) {
    this.#openWorld = openWorld;
    const onClose = (): void => {
      this.#drafting.cancel();
      shownDialog = undefined;
    };
    openDialog(
      { title: message('ownPicture.title'), wide: true, onClose },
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
      label: say('ownPicture.version'),
      choices: [
        { label: say('ownPicture.keepsMoving'), value: true },
        { label: say('ownPicture.dissolves'), value: false },
      ],
      value: this.#keepsMoving,
      onChange: (keepsMoving) => {
        this.#keepsMoving = keepsMoving;
        this.#redraft();
      },
    });
    const wordsLabel = element('label', { for: this.#words.id }, say('ownPicture.words'));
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
      if (!this.#making.isRunning) void this.#making.run(() => this.#makeWorld());
    });
    return form;
  }

  #source(): Source | undefined {
    const words = this.#words.value.trim().replace(/\s+/g, ' ');
    const image = this.#image;
    this.#invert.element.hidden = words !== '' || !image;
    if (words !== '') {
      const direction = getComputedStyle(this.#words).direction === 'rtl' ? 'rtl' : 'ltr';
      const pixels = (): Pixels => drawWords(words, direction);
      return { title: words, pixels, isInverted: false, isWords: true };
    }
    const isInverted = this.#invert.control.checked;
    return image && { title: image.name, pixels: () => image.pixels, isInverted, isWords: false };
  }

  #redraft(): void {
    this.#drafting.cancel();
    this.#draft = undefined;
    const source = this.#source();
    if (!source) this.#showNoDraft(message('ownPicture.invitation'));
    else if (!this.#count.control.validity.valid) this.#showNoDraft(outOfRange(this.#countOptions));
    else this.#draft = this.#drafting.run(({ signal }) => this.#showDraft(source, signal));
  }

  async #showDraft(source: Source, signal: AbortSignal): Promise<Draft | undefined> {
    this.#preview.showBusy();
    setEnabled(this.#make, true);
    const order = { cells: this.#count.control.valueAsNumber, keepsMoving: this.#keepsMoving };
    const draft = await runSteps(makeDraft(source, order), signal);
    if (draft === null) this.#showNoDraft(message('ownPicture.blank', source.title));
    if (!draft) return undefined;

    await this.#preview.show(draft, signal);
    if (signal.aborted) return undefined;
    setText(this.#summary, sayMessage(describeDraft(draft, order.cells)));
    return draft;
  }

  #showNoDraft(reason: Message): void {
    this.#preview.showText(sayMessage(reason));
    setText(this.#summary, '');
    setEnabled(this.#make, false);
  }

  /** Waits for a draft that is under way, so Enter straight after typing makes what was typed. */
  async #makeWorld(): Promise<void> {
    const draft = await this.#draft;
    if (!draft || !(await this.#openWorld(await worldOf(draft)))) return;
    // An image may have been dropped on another dialog, which would now hide the new world.
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  }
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
