type Token =
  | 'red'
  | 'green'
  | 'blue'
  | 'yellow'
  | 'stage'
  | 'field'
  | 'surface'
  | 'raised'
  | 'line'
  | 'line-strong'
  | 'text'
  | 'muted'
  | 'danger'
  | 'font';

/** A value from `styles/tokens.css`, for drawing on a canvas. Read it once, not on every frame. */
export function token(name: Token): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** A colour token's red, green and blue, from 0 to 255. */
export function tokenRgb(name: Exclude<Token, 'font'>): [number, number, number] {
  const packed = parseInt(token(name).slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}
