/** Sends key presses to the bindings of a view and of the page. */
import { isBeingTyped } from '#ui/kit/fields.ts';
import { asPlainKeys } from '#ui/kit/input-method.ts';
import { TEXT_FIELDS } from '#ui/kit/input.ts';
import type { KeyBinding } from './view.ts';

/** The keys that each kind of control needs for itself while it has the focus. */
const SLIDING_KEYS = /^(Arrow|Page|Home$|End$)/;
const ARROW_KEYS = /^Arrow/;
const PRESSING_KEYS = /^( |Enter)$/;
/** These work even in a text field, which keeps every other key, copy and paste included. */
const FILE_KEYS = ['Ctrl+s', 'Ctrl+o'];
/** These work in a field whose text has taken effect: they undo the effect, not the typing. */
const HISTORY_KEYS = ['Ctrl+z', 'Ctrl+Shift+z', 'Ctrl+y'];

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
    if (event.defaultPrevented) return;
    if (document.querySelector('dialog[open]')) return;
    const { target } = event;
    const key = nameOfKey(event);
    if (key === undefined || isForControl(target, key, target === clicked)) return;
    const binding = bindings().find((one) => one.keys.includes(key) && (one.when?.() ?? true));
    if (!binding) return;
    event.preventDefault();
    if (event.repeat && (binding.release || key === ' ')) return;
    held.set(event.code, () => binding.release?.(key));
    if (target instanceof HTMLElement && target.matches(TEXT_FIELDS)) takeTypedValue(target);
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

/** A field takes effect as it is left, and Save must have the number that is on screen. */
function takeTypedValue(field: HTMLElement): void {
  field.blur();
  field.focus();
}

/** A control that was reached by a click does not keep Space and the arrows from a game. */
function isForControl(target: EventTarget | null, key: string, wasClicked: boolean): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches(TEXT_FIELDS)) {
    const isSettled = target instanceof HTMLInputElement && !isBeingTyped(target);
    return !FILE_KEYS.includes(key) && !(isSettled && HISTORY_KEYS.includes(key));
  }
  if (target.closest('.menu:popover-open, .top-bar :popover-open')) return true;
  if (key.startsWith('Ctrl+')) return false;
  const bareKey = key.replace('Shift+', '');
  if (wasClicked && ARROW_KEYS.test(bareKey)) return false;
  if (target.matches('input[type=range]')) return SLIDING_KEYS.test(bareKey);
  if (wasClicked) return false;
  if (target.matches('select')) return key !== '?';
  return target.matches('button, input, summary, a') && PRESSING_KEYS.test(bareKey);
}

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

/** What the keys that are no letters or digits type on a US keyboard. */
const SYMBOLS: Partial<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
  Slash: '/',
  Backslash: '\\',
};

/**
 * A key as a `KeyBinding` names it, or nothing if it belongs to the browser or the system. Shift is
 * part of the name only where it does not already show in the character, as it does in `?`.
 */
export function nameOfKey(press: KeyPress): string | undefined {
  const { ctrlKey, metaKey, shiftKey } = press;
  // Many layouts type symbols with Option, or with AltGr, which Windows may report as Ctrl and Alt.
  if (press.altKey) return /^[!-/:-@[-`{-~]$/.test(press.key) && !metaKey ? press.key : undefined;

  const key = inLatin(press);
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const control = ctrlKey || metaKey ? 'Ctrl+' : '';
  const shift = shiftKey && !isSymbol ? 'Shift+' : '';
  return control + shift + (key.length === 1 ? key.toLowerCase() : key);
}

/** A letter of another alphabet, or a full-width sign, stands for the Latin one that its key also bears. */
function inLatin({ key, code }: KeyPress): string {
  // Many input methods type this sign with either slash.
  if (key === '、' && code === 'Slash') return '/';
  const isOtherAlphabet = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u.test(key);
  if (!isOtherAlphabet) return asPlainKeys(key);
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SYMBOLS[code] ?? key;
}
