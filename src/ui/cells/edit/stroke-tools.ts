/** The tools that are drawn across the world. Their width is on the screen, whatever the zoom. */
import type { CellCommand } from '#shared/cells/commands.ts';
import { clamp, type Stroke } from '#shared/cells/shapes.ts';
import { MAX_LENGTH } from '#shared/limits.ts';
import { randomSeed } from '#ui/kit/index.ts';
import type { Outcome } from './editor.ts';
import { CURSOR_STYLE, type Tool, type Workbench } from './tool.ts';

/** Brushed cells stand this many radii apart, which leaves them room to start moving. */
const PITCH_PER_RADIUS = 2.5;

/** From far away, cells are brushed no closer than this: a dab would otherwise be millions. */
const FINEST_PITCH_PX = 2;

export function brushTool(bench: Workbench): Tool {
  const { pen, viewport } = bench;
  return {
    label: 'Brush',
    icon: 'brush',
    key: 'b',
    advice: 'Drag to fill free space.',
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

export function eraseTool(bench: Workbench): Tool {
  return {
    label: 'Erase',
    icon: 'eraser',
    key: 'e',
    advice: 'Drag to wipe cells away.',
    controls: [bench.pen.controls.reach],
    ...strokes(bench, (stroke) => ({ type: 'erase', stroke })),
  };
}

/**
 * Each move of the pointer is one command, which joins it to the last, so a fast stroke has no
 * gaps.
 */
function strokes(
  { viewport, editor, pen }: Workbench,
  commandFor: (stroke: Stroke) => CellCommand,
): Pick<Tool, 'press' | 'draw'> {
  const reach = (): number => pen.reachPx / viewport.camera.pxPerMetre;
  return {
    press(at) {
      const send = editor.beginGesture();
      const sent: Promise<Outcome>[] = [];
      let from = at;
      return {
        drag(to) {
          sent.push(send(commandFor({ from, to, reach: reach() })));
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
