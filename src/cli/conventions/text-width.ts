/** Lining text up in a terminal, where a Chinese character takes two columns. */
import { eastAsianWidth } from 'get-east-asian-width';

export function widthOf(text: string): number {
  // Accents and joiners take no room. Compiling their pattern is slow, so plain text is spared it.
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(new RegExp('[\\p{Mn}\\p{Me}\\p{Cf}]', 'gu'), '')) {
    width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}

export function alignLeft(text: string, width: number): string {
  return text + padding(text, width);
}

export function alignRight(text: string, width: number): string {
  return padding(text, width) + text;
}

/** As much of its start as fits. */
export function clipped(text: string, width: number): string {
  const characters = Array.from(text);
  while (characters.length > 0 && widthOf(characters.join('')) > width) characters.pop();
  return characters.join('');
}

function padding(text: string, width: number): string {
  return ' '.repeat(Math.max(width - widthOf(text), 0));
}
