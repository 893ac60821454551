import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { tokenRgb } from '#ui/kit/index.ts';
import type { Palette } from './look.ts';

export function readPalette(): Palette {
  return {
    cells: COLOUR_NAMES.map((name) => tokenRgb(name)),
    floor: tokenRgb('field'),
    wall: tokenRgb('line-strong'),
    outside: tokenRgb('stage'),
  };
}
