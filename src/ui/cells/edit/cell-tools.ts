/** The tools that act on one cell. Each picks it at the press, from the frame then on screen. */
import type { CellCommand } from '#shared/cells/commands.ts';
import { COLOUR_NAMES, type Disc } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import { CLICK, randomSeed } from '#ui/kit/index.ts';
import type { Gesture } from '../pointers.ts';
import type { Viewport } from '../viewport.ts';
import type { Outcome } from './editor.ts';
import { CURSOR_STYLE, type Tool, type Workbench } from './tool.ts';

export function inspectTool(
  viewport: Viewport,
  controls: HTMLElement[],
  inspect: (id: number | null) => void,
): Tool {
  return {
    label: 'Inspect',
    icon: 'pointer',
    key: 'i',
    advice: `${CLICK} a cell to see why it acts. Drag to pan, and scroll or pinch to zoom.`,
    controls,
    press(at) {
      const picked = viewport.pick(at);
      return { release: () => void picked.then((cell) => inspect(cell?.id ?? null)) };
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
    advice: `${CLICK} a cell to change its colour.`,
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
    advice: `${CLICK} a cell to delete it.`,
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
    advice: `${CLICK} a free spot to add a cell.`,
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

export function moveTool(bench: Workbench): Tool {
  const { viewport } = bench;
  return {
    label: 'Move',
    icon: 'move',
    key: 'm',
    advice: 'Drag a cell to a free spot.',
    controls: [],
    press(at) {
      // A press on no cell pans, but only a frame of cells can tell that at once.
      const isOnFloor = !viewport.shown?.cells.image && !viewport.cellAt(at);
      return isOnFloor ? {} : carryCell(bench, at);
    },
    draw: ringCellUnderPointer(viewport),
  };
}

/** The cell is held from the press, so that a running world does not take it from under the pointer. */
function carryCell({ viewport, editor }: Workbench, at: Point): Gesture {
  const gesture = editor.beginHold();
  const picked = viewport.pick(at);
  void picked.then((cell) => {
    if (cell) gesture.hold({ type: 'move', id: cell.id, to: { x: cell.x, y: cell.y } });
  });
  let last: { move: Promise<Outcome>; wanted: Disc } | undefined;

  async function carryTo(pointer: Point): Promise<void> {
    const cell = await picked;
    if (!cell || (!last && pointer.x === at.x && pointer.y === at.y)) return;
    const to = { x: cell.x + pointer.x - at.x, y: cell.y + pointer.y - at.y };
    last = { move: gesture.send({ type: 'move', id: cell.id, to }), wanted: { ...cell, ...to } };
    const { ok } = await last.move;
    editor.markRefused(ok ? [] : [last.wanted]);
  }

  async function putDown(): Promise<void> {
    await picked;
    gesture.letGo();
    const result = await last?.move;
    if (last && result?.ok === false) editor.decline(result.reason, [last.wanted]);
  }

  return {
    drag: (pointer) => void carryTo(pointer),
    release: () => void putDown(),
    cancel: () => void putDown(),
  };
}

function editClickedCell(
  { viewport, editor }: Workbench,
  commandFor: (id: number) => CellCommand,
): Tool['press'] {
  return (at) => {
    const picked = viewport.pick(at);
    const send = editor.beginGesture();
    return {
      release: () =>
        void picked.then((cell) => cell && editor.edit(commandFor(cell.id), [cell], send)),
    };
  };
}

function ringCellUnderPointer(viewport: Viewport): Tool['draw'] {
  return (sketch, at) => {
    const cell = at && viewport.cellAt(at);
    if (cell) sketch.rings([cell], 2.5, CURSOR_STYLE);
  };
}
