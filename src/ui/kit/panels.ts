import { button, type ButtonOptions } from './buttons.ts';
import { isRepeatClick } from './clicks.ts';
import { element, type Child } from './element.ts';
import { icon } from './icons.ts';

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

export interface DialogOptions {
  title: string;
  /** About 900 pixels instead of 440. */
  wide?: boolean;
  onClose?: () => void;
}

/**
 * Shows a modal dialog, in the place of any with the same title. Escape or its button closes it, and it
 * leaves the page.
 */
export function openDialog(options: DialogOptions, ...children: Child[]): HTMLDialogElement {
  const close = (): void => dialog.close();
  const dialog = element(
    'dialog',
    { class: options.wide ? 'dialog wide' : 'dialog', 'aria-label': options.title },
    element(
      'div',
      { class: 'dialog-head' },
      element('h2', {}, options.title),
      button({ label: 'Close', icon: 'close', iconOnly: true, onClick: close }),
    ),
    element('div', { class: 'dialog-body', tabindex: 0, autofocus: true }, ...children),
  );
  closeOnClickOutside(dialog);
  dialog.addEventListener('close', () => {
    dialog.remove();
    options.onClose?.();
  });
  for (const other of document.querySelectorAll('dialog')) {
    if (other.ariaLabel === options.title) other.close();
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Only until something has been typed or chosen in it, which a stray click must not throw away. */
function closeOnClickOutside(dialog: HTMLDialogElement): void {
  let hasInput = false;
  let isPressedOutside = false;
  for (const type of ['input', 'paste', 'drop']) {
    dialog.addEventListener(type, () => (hasInput = true));
  }
  dialog.addEventListener('pointerdown', ({ target }) => (isPressedOutside = target === dialog));
  dialog.addEventListener('click', (event) => {
    hasInput ||= event.target instanceof Element && event.target.closest('[aria-pressed]') !== null;
    // A drag that ends outside is a click on the dialog too, as is the rest of the one that opened it.
    if (isPressedOutside && !hasInput && !isRepeatClick(event)) dialog.close();
    isPressedOutside = false;
  });
}

/** A button that drops down a list of buttons. */
export function menu(
  opener: Omit<ButtonOptions, 'onClick'>,
  items: readonly ButtonOptions[],
): HTMLElement {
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
