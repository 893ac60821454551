import { isRepeatClick } from './clicks.ts';
import { element, setAttribute, type Attributes } from './element.ts';
import { icon, type IconName } from './icons.ts';

export interface ButtonOptions {
  /** The accessible name, and the text unless `iconOnly`. */
  label: string;
  icon?: IconName;
  iconOnly?: boolean;
  /** Outlined unless given. A screen has at most one `primary`. */
  look?: 'primary' | 'quiet';
  /** A tooltip. A button that shows only its icon has its label as one. */
  hint?: string;
  /** A double click counts as one: for a button whose second press would cancel or repeat the first. */
  once?: boolean;
  onClick: () => void;
}

export function button(options: ButtonOptions): HTMLButtonElement {
  const { label, iconOnly = false, look = iconOnly ? 'quiet' : 'outlined' } = options;
  const made = element(
    'button',
    {
      type: 'button',
      class: `button ${look}${iconOnly ? ' icon-only' : ''}`,
      'data-hint': options.hint ?? (iconOnly && label),
    },
    options.icon && icon(options.icon),
    element('span', { class: 'label' }, label),
  );
  made.addEventListener('click', (event) => {
    if (made.ariaDisabled !== 'true' && !(options.once && isRepeatClick(event))) options.onClick();
  });
  return made;
}

/** Gives a button another name and icon. Cheap enough for every frame. */
export function relabel(target: HTMLElement, label: string, iconName: IconName): void {
  if (target.textContent === label) return;
  target.replaceChildren(icon(iconName), element('span', { class: 'label' }, label));
  if (target.classList.contains('icon-only')) setAttribute(target, 'data-hint', label);
}

/** A button that shows the browser's file chooser. `input` holds attributes such as `accept`. */
export function fileButton(
  options: Pick<ButtonOptions, 'label' | 'icon' | 'look' | 'hint'> & {
    input: Attributes;
    onChoose: (files: File[]) => void;
  },
): { element: HTMLElement; input: HTMLInputElement } {
  const input = element('input', { type: 'file', title: '', ...options.input });
  input.addEventListener('change', () => {
    options.onChoose([...(input.files ?? [])]);
    // Otherwise choosing the same file again would be no change.
    input.value = '';
  });
  const { label, look = 'outlined', hint } = options;
  const attributes = { class: `button ${look} file-button`, 'data-hint': hint };
  const text = element('span', { class: 'label' }, label);
  const picture = options.icon && icon(options.icon);
  return { element: element('label', attributes, picture, text, input), input };
}

/** Makes a button a toggle, and shows whether it is on. */
export function setPressed(target: HTMLElement, pressed: boolean): void {
  setAttribute(target, 'aria-pressed', String(pressed));
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus while it cannot be used. */
export function setEnabled(target: HTMLElement, enabled: boolean): void {
  setAttribute(target, 'aria-disabled', !enabled && 'true');
}

export interface Choice<Value> {
  element: HTMLElement;
  /** Shows a value without calling `onChange`. */
  set(value: Value): void;
}

/** A row of toggle buttons of which one is on. In the toolbar it runs along the rail. */
export function segmented<Value>(options: {
  label: string;
  choices: readonly (Omit<ButtonOptions, 'onClick' | 'look'> & { value: Value })[];
  value: Value;
  onChange: (value: Value) => void;
}): Choice<Value> {
  const buttons = options.choices.map((choice) =>
    button({
      ...choice,
      look: 'quiet',
      onClick() {
        set(choice.value);
        options.onChange(choice.value);
      },
    }),
  );
  function set(value: Value): void {
    options.choices.forEach((choice, at) => setPressed(buttons[at], choice.value === value));
  }
  set(options.value);
  const attributes = { class: 'segmented', role: 'group', 'aria-label': options.label };
  return { element: element('div', attributes, ...buttons), set };
}
