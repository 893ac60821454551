/** The shapes that break simple implementations, each at two sizes, as whole processes. */
import type { Arena } from '#shared/cells/scene.ts';
import { RGBY, runNode, withFile, withSceneFile } from './process.ts';
import { arenaOf, namedScene } from './scenes.ts';
import { startTable } from './table.ts';

const LAST_TICK = 15e6;

function queue(count: number, placeOf: (id: number) => number): Arena {
  return arenaOf(1, count / 2 + 100, count, (id) => {
    return { x: 0.5, y: 0.25 + placeOf(id) / 2, radius: 0.25, range: 0, colour: 0 };
  });
}

function line(count: number): Arena {
  return arenaOf(count, 1, count, (id) => {
    return { x: 0.5 + ((id * 7919) % count), y: 0.5, radius: 0.3, range: 2, colour: id % 4 };
  });
}

function pile(count: number): Arena {
  return arenaOf(100, 100, count, (id) => ({
    x: 50,
    y: 50,
    radius: 0.5,
    range: 1,
    colour: id % 4,
  }));
}

/** Blind cells, which slide until they have all jammed. */
function jamming(count: number): Arena {
  const arena = namedScene('crowd', count);
  arena.cells.range.fill(0);
  return arena;
}

/** Packed red cells that all see each other, and so change colour together for ever. */
function cycling(count: number): Arena {
  return arenaOf(200, count / 50, count, (id) => {
    return {
      x: 1 + 2 * (id % 100),
      y: 1 + 2 * Math.floor(id / 100),
      radius: 1,
      range: 5,
      colour: 0,
    };
  });
}

const SHAPES: [title: string, cells: number, ticks: number, make: (count: number) => Arena][] = [
  ['Queue in id order', 200_000, 150, (count) => queue(count, (id) => count - 1 - id)],
  ['Queue reversed', 200_000, 150, (count) => queue(count, (id) => id)],
  ['One line', 1_000_000, 30, line],
  ['A giant among dwarfs', 1_000_000, 30, (count) => namedScene('mixed', count)],
  ['Piled on one point', 20_000, 30, pile],
  ['Frozen, asked at 1e6 s', 200_000, LAST_TICK, jamming],
  ['Cycling, asked at 1e6 s', 200_000, LAST_TICK, cycling],
];

export function run(): void {
  const row = startTable(
    'Shape',
    'Cells',
    'Ticks',
    'Time, s',
    'Peak, MB',
    'Time over that of a tenth the cells',
  );
  for (const [title, cells, ticks, make] of SHAPES) {
    const [tenth, whole] = [cells / 10, cells].map((count) =>
      withSceneFile(make(count), ticks, (path) =>
        runNode([RGBY, 'run', path], { measurePeak: true }),
      ),
    );
    if (whole.status !== 0) throw new Error(`${title} was refused.`);
    row(title, cells, ticks, whole.seconds, whole.peakMegabytes, whole.seconds / tenth.seconds);
  }

  const refusal = withFile(['9 9\n1000000000\n1 1 1 1 r\n'], (path) =>
    runNode([RGBY, 'run', path], { measurePeak: true }),
  );
  if (refusal.status !== 2) throw new Error('A billion cells were not refused.');
  row(
    'A header that claims too many (refused)',
    1e9,
    0,
    refusal.seconds,
    refusal.peakMegabytes,
    '',
  );
}
