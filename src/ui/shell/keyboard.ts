import type { KeyBinding } from './view.ts';

/** The keys that each kind of control needs for itself while it has the focus. */
const SLIDING_KEYS = /^(Arrow|Page|Home$|End$)/;
const PRESSING_KEYS = /^( |Enter)$/;

/** Runs the first binding that takes each key, unless a dialog or the focused control needs it. */
export function watchKeys(bindings: () => readonly KeyBinding[]): void {
  /** By `KeyboardEvent.code`, which does not change if Shift does while the key is down. */
  const held = new Map<string, () => void>();
  let clicked: Element | null = null;

  addEventListener('pointerdown', ({ target }) => {
    clicked =
      target instanceof Element ? target.closest('button, input, select, summary, a') : null;
  });
  addEventListener('focusin', ({ target }) => {
    if (target !== clicked) clicked = null;
  });

  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || event.isComposing) return;
    if (document.querySelector('dialog[open]')) return;
    if (isForControl(event, event.target === clicked)) return;
    const key = nameOf(event);
    const binding = bindings().find((one) => one.keys.includes(key) && (one.when?.() ?? true));
    if (!binding) return;
    event.preventDefault();
    if (event.repeat && (binding.release || key === ' ')) return;
    held.set(event.code, () => binding.release?.(key));
    binding.run(key);
  });

  addEventListener('keyup', (event) => {
    const release = held.get(event.code);
    if (!release) return;
    // Firefox presses a focused button when Space comes up.
    event.preventDefault();
    held.delete(event.code);
    release();
  });
  addEventListener('blur', () => {
    for (const release of held.values()) release();
    held.clear();
  });
}

/**
 * Shift is part of the name only where it does not already show in the character, as it does in
 * `?`.
 */
function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const control = ctrlKey || metaKey ? 'Ctrl+' : '';
  const shift = shiftKey && !isSymbol ? 'Shift+' : '';
  return control + shift + (key.length === 1 ? key.toLowerCase() : key);
}

/** A control that was reached by a click does not keep Space and the arrows from a game. */
function isForControl(event: KeyboardEvent, wasClicked: boolean): boolean {
  const { target, key } = event;
  if (!(target instanceof Element)) return false;
  const isShortcut = event.ctrlKey || event.metaKey;
  if (target.matches('input[type=text], textarea')) return !isShortcut || !/^[so]$/.test(key);
  if (target.matches('input[type=number]')) return !isShortcut || !/^[sozy]$/i.test(key);
  if (target.closest('.menu:popover-open, .top-bar :popover-open')) return true;
  if (isShortcut || wasClicked) return false;
  if (target.matches('select')) return key !== '?';
  if (target.matches('input[type=range]')) return SLIDING_KEYS.test(key);
  return target.matches('button, input, summary, a') && PRESSING_KEYS.test(key);
}
