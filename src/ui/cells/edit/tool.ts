import type { Point } from '#shared/cells/shapes.ts';
import type { IconName } from '#ui/kit/index.ts';
import type { Gesture } from '../pointers.ts';
import type { LineStyle, Sketch } from '../sketch.ts';
import type { Viewport } from '../viewport.ts';
import type { Editor } from './editor.ts';
import type { Pen } from './pen.ts';

export interface Tool {
  /** In lower case, it is the value of `?tool=`. */
  readonly label: string;
  readonly icon: IconName;
  readonly key: string;
  /** One line on how to use it, shown beside its controls. */
  readonly advice: string;
  readonly controls: readonly HTMLElement[];
  press(at: Point): Gesture;
  /** Shows what a press at `at` would do. */
  draw(sketch: Sketch, at: Point | undefined): void;
}

export interface Workbench {
  viewport: Viewport;
  editor: Editor;
  pen: Pen;
}

export const CURSOR_STYLE: LineStyle = { colour: '#fff', widthPx: 1.5, opacity: 0.85 };
