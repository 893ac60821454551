import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { element, setText } from './element.ts';

export interface Field<Value, Control = HTMLInputElement> {
  element: HTMLElement;
  control: Control;
  /** Shows a value without reporting it. Cheap enough for every frame. */
  set(value: Value): void;
}

let fieldCount = 0;

/** The label stands beside its control, not around it, so that the name is the label alone. */
function labelled(label: string, control: HTMLElement, kind = 'field'): HTMLElement {
  control.id = `field-${++fieldCount}`;
  return element('div', { class: kind }, element('label', { for: control.id }, label), control);
}

export interface NumberFieldOptions {
  label: string;
  value?: number;
  min?: number;
  max?: number;
  /** Whole numbers unless given. */
  step?: number | 'any';
  placeholder?: string;
  /**
   * Called on Enter, and on leaving after a change, with a number that is within bounds. Without
   * it, checking the field is left to its form.
   */
  onCommit?: (value: number) => void;
  /** Lets the field be left empty. Otherwise it goes back to the number in use. */
  onEmpty?: () => void;
  /** Whether Enter also gives the keyboard back to the page. */
  leavesOnEnter?: boolean;
}

/**
 * A number out of bounds raises an alert, and the field goes back to the one in use. `set` never
 * overwrites what someone is typing.
 */
export function numberField(options: NumberFieldOptions): Field<number | undefined> {
  const { label, value, min, max, step, placeholder, onCommit } = options;
  const control = element('input', { type: 'number', value, min, max, step, placeholder });
  let inUse = control.value;
  let typing = false;

  /** Returns whether there was a number to take. */
  function commit(): boolean {
    typing = false;
    if (!onCommit) return false;
    if (!control.validity.valid) {
      control.value = inUse;
      reportError(new InputError(describeRange(options), { cause: control }));
      return false;
    }
    if (control.value === '') {
      if (options.onEmpty) inUse = '';
      options.onEmpty?.();
      control.value = inUse;
      return false;
    }
    inUse = control.value;
    onCommit(control.valueAsNumber);
    return true;
  }

  control.addEventListener('input', () => (typing = true));
  control.addEventListener('change', () => {
    if (typing) commit();
  });
  control.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && commit() && options.leavesOnEnter) control.blur();
  });
  return {
    element: labelled(label, control),
    control,
    set(shown) {
      inUse = shown === undefined ? '' : String(shown);
      if (!typing && control.value !== inUse) control.value = inUse;
    },
  };
}

export function describeRange({ label, min, max, step }: NumberFieldOptions): string {
  const kind = step === undefined ? 'a whole number' : 'a number';
  const lower = min === undefined ? '' : ` from ${min}`;
  const upper = max === undefined ? '' : ` up to ${max}`;
  return `${label} must be ${kind}${lower}${upper}.`;
}

/**
 * A field for a value that is written in a form of its own, taken on Enter and on leaving. Text that is
 * no such value raises an alert with the `advice`, and the field goes back to the text in use.
 */
export function textField<Value>(options: {
  label: string;
  parse: (text: string) => Value | undefined;
  advice: string;
  onCommit: (value: Value) => void;
}): Field<string> {
  const { label, advice } = options;
  const control = element('input', { type: 'text', autocomplete: 'off', spellcheck: 'false' });
  let inUse = '';
  function set(text: string): void {
    control.value = inUse = text;
  }
  control.addEventListener('change', () => {
    const text = control.value.trim();
    const value = options.parse(text);
    set(value === undefined ? inUse : text);
    if (value !== undefined) options.onCommit(value);
    else
      reportError(
        new InputError(`${label} cannot be ${quote(text)}. ${advice}`, { cause: control }),
      );
  });
  return { element: labelled(label, control), control, set };
}

export function selectField<Value>(options: {
  label: string;
  choices: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}): Field<Value, HTMLSelectElement> {
  const { choices } = options;
  const control = element(
    'select',
    {},
    ...choices.map(({ label }) => element('option', {}, label)),
  );
  control.addEventListener('change', () => options.onChange(choices[control.selectedIndex].value));
  function set(value: Value): void {
    const at = choices.findIndex((choice) => choice.value === value);
    if (control.selectedIndex !== at) control.selectedIndex = at;
  }
  set(options.value);
  return { element: labelled(options.label, control), control, set };
}

export function switchField(options: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}): Field<boolean> {
  const control = element('input', { type: 'checkbox', class: 'switch', checked: options.value });
  control.addEventListener('change', () => options.onChange(control.checked));
  return {
    element: labelled(options.label, control),
    control,
    set(value) {
      control.checked = value;
    },
  };
}

export function sliderField(options: {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number | 'any';
  onInput: (value: number) => void;
}): Field<number> {
  const { min, max, step, value } = options;
  const control = element('input', { type: 'range', min, max, step, value });
  control.addEventListener('input', () => options.onInput(control.valueAsNumber));
  return {
    element: labelled(options.label, control),
    control,
    set(shown) {
      if (control.valueAsNumber !== shown) control.valueAsNumber = shown;
    },
  };
}

/** An `<output>` named by its label. It changes too often to be read aloud unasked. */
export function readout(label: string): Field<string | number, HTMLOutputElement> {
  const control = element('output', { 'aria-live': 'off' });
  return {
    element: labelled(label, control, 'readout'),
    control,
    set: (value) => setText(control, String(value)),
  };
}
