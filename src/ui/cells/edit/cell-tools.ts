/** The tools that act on one cell. Each picks it at the press, from the frame then on screen. */
import type { CellCommand } from '#shared/cells/commands.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import type { Result } from '#shared/result.ts';
import { randomSeed } from '#ui/kit/index.ts';
import type { Viewport } from '../viewport.ts';
import { CURSOR_STYLE, type Tool, type Workbench } from './tool.ts';

export function inspectTool({ viewport }: Workbench, inspect: (id: number | null) => void): Tool {
  return {
    label: 'Inspect',
    icon: 'pointer',
    key: 'i',
    advice: 'Drag to pan. Scroll or pinch to zoom.',
    controls: [],
    press(at) {
      const id = viewport.cellAt(at)?.id ?? null;
      return { release: () => inspect(id) };
    },
    draw: ringCellUnderPointer(viewport),
  };
}

export function recolourTool(bench: Workbench): Tool {
  const { pen } = bench;
  return {
    label: 'Recolour',
    icon: 'drop',
    key: 'r',
    advice: 'Click a cell to change its colour.',
    controls: [pen.controls.ink],
    press: editClickedCell(bench, (id) =>
      pen.ink === 'random'
        ? { type: 'shiftColour', id, steps: 1 + (randomSeed() % (COLOUR_NAMES.length - 1)) }
        : { type: 'recolour', id, colour: pen.ink },
    ),
    draw: ringCellUnderPointer(bench.viewport),
  };
}

export function deleteTool(bench: Workbench): Tool {
  return {
    label: 'Delete',
    icon: 'trash',
    key: 'd',
    advice: 'Click a cell to delete it.',
    controls: [],
    press: editClickedCell(bench, (id) => ({ type: 'remove', id })),
    draw: ringCellUnderPointer(bench.viewport),
  };
}

export function addTool({ editor, pen }: Workbench): Tool {
  return {
    label: 'Add',
    icon: 'addDisc',
    key: 'a',
    advice: 'Click a free spot to add a cell.',
    controls: [pen.controls.ink, pen.controls.size],
    press(at) {
      const colour = pen.ink === 'random' ? randomSeed() % COLOUR_NAMES.length : pen.ink;
      const cells = [{ ...at, radius: pen.radius, range: pen.range, colour }];
      return { release: () => void editor.edit({ type: 'add', cells }, cells) };
    },
    draw(sketch, at) {
      if (at) sketch.rings([{ ...at, radius: pen.radius }], 0.5, CURSOR_STYLE);
    },
  };
}

export function moveTool({ viewport, editor }: Workbench): Tool {
  return {
    label: 'Move',
    icon: 'move',
    key: 'm',
    advice: 'Drag a cell to a free spot.',
    controls: [],
    press(at) {
      const cell = viewport.cellAt(at);
      if (!cell) return {};
      const send = editor.beginGesture();
      let lastMove: Promise<Result> | undefined;
      let wanted = cell;
      return {
        drag(pointer) {
          if (!lastMove && pointer.x === at.x && pointer.y === at.y) return;
          const to = { x: cell.x + pointer.x - at.x, y: cell.y + pointer.y - at.y };
          wanted = { ...cell, ...to };
          lastMove = send({ type: 'move', id: cell.id, to });
          void lastMove.then(({ ok }) => editor.markRefused(ok ? [] : [wanted]));
        },
        release() {
          void lastMove?.then((result) => {
            if (!result.ok) editor.decline(result.reason, [wanted]);
          });
        },
      };
    },
    draw: ringCellUnderPointer(viewport),
  };
}

function editClickedCell(
  { viewport, editor }: Workbench,
  commandFor: (id: number) => CellCommand,
): Tool['press'] {
  return (at) => {
    const cell = viewport.cellAt(at);
    if (!cell) return {};
    const send = editor.beginGesture();
    return { release: () => void editor.edit(commandFor(cell.id), [cell], send) };
  };
}

function ringCellUnderPointer(viewport: Viewport): Tool['draw'] {
  return (sketch, at) => {
    const cell = at && viewport.cellAt(at);
    if (cell) sketch.rings([cell], 2.5, CURSOR_STYLE);
  };
}
