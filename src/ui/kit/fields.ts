/** Labelled fields and read-outs. A field that is typed in takes effect on Enter and on leaving. */
import { message, type Message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { element, setAttribute, setText, type Attributes } from './dom.ts';
import { asPlainKeys } from './input-method.ts';
import { focusAround } from './input.ts';
import { readTypedNumber } from './typed-number.ts';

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
  return control.value !== control.defaultValue;
}

/** A box to type figures in, which the style sheets keep wide enough for its `--characters`. */
class TextBox {
  readonly control: HTMLInputElement;
  readonly #onText: (() => void) | undefined;

  /** `onText` is called whenever the text has been typed or set. */
  constructor(attributes: Attributes, onText?: () => void) {
    this.control = element('input', { autocomplete: 'off', spellcheck: 'false', ...attributes });
    this.#onText = onText;
    this.control.style.setProperty('--characters', '0');
    this.control.addEventListener('input', () => {
      makePlain(this.control);
      this.#noteText();
    });
  }

  /** Shows the text in use, unless that would overwrite what someone is typing. */
  show(text: string): void {
    const { control } = this;
    if (text === control.defaultValue && text === control.value) return;
    if (control !== document.activeElement || !isBeingTyped(control)) this.settle(text);
    else if (text !== control.defaultValue) control.defaultValue = text;
  }

  /** Ends the typing, with `text` in use and on show. */
  settle(text = this.control.defaultValue): void {
    this.control.value = this.control.defaultValue = text;
    this.#noteText();
  }

  refuse(reason: Message): void {
    this.settle();
    reportError(new InputError(reason, { cause: this.control }));
  }

  /** Calls `commit`, which must settle the box, on Enter and on leaving after a change. */
  watch(commit: (enter?: KeyboardEvent) => void): void {
    const { control } = this;
    control.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') commit(event);
    });
    control.addEventListener('blur', () => {
      if (isBeingTyped(control)) commit();
    });
    // The browser's own undo would go on past the text in use, to one that no longer is.
    control.addEventListener('input', (event) => {
      if (event instanceof InputEvent && event.inputType === 'historyUndo') this.settle();
    });
  }

  #noteText(): void {
    this.control.style.setProperty('--characters', String(this.control.value.length));
    this.#onText?.();
  }
}

/** Turns full-width figures into plain ones, and keeps the caret's place among them. */
function makePlain(control: HTMLInputElement): void {
  const { value, selectionEnd } = control;
  const plain = asPlainKeys(value);
  if (plain === value) return;
  const caret = asPlainKeys(value.slice(0, selectionEnd ?? undefined)).length;
  control.value = plain;
  control.setSelectionRange(caret, caret);
}

export interface NumberField extends Field<number | undefined> {
  /** The number on show, even if it is out of bounds. NaN if there is none. */
  read(): number;
  /** Like `set`, but it also overwrites what is being typed. */
  reset(value: number | undefined): void;
}

interface NumberFieldOptions {
  label: string;
  value?: number;
  min?: number;
  max?: number;
  /** Whole numbers unless given. */
  step?: 'any';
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

const ARROW_STEPS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

/**
 * A number out of bounds raises an alert, and the field goes back to the one in use. It is a text box
 * with the role of a number box, since `type="number"` drops full-width digits without a word.
 */
export function numberField(options: NumberFieldOptions): NumberField {
  const { label, min, max, step, placeholder, onCommit, onEmpty, isCommand } = options;
  const inputmode = step ? 'decimal' : 'numeric';
  const bounds = { 'aria-valuemin': min, 'aria-valuemax': max };
  const box = new TextBox({ role: 'spinbutton', inputmode, placeholder, ...bounds }, check);
  const { control } = box;
  const read = (): number => readTypedNumber(control.value);

  function check(): void {
    const typed = read();
    const isValid = control.value.trim() === '' ? !control.required : isAllowed(typed, options);
    control.setCustomValidity(isValid ? '' : sayMessage(outOfRange(options)));
    setAttribute(control, 'aria-valuenow', !Number.isNaN(typed) && typed);
  }

  function commit(enter?: KeyboardEvent): void {
    const typed = read();
    if (!control.validity.valid) {
      box.refuse(outOfRange(options));
      return;
    }
    if (Number.isNaN(typed)) {
      box.settle(onEmpty && '');
      onEmpty?.();
    } else {
      box.settle(isCommand ? '' : String(typed));
      onCommit?.(typed);
    }
    if (enter && options.leavesOnEnter) focusAround(enter.composedPath());
  }

  control.addEventListener('keydown', (event) => {
    const by = ARROW_STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    control.value = String(stepped(read() || 0, by, options));
    control.dispatchEvent(new Event('input', { bubbles: true }));
    if (onCommit && !isCommand && isBeingTyped(control)) commit();
  });
  if (onCommit) box.watch(commit);
  const reset: NumberField['reset'] = (value) => box.settle(String(value ?? ''));
  const set: NumberField['set'] = (value) => box.show(String(value ?? ''));
  reset(options.value);
  return { ...labelled(label, control, set), read, reset };
}

function isAllowed(value: number, options: NumberFieldOptions): boolean {
  const { min = -Infinity, max = Infinity, step } = options;
  return value >= min && value <= max && (step === 'any' || Number.isInteger(value));
}

/** The next allowed number above or below. */
function stepped(from: number, by: number, options: NumberFieldOptions): number {
  const { min = -Infinity, max = Infinity, step } = options;
  const whole = by > 0 ? Math.floor(from) : Math.ceil(from);
  // Without rounding, 1.1 less 1 would show as 0.10000000000000009.
  const next = step === 'any' ? Number((from + by).toFixed(12)) : whole + by;
  return Math.min(Math.max(next, min), max);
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
  const box = new TextBox({ type: 'text' });
  box.watch(() => {
    const text = box.control.value.trim();
    const value = options.parse(text);
    if (value === undefined) {
      box.refuse(message('field.cannotBe', label, quote(text), advice));
    } else {
      box.settle(text);
      options.onCommit(value);
    }
  });
  return labelled(label, box.control, (text) => box.show(text));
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
