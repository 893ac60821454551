import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { printHalftone } from './halftone.ts';
import { bearing, wave } from './waves.ts';
import { weave } from './weave.ts';

/** How far each colour's spiral lags, in turns of the wave: together they run like a rainbow. */
const LAG = [0, 0.34, 0.51, 0.17];

/** The picture fades over this share of the height, so that no seam shows where it folds back. */
const HEM = 0.14;

/** Each colour carries one spiral. They start side by side, then slide through each other. */
export function loom(count: number, random: Random): Arena {
  const arms = random.pick([-3, -2, 2, 3]);
  const twist = random.between(3, 4.5);
  const turn = random.fraction();
  return printHalftone(count, {
    course: (size) => weave(size),
    fill: 0.55,
    brightness({ x, y, colour }, track, { width, height }) {
      const across = (x - width / 2) / height;
      const up = (y - height / 2) / height;
      const distance = Math.sqrt(across * across + up * up);
      const spiral = arms * bearing(across, up) + twist * Math.sqrt(distance) + turn;
      const toFold = track.height > track.width ? Math.min(y, height - y) : Math.min(x, width - x);
      return wave(spiral + LAG[colour]) * Math.min(toFold / height / HEM, 1);
    },
  });
}
