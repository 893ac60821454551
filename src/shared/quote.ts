const QUOTED_CHARACTERS = 60;

/** A user's text inside a message: short, and with nothing that a terminal would obey. */
export function quote(text: string): string {
  const shown = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  return `"${printable(shown)}"`;
}

/** One line of a user's text, with nothing that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\t/g, ' ').replace(/\p{C}/gu, '\ufffd');
}
