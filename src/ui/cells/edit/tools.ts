import type { CellCommand } from '#shared/cells/commands.ts';
import { COLOUR_NAMES, type Disc } from '#shared/cells/scene.ts';
import { clamp, type Point, type Stroke } from '#shared/cells/shapes.ts';
import { MAX_LENGTH } from '#shared/limits.ts';
import { randomSeed } from '#ui/kit/browser.ts';
import { legend } from '../guide/guide.ts';
import type { Gesture } from './pointers.ts';
import { selectTool } from './select-tool.ts';
import { CURSOR_STYLE, type Outcome, type Tool, type Workbench } from './workbench.ts';

/**
 * The tools, in the toolbar's order. An id is the value of `?tool=` in links, so it never changes. A
 * tool's name and advice are the catalogue's entries `tool.ID` and `tool.ID.advice`.
 */
export const TOOLS = [
  { id: 'inspect', icon: 'pointer', key: 'i', create: inspectTool },
  { id: 'recolour', icon: 'drop', key: 'r', create: recolourTool },
  { id: 'delete', icon: 'trash', key: 'd', create: deleteTool },
  { id: 'add', icon: 'addDisc', key: 'a', create: addTool },
  { id: 'brush', icon: 'brush', key: 'b', create: brushTool },
  { id: 'erase', icon: 'eraser', key: 'e', create: eraseTool },
  { id: 'move', icon: 'move', key: 'm', create: moveTool },
  { id: 'select', icon: 'select', key: 's', create: selectTool },
] as const;

function inspectTool({ shell, viewport, inspect, showGuide }: Workbench): Tool {
  return {
    // An embedded world has its legend in the bar, and no panel to describe a cell in.
    controls: shell.isEmbedded ? [] : [legend(showGuide)],
    press(at) {
      if (shell.isEmbedded) return {};
      const picked = viewport.pick(at);
      return { release: () => void picked.then((cell) => inspect(cell?.id ?? null)) };
    },
  };
}

function recolourTool(bench: Workbench): Tool {
  const { pen } = bench;
  return {
    controls: [pen.controls.ink],
    press: editClickedCell(bench, (id) =>
      pen.ink === 'random'
        ? { type: 'shiftColour', id, steps: 1 + (randomSeed() % (COLOUR_NAMES.length - 1)) }
        : { type: 'recolour', id, colour: pen.ink },
    ),
  };
}

function deleteTool(bench: Workbench): Tool {
  return { press: editClickedCell(bench, (id) => ({ type: 'remove', id })) };
}

function addTool({ editor, pen }: Workbench): Tool {
  return {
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

function moveTool(bench: Workbench): Tool {
  const { viewport } = bench;
  return {
    press(at) {
      // A press beside the cells pans. If the frame is an image, only the worker knows what was hit.
      const isOnFloor = !viewport.shown?.cells.image && !viewport.cellAt(at);
      return isOnFloor ? {} : carryCell(bench, at);
    },
  };
}

/** The cell is held from the press, so that a running world does not take it from under the pointer. */
function carryCell({ shell: { simulation }, viewport, editor }: Workbench, at: Point): Gesture {
  const gesture = editor.newGesture();
  const picked = viewport.pick(at);
  void picked.then((cell) => {
    if (!cell) return;
    void simulation.hold({ type: 'move', id: cell.id, to: { x: cell.x, y: cell.y } }, gesture);
  });
  let last: { move: Promise<Outcome>; wanted: Disc } | undefined;

  async function carryTo(pointer: Point): Promise<void> {
    const cell = await picked;
    if (!cell || (!last && pointer.x === at.x && pointer.y === at.y)) return;
    const to = { x: cell.x + pointer.x - at.x, y: cell.y + pointer.y - at.y };
    const move = simulation.send({ type: 'move', id: cell.id, to }, gesture);
    last = { move, wanted: { ...cell, ...to } };
    const { ok } = await last.move;
    editor.markRefused(ok ? [] : [last.wanted]);
  }

  async function putDown(): Promise<void> {
    await picked;
    void simulation.letGo();
    const result = await last?.move;
    if (last && result?.ok === false) editor.decline(result.reason, [last.wanted]);
  }

  return {
    drag: (pointer) => void carryTo(pointer),
    release: () => void putDown(),
    cancel: () => void putDown(),
  };
}

/** The cell is picked at the press, from the frame then on screen, and edited at the release. */
function editClickedCell(
  { viewport, editor }: Workbench,
  commandFor: (id: number) => CellCommand,
): Tool['press'] {
  return (at) => {
    const picked = viewport.pick(at);
    const gesture = editor.newGesture();
    return {
      release: () =>
        void picked.then((cell) => cell && editor.edit(commandFor(cell.id), [cell], gesture)),
    };
  };
}

/** Brushed cells stand this many radii apart, which leaves them room to start moving. */
const PITCH_PER_RADIUS = 2.5;

/** From far away, cells are brushed no closer than this: a dab would otherwise be millions. */
const FINEST_PITCH_PX = 2;

function brushTool(bench: Workbench): Tool {
  const { pen, viewport } = bench;
  return {
    controls: [pen.controls.ink, pen.controls.reach, pen.controls.size],
    ...strokes(bench, (stroke) => {
      const { radius, range } = pen;
      const finestPitch = FINEST_PITCH_PX / viewport.camera.pxPerMetre;
      const pitch = clamp(radius * PITCH_PER_RADIUS, finestPitch, MAX_LENGTH);
      // However thin the brush, it must not slip between the points of the grid.
      const reach = Math.max(stroke.reach, pitch * Math.SQRT1_2);
      const ink = pen.ink === 'random' ? { seed: randomSeed() } : { colour: pen.ink };
      return { type: 'brush', stroke: { ...stroke, reach }, pitch, radius, range, ink };
    }),
  };
}

function eraseTool(bench: Workbench): Tool {
  return {
    controls: [bench.pen.controls.reach],
    ...strokes(bench, (stroke) => ({ type: 'erase', stroke })),
  };
}

/**
 * For a tool that is drawn across the world, with a width on the screen whatever the zoom. Each move
 * of the pointer is one command, which starts where the last ended, so a fast stroke has no gaps.
 */
function strokes(
  { shell, viewport, editor, pen }: Workbench,
  commandFor: (stroke: Stroke) => CellCommand,
): Pick<Tool, 'press' | 'draw'> {
  const reach = (): number => pen.reachPx / viewport.camera.pxPerMetre;
  return {
    press(at) {
      const gesture = editor.newGesture();
      const sent: Promise<Outcome>[] = [];
      let from = at;
      return {
        drag(to) {
          sent.push(shell.simulation.send(commandFor({ from, to, reach: reach() }), gesture));
          from = to;
        },
        release() {
          // Parts of a stroke often find nothing to do. Only a stroke that did nothing is declined.
          void Promise.all(sent).then((results) => {
            const outcome = results.find(({ ok }) => ok) ?? results[0];
            if (!outcome.ok) editor.decline(outcome.reason, [{ ...from, radius: reach() }]);
          });
        },
      };
    },
    draw(sketch, at) {
      if (at) sketch.rings([{ ...at, radius: reach() }], 0, { ...CURSOR_STYLE, fill: '#ffffff14' });
    },
  };
}
