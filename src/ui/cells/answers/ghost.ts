/**
 * Draws a wrong answer on the world: a striped disc where the program put the cell, joined to where it
 * should be, with a label for each. The stripes let a cell under the disc show its own colour.
 */
import { COLOUR_NAMES, EPSILON } from '#shared/cells/scene.ts';
import { clamp, contains, distance, type Box, type Point } from '#shared/cells/shapes.ts';
import type { WrongAnswer } from '#shared/cells/types.ts';
import { MAX_LENGTH } from '#shared/limits.ts';
import { token } from '#ui/kit/index.ts';
import type { Camera } from '../camera.ts';
import type { LineStyle, Sketch } from '../sketch.ts';

/** A smaller disc gets a ring of this radius, which clears the Inspector's. */
const SMALL_PX = 7;
const HALO_PX = 16;
/** Between a disc and its label. */
const LEADER_PX = 22;
/** The arrow to an answer that is out of sight ends this far inside the view. */
const EDGE_PX = 12;

const SHADE: LineStyle = { colour: '#000', widthPx: 1, fill: '#000', opacity: 0.7 };

export class Ghost {
  readonly #inks = COLOUR_NAMES.map((name) => token(name));
  readonly #font = `600 12px ${token('font')}`;
  readonly #camera: Camera;

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  draw(sketch: Sketch, answer: WrongAnswer): void {
    this.#drawDiscs(sketch, answer);
    const view = this.#camera.uncoveredView(EDGE_PX);
    const part = partInside(view, answer.expected, answer.given);
    if (!part) return;
    const [from, to] = part;
    for (const style of onDark({ colour: '#fff', widthPx: 2 })) sketch.arrow(from, to, style);
    this.#drawLabels(sketch, answer, view, to);
  }

  #drawDiscs(sketch: Sketch, { given, expected, radius }: WrongAnswer): void {
    const ink = this.#inks[given.colour];
    const disc = { ...given, radius };
    const radiusPx = radius * this.#camera.pxPerMetre;
    const isSmall = radiusPx < SMALL_PX;
    const haloGapPx = isSmall ? HALO_PX - radiusPx : 0;
    // Other cells are dimmed under it, but not the one that it is to be compared with.
    if (distance(given, expected) > radius) sketch.rings([disc], haloGapPx, SHADE);
    // An edit may have taken the real cell elsewhere.
    sketch.rings([{ ...expected, radius }], 0, { colour: this.#inks[expected.colour], widthPx: 1 });

    if (isSmall) sketch.rings([disc], 0, { colour: ink, widthPx: 1.5 });
    else for (const style of onDark({ colour: ink, widthPx: 3 }, 1.5)) sketch.stripes(disc, style);
    for (const style of onDark({ colour: ink, widthPx: 2, dashed: isSmall })) {
      sketch.rings([disc], haloGapPx, style);
    }
  }

  /** `tip` is the arrow's, which stops short of an answer that is out of the `view`. */
  #drawLabels(
    sketch: Sketch,
    { given, expected, radius }: WrongAnswer,
    view: Box,
    tip: Point,
  ): void {
    const radiusPx = radius * this.#camera.pxPerMetre;
    const rimPx = radiusPx < SMALL_PX ? HALO_PX : radiusPx;
    // The labels go to opposite sides, so that neither covers the other's disc.
    const side = given.y >= expected.y ? 1 : -1;
    const gap = distance(given, expected);
    const offset = gap > EPSILON ? `, ${gapText(gap)} away` : '';
    sketch.label(tip, {
      text: `Your answer: ${COLOUR_NAMES[given.colour]}${offset}`,
      font: this.#font,
      colour: this.#inks[given.colour],
      rimPx: contains(view, given) ? rimPx : 0,
      risePx: side * LEADER_PX,
    });
    if (!contains(view, expected)) return;
    sketch.label(expected, {
      text: `Should be: ${COLOUR_NAMES[expected.colour]}${offset && ', here'}`,
      font: this.#font,
      colour: this.#inks[expected.colour],
      rimPx: radiusPx,
      risePx: -side * (LEADER_PX + rimPx - radiusPx),
    });
  }
}

/** A line is drawn on a wider, dark one, or it would be lost on a cell of its own colour. */
function onDark(style: LineStyle, extraPx = 3): LineStyle[] {
  return [{ colour: '#000', widthPx: style.widthPx + extraPx, opacity: 0.7 }, style];
}

function gapText(gap: number): string {
  return gap <= MAX_LENGTH ? String(Number(gap.toPrecision(3))) : 'far';
}

/** The ends of the part of a line that lies in a box, if any of it does. */
function partInside(box: Box, from: Point, to: Point): [Point, Point] | undefined {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // A line along an axis gives infinite shares, which have the right signs.
  const acrossX = [(box.minX - from.x) / dx, (box.maxX - from.x) / dx];
  const acrossY = [(box.minY - from.y) / dy, (box.maxY - from.y) / dy];
  const enters = Math.max(0, Math.min(...acrossX), Math.min(...acrossY));
  const leaves = Math.min(1, Math.max(...acrossX), Math.max(...acrossY));
  const at = (share: number): Point => ({
    x: clamp(from.x + share * dx, box.minX, box.maxX),
    y: clamp(from.y + share * dy, box.minY, box.maxY),
  });
  return enters <= leaves ? [at(enters), at(leaves)] : undefined;
}
