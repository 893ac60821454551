import { BULLET, BULLET_LENGTH, UNIT } from '#shared/battle/frame.ts';
import type { Coords } from '#shared/geometry/points.ts';
import { requireContext } from '#ui/kit/browser.ts';
import type { TrackedCanvas } from '#ui/kit/drawing.ts';
import { CAST } from './art/cast.ts';
import { INK } from './art/drawing.ts';
import { paintJungle } from './art/jungle.ts';
import { Brush } from './brush.ts';
import type { Camera } from './camera.ts';
import { paintAura, paintBody, paintEffects, paintHealthBar, paintLabels } from './paint-units.ts';
import type { Scene } from './scene.ts';

/** With smaller squares than these, in CSS pixels, units are dots, and effects have no words. */
const FIGURES_FROM_PX = 8;
const WORDS_FROM_PX = 30;
const GRID_FROM_PX = 8;
/** More figures than this would cost frames, so they are drawn as dots too. */
const MAX_FIGURES = 900;
/** Effects reach this many squares from their unit. */
const EFFECT_REACH = 2;

/** The radius of the crosshairs on a marked unit that is smaller than this, or is one of a crowd. */
const CROSSHAIRS_PX = 14;

const PLAYER_YELLOW = '#ffe34d';
const TOMBSTONE_DOT = '#9aa596';

type Surface = Pick<TrackedCanvas, 'element' | 'pixelRatio'>;

export class Painter {
  readonly #canvas: Surface;
  readonly #camera: Camera;
  readonly #context: CanvasRenderingContext2D;
  readonly #brush: Brush;
  readonly #backdrop = document.createElement('canvas');

  constructor(canvas: Surface, camera: Camera) {
    const context = requireContext(canvas.element.getContext('2d', { alpha: false }));
    this.#canvas = canvas;
    this.#camera = camera;
    this.#context = context;
    this.#brush = new Brush(context);
  }

  /** Paints the jungle once, to be copied on every frame. Call it after the camera is fitted. */
  prepareBackdrop(): void {
    const { width, height } = this.#canvas.element;
    Object.assign(this.#backdrop, { width, height });
    const context = this.#backdrop.getContext('2d', { alpha: false });
    if (context) paintJungle(context, this.#camera.home);
  }

  paint(scene: Scene, inspected: number): void {
    const squarePx = this.#squarePx;
    this.#brush.begin(this.#camera);
    this.#paintBackdrop();
    this.#paintGrid(scene, squarePx >= GRID_FROM_PX);
    const isInView = this.#viewTest();
    const visible: number[] = [];
    for (let id = 0; id < scene.readouts.unitCount; id++) {
      if (isInView(scene.read(id, UNIT.column), scene.read(id, UNIT.row))) visible.push(id);
    }
    if (squarePx < FIGURES_FROM_PX || visible.length > MAX_FIGURES) {
      this.#paintDots(scene, visible);
      this.#paintMarks(scene, inspected);
    } else {
      this.#paintFigures(scene, visible, inspected);
    }
    if (squarePx >= CROSSHAIRS_PX && visible.length <= MAX_FIGURES) return;
    const { unit } = scene.readouts.player;
    if (scene.isAlive(unit)) this.#paintCrosshairs(scene.positionOf(unit), PLAYER_YELLOW);
    if (inspected !== unit || !scene.isAlive(unit))
      this.#paintCrosshairs(scene.positionOf(inspected), '#ffffff');
  }

  #paintFigures(scene: Scene, visible: number[], inspected: number): void {
    visible.sort((a, b) => scene.read(a, UNIT.row) - scene.read(b, UNIT.row));
    const living = visible.filter((id) => scene.isAlive(id));
    const healers = living.filter((id) => scene.kindOf(id).aura > 0);
    this.#layer(scene, healers, paintAura);
    this.#paintMarks(scene, inspected);
    this.#layer(scene, visible, paintBody);
    this.#layer(scene, living, paintHealthBar);
    this.#paintBullets(scene);
    this.#layer(scene, visible, paintEffects);
    if (this.#squarePx >= WORDS_FROM_PX) this.#layer(scene, visible, paintLabels);
  }

  /** In CSS pixels. */
  get #squarePx(): number {
    return this.#camera.squarePx / this.#canvas.pixelRatio;
  }

  #viewTest(): (x: number, y: number) => boolean {
    const { width, height } = this.#canvas.element;
    const min = this.#camera.toField({ x: 0, y: 0 }).subtract(EFFECT_REACH, EFFECT_REACH);
    const max = this.#camera.toField({ x: width, y: height }).add(EFFECT_REACH, EFFECT_REACH);
    return (x, y) => x >= min.x && x <= max.x && y >= min.y && y <= max.y;
  }

  #layer(scene: Scene, ids: readonly number[], paintOne: typeof paintBody): void {
    for (const id of ids) {
      this.#brush.moveTo(scene.positionOf(id));
      paintOne(this.#brush, scene, id);
    }
  }

