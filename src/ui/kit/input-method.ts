/** Typing through an input method, as Chinese and Japanese are typed. */
import { plainCharacters } from '#shared/plain-characters.ts';

/** The `keyCode` of any key that an input method has handled. */
const HANDLED_KEY_CODE = 229;

/** What Chinese and Japanese input methods type for these keys, besides their full-width forms. */
const PUNCTUATION: Partial<Record<string, string>> = {
  '。': '.',
  '、': '\\',
  '【': '[',
  '】': ']',
  '「': '[',
  '」': ']',
};

/** What the same keys would have typed with the input method switched off. */
export function asPlainKeys(text: string): string {
  return plainCharacters(text).replace(/./g, (typed) => PUNCTUATION[typed] ?? typed);
}

/**
 * Hides composing from the rest of the page, so call it before any other listener is added. No
 * listener then hears a key that was meant for the input method, or an `input` before the text is whole.
 */
export function guardComposition(): void {
  const first = { capture: true };
  addEventListener('keydown', hideKey, first);
  addEventListener('input', hideInput, first);
  // Chromium sends its last `input` before this, while it still counts as composing.
  addEventListener('compositionend', announceInput, first);
}

function hideKey(event: KeyboardEvent): void {
  if (!isForInputMethod(event)) return;
  event.stopImmediatePropagation();
  // The input method has had the key. The browser would go on to send a form or close a dialog.
  if (event.key === 'Enter' || event.key === 'Escape') event.preventDefault();
}

function isForInputMethod(event: KeyboardEvent): boolean {
  const { key, isComposing } = event;
  if (isComposing || key === 'Process') return true;
  // Safari ends the composition before it sends the key that ended it, and only the code tells.
  // Full-width punctuation may have that code too, but is typed at once and may be a shortcut.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.keyCode === HANDLED_KEY_CODE && asPlainKeys(key) === key;
}

function hideInput(event: Event): void {
  if (event instanceof InputEvent && event.isComposing) event.stopImmediatePropagation();
}

function announceInput({ target }: CompositionEvent): void {
  target?.dispatchEvent(new Event('input', { bubbles: true }));
}
