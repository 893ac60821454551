/**
 * The letters R, G, B and Y, woven from all four colours. The colours drift apart, and because the
 * threads differ in length, each comes back from the edge more frayed than it left.
 */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { printHalftone } from './halftone.ts';
import { weave } from './weave.ts';

/** Each letter's strokes, in the order of the colours. A point is two digits: x to 4, then y to 8. */
const LETTERS = [
  ['00 08 38 47 45 34 04', '24 40'],
  ['47 38 18 07 01 10 30 41 44 24'],
  ['00 08 38 47 45 34 04', '34 43 41 30 00'],
  ['08 24 48', '24 20'],
].map((strokes) => strokes.flatMap(toSegments));

const LETTER_WIDTH = 4;
const LETTER_HEIGHT = 8;
const LETTER_PITCH = 6.6;
const STROKE_RADIUS = 0.75;
const PAGE_WIDTH = 30;

interface Segment {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export function word(count: number, random: Random): Arena {
  const fringe = Array.from({ length: 97 }, () => random.below(4));
  return printHalftone(count, {
    course: (size) => weave(size, fringe),
    fill: 0.3,
    brightness({ x, y, colour }, _, { width, height }) {
      const scale = PAGE_WIDTH / width;
      const pitches = ((x - width / 2) * scale) / LETTER_PITCH + LETTERS.length / 2;
      const letter = Math.min(Math.max(Math.floor(pitches), 0), LETTERS.length - 1);
      const distance = distanceToInk(
        LETTERS[letter],
        (pitches - letter - 0.5) * LETTER_PITCH + LETTER_WIDTH / 2,
        (y - height / 2) * scale + LETTER_HEIGHT / 2,
      );
      const glow = Math.min(1, STROKE_RADIUS / distance);
      return glow * glow * glow * (colour === letter ? 1 : 0.5);
    },
  });
}

function toSegments(stroke: string): Segment[] {
  const points = stroke.split(' ').map((point) => ({ x: Number(point[0]), y: Number(point[1]) }));
  return points.slice(1).map((to, index) => {
    const { x, y } = points[index];
    return { x, y, dx: to.x - x, dy: to.y - y };
  });
}

function distanceToInk(segments: Segment[], pointX: number, pointY: number): number {
  let nearestSquared = Infinity;
  for (const { x, y, dx, dy } of segments) {
    const projection = ((pointX - x) * dx + (pointY - y) * dy) / (dx * dx + dy * dy);
    const along = Math.min(Math.max(projection, 0), 1);
    const offX = x + along * dx - pointX;
    const offY = y + along * dy - pointY;
    nearestSquared = Math.min(nearestSquared, offX * offX + offY * offY);
  }
  return Math.sqrt(nearestSquared);
}
