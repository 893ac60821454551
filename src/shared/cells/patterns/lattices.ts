/** Patterns of touching discs. None can move, so the rule runs as a pure cellular automaton. */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { ASPECT, BLIND, BLUE, GREEN, Layout, RED, YELLOW } from './layout.ts';

/**
 * All red, so all change colour on every tick, except the blind cells along the walls. Their
 * neighbours fall out of step and stop, then theirs. Each range leaves stripes of its own shape.
 */
export function stripes(count: number, random: Random): Arena {
  const range = random.pick([2, 3, 3.5, 5]);
  const { columns, rows } = gridFor(count);
  return fillLattice(count, (column, row) => {
    const atWall = column === 0 || row === 0 || column === columns - 1 || row === rows - 1;
    return { range: atWall ? BLIND : range, colour: RED };
  });
}

/**
 * A chequer of red and blue is stable. A red cell becomes yellow when it sees one yellow, but not
 * when it sees two, so a single yellow grows into a branching crystal. Green does the same to blue.
 */
export function frost(count: number, random: Random): Arena {
  const { columns, rows } = gridFor(count);
  const germs = new Map<number, number>();
  for (const colour of [YELLOW, GREEN]) {
    const [column, row] = [columns, rows].map((side) =>
      Math.floor(side * random.between(0.2, 0.8)),
    );
    germs.set(row * columns + column, colour);
  }
  return fillLattice(count, (column, row) => {
    const chequer = (column + row) % 2 === 0 ? RED : BLUE;
    return { range: 3, colour: germs.get(row * columns + column) ?? chequer };
  });
}

function fillLattice(
  count: number,
  cellAt: (column: number, row: number) => { range: number; colour: number },
): Arena {
  const { columns, rows } = gridFor(count);
  const layout = new Layout(count);
  for (let id = 0; id < count; id++) {
    const [column, row] = [id % columns, Math.floor(id / columns)];
    const { range, colour } = cellAt(column, row);
    layout.add(2 * column + 1, 2 * row + 1, 1, range, colour);
  }
  return layout.enclose(2 * columns, 2 * rows);
}

/** A wide grid, with no gap in its last row if a shape near the ideal one allows that. */
function gridFor(count: number): { columns: number; rows: number } {
  const ideal = Math.max(1, Math.round(Math.sqrt(count / ASPECT)));
  for (let change = 0; change <= ideal / 8; change++) {
    const rows = [ideal + change, ideal - change].find((candidate) => count % candidate === 0);
    if (rows) return { columns: Math.max(1, count / rows), rows };
  }
  const columns = Math.ceil(count / ideal);
  return { columns, rows: Math.ceil(count / columns) };
}
