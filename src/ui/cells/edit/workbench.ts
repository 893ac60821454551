import type { Label, Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { CellCommand } from '#shared/cells/commands.ts';
import { COLOUR_NAMES, colourName, type Disc } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import type { CellSize, CellTypes } from '#shared/cells/types.ts';
import { MAX_LENGTH } from '#shared/limits.ts';
import type { SendOptions } from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import { randomSeed } from '#ui/kit/browser.ts';
import { segmented } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import { numberField, sliderField, type Field } from '#ui/kit/fields.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import { cellIcon } from '../guide/colours.ts';
import type { LineStyle, Sketch } from '../viewport/sketch.ts';
import type { CellShell, Viewport } from '../viewport/viewport.ts';
import type { Gesture } from './pointers.ts';

/** What a tool does. Its icon and key are in the list in `tools.ts`. */
export interface Tool {
  controls?: HTMLElement[];
  /** Any besides the one that chooses it. They apply whichever tool is chosen. */
  keys?: KeyBinding[];
  press(at: Point): Gesture;
  /** Shows what a press at `at` would do. Without it, the cell there gets a ring. */
  draw?(sketch: Sketch, at: Point | undefined): void;
  /** Called as any tool is chosen, and as another world opens. */
  reset?(): void;
}

/** What a tool is made with. */
export interface Workbench {
  shell: CellShell;
  viewport: Viewport;
  editor: Editor;
  pen: Pen;
  inspect: (id: number | null) => void;
  /** Whether this tool is the chosen one. */
  isChosen: () => boolean;
  choose: () => void;
  showGuide: () => void;
}

export const CURSOR_STYLE: LineStyle = { colour: '#fff', widthPx: 1.5, opacity: 0.85 };

type Ink = number | 'random';

/** The settings that the tools share, and the controls for them. */
export class Pen {
  ink: Ink = 'random';
  radius = 1;
  range = 1;
  reachPx = 24;

  readonly #inks = segmented<Ink>({
    label: say('pen.colour'),
    choices: [
      { value: 'random', label: say('pen.anyColour'), icon: 'dice', iconOnly: true },
      ...COLOUR_NAMES.map((_, value) => ({
        value,
        label: say('pen.ink', colourName(value)),
        iconOnly: true,
      })),
    ],
    value: this.ink,
    onChange: (ink) => (this.ink = ink),
  });
  readonly #radius = lengthField('pen.radius', (radius) => (this.radius = radius));
  readonly #range = lengthField('pen.range', (range) => (this.range = range));

  readonly controls = {
    ink: this.#inks.element,
    size: element('div', { class: 'row' }, this.#radius.element, this.#range.element),
    reach: sliderField({
      label: say('pen.width'),
      value: this.reachPx,
      min: 2,
      max: 120,
      onInput: (reachPx) => (this.reachPx = reachPx),
    }).element,
  };

  constructor() {
    const [, ...colourButtons] = this.#inks.element.children;
    colourButtons.forEach((button, colour) => button.prepend(cellIcon(colour)));
  }

  setInk(ink: Ink): void {
    this.ink = ink;
    this.#inks.set(ink);
  }

  setSize({ radius, range }: CellSize): void {
    this.radius = Number(radius.toPrecision(2));
    this.range = Number(range.toPrecision(2));
    this.#radius.set(this.radius);
    this.#range.set(this.range);
  }
}

export function lengthField(
  label: Label,
  onCommit: (metres: number) => void,
): Field<number | undefined> {
  return numberField({ label: say(label), min: 0, max: MAX_LENGTH, step: 'any', onCommit });
}

export type Outcome = Result<CellTypes['receipt']>;

const REFUSAL_MS = 1200;

/** Sends edits to the worker, and shows those that it declines. */
export class Editor {
  readonly #shell: CellShell;
  readonly #viewport: Viewport;
  readonly #danger = token('danger');
  #refused: Disc[] = [];
  #timer: number | undefined;

  constructor(shell: CellShell, viewport: Viewport) {
    this.#shell = shell;
    this.#viewport = viewport;
  }

  /** Commands that are sent with these options are aimed at the frame now on screen, and undone as one. */
  newGesture(): Required<SendOptions> {
    return { epoch: this.#viewport.shown?.status.epoch ?? NaN, gesture: randomSeed() };
  }

  /** Makes one edit. If it is declined, the reason is shown and `where` is marked. */
  async edit(command: CellCommand, where: Disc[], gesture = this.newGesture()): Promise<boolean> {
    const result = await this.#shell.simulation.send(command, gesture);
    if (!result.ok) this.decline(result.reason, where);
    return result.ok;
  }

  decline(reason: Message, where: Disc[]): void {
    this.#shell.notify(reason);
    this.markRefused(where);
  }

  markRefused(discs: Disc[]): void {
    clearTimeout(this.#timer);
    this.#refused = discs;
    if (discs.length > 0) this.#timer = setTimeout(() => this.markRefused([]), REFUSAL_MS);
    this.#viewport.refreshOverlay();
  }

  draw(sketch: Sketch): void {
    if (this.#refused.length === 0) return;
    const colour = this.#danger;
    sketch.rings(this.#refused, 2, { colour, widthPx: 2.5, fill: `${colour}55` });
  }
}
