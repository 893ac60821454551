/** Labelled fields and read-outs. A field that is typed in takes effect on Enter and on leaving. */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { element, setText, type Attributes } from './dom.ts';
import { focusAround } from './input.ts';

export interface Field<Value, Control = HTMLInputElement> {
  element: HTMLElement;
  control: Control;
  /** Shows a value without reporting it. Cheap enough for every frame. */
  set(value: Value): void;
}

let fieldCount = 0;

/** The label stands beside its control, not around it, so that the name is the label alone. */
function labelled<Value, Control extends HTMLElement>(
  label: string,
  control: Control,
  set: (value: Value) => void,
  kind = 'field',
): Field<Value, Control> {
  control.id = `field-${++fieldCount}`;
  const name = element('label', { for: control.id }, label);
  return { element: element('div', { class: kind }, name, control), control, set };
}

/** Whether a field holds text that has yet to take effect. The text in use is its default value. */
export function isBeingTyped(control: HTMLInputElement): boolean {
  return control.value !== control.defaultValue || control.validity.badInput;
}

/** A box to type in, which the style sheets keep wide enough for its `--characters`. */
function textBox(attributes: Attributes): HTMLInputElement {
  const control = element('input', attributes);
  control.addEventListener('input', () => noteLength(control));
  noteLength(control);
  return control;
}

function noteLength(control: HTMLInputElement): void {
  control.style.setProperty('--characters', String(control.value.length));
}

/** Shows the text in use, unless that would overwrite what someone is typing. */
function showTextInUse(control: HTMLInputElement, text: string): void {
  if (text === control.defaultValue && text === control.value) return;
  if (control !== document.activeElement || !isBeingTyped(control)) settle(control, text);
  else if (text !== control.defaultValue) control.defaultValue = text;
}

/** Ends the typing, with `text` in use and on show. */
function settle(control: HTMLInputElement, text = control.defaultValue): void {
  control.value = control.defaultValue = text;
  noteLength(control);
}

function refuse(control: HTMLInputElement, reason: Message): void {
  settle(control);
  reportError(new InputError(reason, { cause: control }));
}

/** Calls `commit`, which must settle the field, on Enter and on leaving after a change. */
function watchTyping(control: HTMLInputElement, commit: (enter?: KeyboardEvent) => void): void {
  control.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && !event.isComposing) commit(event);
  });
  control.addEventListener('blur', () => {
    if (isBeingTyped(control)) commit();
  });
  // The browser's own undo would go on past the text in use, to one that no longer is.
  control.addEventListener('input', (event) => {
    if (event instanceof InputEvent && event.inputType === 'historyUndo') settle(control);
  });
}

interface NumberFieldOptions {
  label: string;
  value?: number;
  min?: number;
  max?: number;
  /** Whole numbers unless given. */
  step?: number | 'any';
  placeholder?: string;
  /**
   * Called on Enter, on Up and Down, and on leaving after a change, with a number that is within
   * bounds. Without it, checking the field is left to its form.
   */
  onCommit?: (value: number) => void;
  /** Lets the field be left empty. Otherwise it goes back to the number in use. */
  onEmpty?: () => void;
  /** The number is a command, not a setting: Up and Down do not commit it, and committing clears it. */
  isCommand?: boolean;
  /** Whether Enter also gives the keyboard back to the page. */
  leavesOnEnter?: boolean;
}

/** A number out of bounds raises an alert, and the field goes back to the one in use. */
export function numberField(options: NumberFieldOptions): Field<number | undefined> {
  const { label, value, min, max, step, placeholder, onCommit, onEmpty, isCommand } = options;
  const control = textBox({ type: 'number', value, min, max, step, placeholder });

  function commit(enter?: KeyboardEvent): void {
    const { valueAsNumber: typed, validity } = control;
    if (!validity.valid) {
      refuse(control, outOfRange(options));
      return;
    }
    if (Number.isNaN(typed)) {
      settle(control, onEmpty && '');
      onEmpty?.();
    } else {
      settle(control, isCommand ? '' : String(typed));
      onCommit?.(typed);
    }
    if (enter && options.leavesOnEnter) focusAround(enter.composedPath());
  }

  if (onCommit) {
    watchTyping(control, commit);
    control.addEventListener('change', () => {
      if (!isCommand && isBeingTyped(control)) commit();
    });
  }
  return labelled(label, control, (shown) => showTextInUse(control, String(shown ?? '')));
}

/** Says which numbers a field takes. */
export function outOfRange({ label, min, max, step }: NumberFieldOptions): Message {
  return message('field.outOfRange', label, { isWhole: step === undefined, min, max });
}

/**
 * A field for a value that is written in a form of its own, taken on Enter and on leaving. Text that is
 * no such value raises an alert with the `advice`, and the field goes back to the text in use.
 */
export function textField<Value>(options: {
  label: string;
  parse: (text: string) => Value | undefined;
  advice: Message;
  onCommit: (value: Value) => void;
}): Field<string> {
  const { label, advice } = options;
  const control = textBox({ type: 'text', autocomplete: 'off', spellcheck: 'false' });
  watchTyping(control, () => {
    const text = control.value.trim();
    const value = options.parse(text);
    if (value === undefined) {
      refuse(control, message('field.cannotBe', label, quote(text), advice));
    } else {
      settle(control, text);
      options.onCommit(value);
    }
  });
  return labelled(label, control, (text) => showTextInUse(control, text));
}

export function selectField<Value>(options: {
  label: string;
  choices: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}): Field<Value, HTMLSelectElement> {
  const { choices } = options;
  const control = element('select', {}, ...choices.map(({ label }) => new Option(label)));
  control.addEventListener('change', () => options.onChange(choices[control.selectedIndex].value));
  function set(value: Value): void {
    const at = choices.findIndex((choice) => choice.value === value);
    if (control.selectedIndex !== at) control.selectedIndex = at;
  }
  set(options.value);
  return labelled(options.label, control, set);
}

export function switchField(options: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}): Field<boolean> {
  const control = element('input', { type: 'checkbox', class: 'switch', checked: options.value });
  control.addEventListener('change', () => options.onChange(control.checked));
  return labelled(options.label, control, (value) => (control.checked = value));
}

export function sliderField(options: {
  label: string;
  value: number;
  min: number;
  max: number;
  onInput: (value: number) => void;
}): Field<number> {
  const { min, max, value } = options;
  const control = element('input', { type: 'range', min, max, value });
  control.addEventListener('input', () => options.onInput(control.valueAsNumber));
  return labelled(options.label, control, (shown) => (control.valueAsNumber = shown));
}

/** An `<output>` named by its label. It changes too often to be read aloud unasked. */
export function readout(label: string): Field<string | number, HTMLOutputElement> {
  const control = element('output', { 'aria-live': 'off' });
  return labelled(label, control, (value) => setText(control, String(value)), 'readout');
}