  #paintBackdrop(): void {
    const { zoom, origin, home } = this.#camera;
    const [left, top] = [origin.x - zoom * home.x, origin.y - zoom * home.y];
    this.#context.setTransform(zoom, 0, 0, zoom, left, top);
    this.#context.drawImage(this.#backdrop, 0, 0);
  }

  #paintGrid({ readouts }: Scene, withLines: boolean): void {
    const { width, height } = readouts.roster.field;
    const { squarePx, origin } = this.#camera;
    const context = this.#context;
    context.resetTransform();
    context.fillStyle = '#f2ffd024';
    for (let column = 0; column <= width; column += withLines ? 1 : width) {
      context.fillRect(Math.round(origin.x + column * squarePx), origin.y, 1, height * squarePx);
    }
    for (let row = 0; row <= height; row += withLines ? 1 : height) {
      context.fillRect(origin.x, Math.round(origin.y + row * squarePx), width * squarePx, 1);
    }
  }

  /** A yellow square under the player's unit, and a ring around another whose card is shown. */
  #paintMarks(scene: Scene, inspected: number): void {
    const { unit, autopilot } = scene.readouts.player;
    const context = this.#context;
    if (inspected !== unit) {
      this.#brush.moveTo(scene.positionOf(inspected));
      this.#brush.ring('#ffffff', 56, 4, 0.85);
    }
    if (!scene.isAlive(unit)) return;
    this.#brush.moveTo(scene.positionOf(unit));
    context.fillStyle = autopilot ? '#ffe34d60' : '#ffe34d99';
    context.fillRect(-50, -50, 100, 100);
    context.strokeStyle = PLAYER_YELLOW;
    context.lineWidth = Math.max(4, 300 / this.#camera.squarePx);
    context.setLineDash(autopilot ? [14, 11] : []);
    context.strokeRect(-50, -50, 100, 100);
    context.setLineDash([]);
  }

  /** They keep their size on screen at any zoom, and are outlined so as to show on any colour. */
  #paintCrosshairs(point: Coords, colour: string): void {
    const context = this.#context;
    const scale = 100 / this.#squarePx;
    this.#brush.moveTo(point);
    context.scale(scale, scale);
    context.beginPath();
    context.arc(0, 0, CROSSHAIRS_PX, 0, 2 * Math.PI);
    for (let arm = 0; arm < 4; arm++) {
      context.moveTo(CROSSHAIRS_PX, 0);
      context.lineTo(2 * CROSSHAIRS_PX, 0);
      context.rotate(Math.PI / 2);
    }
    context.strokeStyle = INK;
    context.lineWidth = 7;
    context.stroke();
    context.strokeStyle = colour;
    context.lineWidth = 3;
    context.stroke();
  }

  #paintBullets(scene: Scene): void {
    const isInView = this.#viewTest();
    const { bullets } = scene;
    const brush = this.#brush;
    for (let at = 0; at < bullets.length; at += BULLET_LENGTH) {
      const position = bulletPosition(scene, at);
      if (!isInView(position.x, position.y)) continue;
      const { missile, glow } = CAST[scene.kinds[bullets[at + BULLET.kind]].figure];
      const isUltimate = bullets[at + BULLET.ultimate] === 1;
      const angle = Math.atan2(bullets[at + BULLET.stepY], bullets[at + BULLET.stepX]);
      brush.moveTo(position);
      brush.disc(glow, isUltimate ? 42 : 20, 0.25);
      if (isUltimate) brush.ring(glow, 42, 3, 0.8);
      brush.stamp(missile, { angle, scale: isUltimate ? 1.7 : 1 });
    }
  }

  #paintDots(scene: Scene, ids: readonly number[]): void {
    const { squarePx, origin } = this.#camera;
    const context = this.#context;
    const dot = ({ x, y }: Coords, size: number): void => {
      const sidePx = Math.max(1, Math.round(size * squarePx));
      const left = Math.round(origin.x + x * squarePx - sidePx / 2);
      const top = Math.round(origin.y + y * squarePx - sidePx / 2);
      context.fillRect(left, top, sidePx, sidePx);
    };
    // Changing the colour costs more than a dot, so they go one kind at a time.
    const byKind = scene.kinds.map((): number[] => []);
    context.fillStyle = TOMBSTONE_DOT;
    for (const id of ids) {
      if (scene.isAlive(id)) byKind[scene.read(id, UNIT.kind)].push(id);
      else dot(scene.squareOf(id), 0.55);
    }
    scene.kinds.forEach(({ figure }, kind) => {
      context.fillStyle = CAST[figure].colour;
      for (const id of byKind[kind]) dot(scene.positionOf(id), 0.85);
    });
    context.fillStyle = '#fffbe0';
    for (let at = 0; at < scene.bullets.length; at += BULLET_LENGTH)
      dot(bulletPosition(scene, at), 0.4);
  }
}

function bulletPosition({ bullets, glide }: Scene, at: number): Coords {
  const toGo = Math.max(0, 1 - glide);
  return {
    x: bullets[at + BULLET.x] - toGo * bullets[at + BULLET.stepX],
    y: bullets[at + BULLET.y] - toGo * bullets[at + BULLET.stepY],
  };
}
