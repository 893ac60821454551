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

/** A letter of another alphabet stands for the Latin one that its key also bears. */
function inLatin({ key, code }: KeyPress): string {
  const isOtherAlphabet = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u.test(key);
  if (!isOtherAlphabet) return key;
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SYMBOLS[code] ?? key;
}
