const QUOTED_CHARACTERS = 60;

/** A user's text inside a message: short, and with nothing that a terminal would obey. */
export function quote(text: string): string {
  const shown = text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text;
  return `"${shown.replace(/\t/g, ' ').replace(/\p{C}/gu, '\ufffd')}"`;
}
