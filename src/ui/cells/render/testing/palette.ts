import { readFileSync } from 'node:fs';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';

const tokens = readFileSync('src/ui/styles/tokens.css', 'utf8');

function tokenRgb(name) {
  return [...Buffer.from(tokens.match(`--${name}: #(\\w{6});`)[1], 'hex')];
}

/** The page's own colours. */
export const PALETTE = {
  cells: COLOUR_NAMES.map(tokenRgb),
  floor: tokenRgb('field'),
  wall: tokenRgb('line-strong'),
  outside: tokenRgb('stage'),
};
