/** How Chinese counts and lists. */

export const SIDES = { up: '上', down: '下', left: '左', right: '右' };

/** "12,000", as the English has it, so that a figure reads the same in both. */
export function figure(count: number): string {
  return count.toLocaleString('en');
}

/** "红、绿、蓝". */
export function listed(items: readonly (string | number)[]): string {
  return items.join('、');
}

const HAN_THEN_ASCII = /\p{sc=Han}[!-~]|[!-~]\p{sc=Han}/u;

/**
 * A template whose values may be in either script, such as a file's name. A value is parted from the
 * words beside it only where Chinese meets ASCII: "正在读取 a.txt", but "正在读取粘贴的文本".
 */
export function spaced(words: TemplateStringsArray, ...values: (string | number)[]): string {
  const pieces = words.flatMap((each, at) => [each, String(values[at] ?? '')]);
  return pieces.reduce((text, piece) => {
    const seam = text.slice(-1) + piece.charAt(0);
    return text + (HAN_THEN_ASCII.test(seam) ? ' ' : '') + piece;
  });
}
