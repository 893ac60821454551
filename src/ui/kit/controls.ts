/** Buttons, and the sections, dialogs and menus that hold them. Labels are given in words. */
import type { Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { element, icon, setAttribute, type Attributes, type Child, type IconName } from './dom.ts';
import { isRepeatClick } from './input.ts';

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
  /** A button that only opens a popover needs none. */
  onClick?: () => void;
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
    if (made.ariaDisabled === 'true' || (options.once && isRepeatClick(event))) return;
    options.onClick?.();
  });
  return made;
}

/** A button that shows only its icon. */
export function iconButton(
  label: string,
  iconName: IconName,
  onClick: () => void,
  hint?: string,
): HTMLButtonElement {
  return button({ label, icon: iconName, iconOnly: true, hint, onClick });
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

/** Copies a field that is only to be read, and says in `outcome` whether that worked. */
export function copyButton(
  look: ButtonOptions,
  field: HTMLInputElement | HTMLTextAreaElement,
  outcome: HTMLElement,
): HTMLButtonElement {
  field.addEventListener('focus', () => field.select());
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(field.value);
      outcome.textContent = say('share.copied');
    } catch {
      field.focus();
      outcome.textContent = say('share.notCopied');
    }
  }
  return button({ ...look, icon: 'copy', onClick: () => void copy() });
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

/** A titled part of the side panel: a region whose accessible name is the title. */
export function section(title: string, ...children: Child[]): HTMLElement {
  const heading = element('h2', {}, title);
  return element('section', { class: 'section', 'aria-label': title }, heading, ...children);
}

/** A part of the side panel that stays folded until it is wanted. */
export function foldedSection(title: string, ...children: Child[]): HTMLDetailsElement {
  const summary = element('summary', {}, element('h2', {}, title), icon('down'));
  const body = element('div', { class: 'stack' }, ...children);
  const details = element('details', { class: 'section' }, summary, body);
  details.addEventListener('toggle', () => {
    if (!details.open) return;
    // As much of it as fits, from its heading down.
    for (const part of [details, summary]) part.scrollIntoView({ block: 'nearest' });
  });
  return details;
}

interface DialogOptions {
  title: Message;
  /** About 900 pixels instead of 440. */
  wide?: boolean;
  onClose?: () => void;
}

/**
 * Shows a modal dialog, and closes any earlier one whose title has the same code. Once closed, by Escape
 * or its button, it is removed from the page.
 */
export function openDialog(options: DialogOptions, ...children: Child[]): HTMLDialogElement {
  const title = sayMessage(options.title);
  const { code } = options.title;
  const dialog: HTMLDialogElement = element(
    'dialog',
    { class: options.wide ? 'dialog wide' : 'dialog', 'aria-label': title, 'data-code': code },
    element(
      'div',
      { class: 'dialog-head' },
      element('h2', {}, title),
      iconButton(say('common.close'), 'close', () => dialog.close()),
    ),
    element('div', { class: 'dialog-body', tabindex: 0, autofocus: true }, ...children),
  );
  closeOnClickOutside(dialog);
  dialog.addEventListener('close', () => {
    dialog.remove();
    options.onClose?.();
  });
  for (const other of document.querySelectorAll('dialog')) {
    if (other.dataset.code === code) other.close();
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/** A click outside closes a dialog, unless that would throw away something typed or chosen in it. */
function closeOnClickOutside(dialog: HTMLDialogElement): void {
  let hasInput = false;
  let isPressedOutside = false;
  for (const type of ['input', 'paste', 'drop']) {
    dialog.addEventListener(type, () => (hasInput = true));
  }
  dialog.addEventListener('pointerdown', ({ target }) => (isPressedOutside = target === dialog));
  dialog.addEventListener('click', (event) => {
    hasInput ||= event.target instanceof Element && event.target.closest('[aria-pressed]') !== null;
    // Ignore a drag that only ends outside, and the second half of a double click that opened it.
    if (isPressedOutside && !hasInput && !isRepeatClick(event)) dialog.close();
    isPressedOutside = false;
  });
}

/** A button that drops down a list of buttons. */
export function menu(opener: ButtonOptions, items: readonly ButtonOptions[]): HTMLElement {
  const buttons = items.map((item) => button({ ...item, look: 'quiet' }));
  const list = element('div', { class: 'menu', popover: true }, ...buttons);
  const toggle = button({ ...opener, onClick: place });
  toggle.popoverTargetElement = list;
  // Closing first hands the focus back to the opener, where a dialog will leave it again.
  list.addEventListener('click', () => list.hidePopover(), { capture: true });

  function place(): void {
    const { bottom, right } = toggle.getBoundingClientRect();
    list.style.top = `${bottom + 6}px`;
    list.style.right = `clamp(8px, ${innerWidth - right}px, 100vw - 248px)`;
  }
  return element('div', { class: 'menu-anchor' }, toggle, list);
}

const HINT_MARGIN_PX = 8;

/** Shows `data-hint` beside whatever is hovered or reached by keyboard, which `title` cannot do. */
export function watchHints(): void {
  const hint = element('div', { class: 'hint', popover: 'manual', 'aria-hidden': 'true' });
  document.body.append(hint);

  function show(target: EventTarget | null): void {
    const owner = target instanceof Element ? target.closest<HTMLElement>('[data-hint]') : null;
    hide();
    if (!owner) return;
    hint.textContent = owner.dataset.hint ?? '';
    hint.showPopover();
    placeHint(hint, owner);
  }
  function hide(): void {
    hint.togglePopover(false);
    hint.textContent = '';
  }

  addEventListener('pointerover', (event) => {
    if (event.pointerType === 'mouse' && event.buttons === 0) show(event.target);
  });
  addEventListener('keyup', (event) => {
    if (event.key === 'Tab') show(event.target);
  });
  for (const type of ['pointerdown', 'keydown', 'focusout']) addEventListener(type, hide);
  document.documentElement.addEventListener('pointerleave', hide);
}

function placeHint(hint: HTMLElement, owner: HTMLElement): void {
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = hint;
  let left = box.left + (box.width - width) / 2;
  let top =
    box.top > innerHeight / 2 ? box.top - height - HINT_MARGIN_PX : box.bottom + HINT_MARGIN_PX;
  const rail = owner.closest('.toolbar')?.getBoundingClientRect();
  if (rail && rail.height > rail.width) {
    left = rail.right + HINT_MARGIN_PX;
    top = box.top + (box.height - height) / 2;
  }
  hint.style.left = `${Math.max(HINT_MARGIN_PX, Math.min(left, innerWidth - width - HINT_MARGIN_PX))}px`;
  hint.style.top = `${top}px`;
}
