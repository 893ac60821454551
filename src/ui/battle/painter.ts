/** Paints a scene in layers: the jungle, the grid, and the units as figures or, from afar, as dots. */
import { BULLET, BULLET_LENGTH, UNIT } from '#shared/battle/frame.ts';
import type { Coords } from '#shared/geometry/points.ts';
import { DOT_COLOURS, WEAPONS } from './art/cast.ts';
import { INK, WHITE } from './art/drawing.ts';
import { paintJungle, type Rectangle } from './art/jungle.ts';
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

type PaintScene = (scene: Scene, inspected: number) => void;

/** The jungle is painted once each time that the camera is fitted, and copied on every frame. */
export function scenePainter(canvas: HTMLCanvasElement, camera: Camera): PaintScene {
  const brush = new Brush(canvas, camera);
  const jungle = document.createElement('canvas');
  let clearing: Rectangle | undefined;

  return (scene, inspected) => {
    const { zoom, origin, home } = camera;
    if (home !== clearing) paintJungle(jungle, canvas, home);
    clearing = home;
    brush.begin();
    const [left, top] = [origin.x - zoom * home.x, origin.y - zoom * home.y];
    brush.context.setTransform(zoom, 0, 0, zoom, left, top);
    brush.context.drawImage(jungle, 0, 0);
    paintGrid(brush, scene);
    paintUnits(brush, scene, inspected);
  };
}

function paintGrid({ context, camera }: Brush, { readouts }: Scene): void {
  const { width, height } = readouts.roster.field;
  const { squarePx, origin } = camera;
  const withLines = camera.squareCssPx >= GRID_FROM_PX;
  context.resetTransform();
  context.fillStyle = '#f2ffd024';
  for (let column = 0; column <= width; column += withLines ? 1 : width) {
    context.fillRect(Math.round(origin.x + column * squarePx), origin.y, 1, height * squarePx);
  }
  for (let row = 0; row <= height; row += withLines ? 1 : height) {
    context.fillRect(origin.x, Math.round(origin.y + row * squarePx), width * squarePx, 1);
  }
}

function paintUnits(brush: Brush, scene: Scene, inspected: number): void {
  const { squareCssPx } = brush.camera;
  const isInView = viewTest(brush);
  const visible: number[] = [];
  for (let id = 0; id < scene.readouts.unitCount; id++) {
    if (isInView(scene.read(id, UNIT.column), scene.read(id, UNIT.row))) visible.push(id);
  }
  const isCrowd = visible.length > MAX_FIGURES;
  if (isCrowd || squareCssPx < FIGURES_FROM_PX) {
    paintDots(brush, scene, visible);
    paintMarks(brush, scene, inspected);
  } else {
    paintFigures(brush, scene, visible, inspected);
  }
  if (!isCrowd && squareCssPx >= CROSSHAIRS_PX) return;
  const { unit } = scene.readouts.player;
  const isAlive = scene.isAlive(unit);
  if (isAlive) paintCrosshairs(brush, scene.positionOf(unit), PLAYER_YELLOW);
  if (inspected !== unit || !isAlive) paintCrosshairs(brush, scene.positionOf(inspected), WHITE);
}

function viewTest({ camera, context: { canvas } }: Brush): (x: number, y: number) => boolean {
  const min = camera.toField({ x: 0, y: 0 }).subtract(EFFECT_REACH, EFFECT_REACH);
  const max = camera.toField({ x: canvas.width, y: canvas.height }).add(EFFECT_REACH, EFFECT_REACH);
  return (x, y) => x >= min.x && x <= max.x && y >= min.y && y <= max.y;
}

function paintFigures(brush: Brush, scene: Scene, visible: number[], inspected: number): void {
  function layer(ids: readonly number[], paintOne: typeof paintBody): void {
    for (const id of ids) {
      brush.moveTo(scene.positionOf(id));
      paintOne(brush, scene, id);
    }
  }
  visible.sort((a, b) => scene.read(a, UNIT.row) - scene.read(b, UNIT.row));
  const living = visible.filter((id) => scene.isAlive(id));
  const healers = living.filter((id) => scene.kindOf(id).aura > 0);
  layer(healers, paintAura);
  paintMarks(brush, scene, inspected);
  layer(visible, paintBody);
  layer(living, paintHealthBar);
  paintBullets(brush, scene);
  layer(visible, paintEffects);
  if (brush.camera.squareCssPx >= WORDS_FROM_PX) layer(visible, paintLabels);
}

/** A yellow square under the player's unit, and a ring around another whose card is shown. */
function paintMarks(brush: Brush, scene: Scene, inspected: number): void {
  const { unit, autopilot } = scene.readouts.player;
  const { context, camera } = brush;
  if (inspected !== unit) {
    brush.moveTo(scene.positionOf(inspected));
    brush.ring(WHITE, 56, 4, 0.85);
  }
  if (!scene.isAlive(unit)) return;
  brush.moveTo(scene.positionOf(unit));
  context.fillStyle = autopilot ? '#ffe34d60' : '#ffe34d99';
  context.fillRect(-50, -50, 100, 100);
  context.strokeStyle = PLAYER_YELLOW;
  context.lineWidth = Math.max(4, 300 / camera.squarePx);
  context.setLineDash(autopilot ? [14, 11] : []);
  context.strokeRect(-50, -50, 100, 100);
  context.setLineDash([]);
}

/** They keep their size on screen at any zoom, and are outlined so as to show on any colour. */
function paintCrosshairs(brush: Brush, point: Coords, colour: string): void {
  const { context, camera } = brush;
  brush.moveTo(point);
  context.scale(100 / camera.squareCssPx, 100 / camera.squareCssPx);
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

function paintBullets(brush: Brush, scene: Scene): void {
  const isInView = viewTest(brush);
  const { bullets } = scene;
  for (let at = 0; at < bullets.length; at += BULLET_LENGTH) {
    const position = bulletPosition(scene, at);
    if (!isInView(position.x, position.y)) continue;
    const { missile, glow } = WEAPONS[scene.kinds[bullets[at + BULLET.kind]].figure];
    const isUltimate = bullets[at + BULLET.ultimate] === 1;
    const angle = Math.atan2(bullets[at + BULLET.stepY], bullets[at + BULLET.stepX]);
    brush.moveTo(position);
    brush.disc(glow, isUltimate ? 42 : 20, 0.25);
    if (isUltimate) brush.ring(glow, 42, 3, 0.8);
    brush.stamp(missile, { angle, scale: isUltimate ? 1.7 : 1 });
  }
}

function paintDots({ context, camera }: Brush, scene: Scene, ids: readonly number[]): void {
  const { squarePx, origin } = camera;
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
    context.fillStyle = DOT_COLOURS[figure];
    for (const id of byKind[kind]) dot(scene.positionOf(id), 0.85);
  });
  context.fillStyle = '#fffbe0';
  for (let at = 0; at < scene.bullets.length; at += BULLET_LENGTH)
    dot(bulletPosition(scene, at), 0.4);
}

function bulletPosition({ bullets, glide }: Scene, at: number): Coords {
  const toGo = Math.max(0, 1 - glide);
  return {
    x: bullets[at + BULLET.x] - toGo * bullets[at + BULLET.stepX],
    y: bullets[at + BULLET.y] - toGo * bullets[at + BULLET.stepY],
  };
}
