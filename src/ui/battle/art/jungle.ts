/** The backdrop: a clearing, and the jungle that fills the rest of the window. */
import type { Coords, Size } from '#shared/geometry/points.ts';
import { Random } from '#shared/random.ts';
import { gourd, oval, paint } from './drawing.ts';
import { BROTHER_COLOURS } from './figures.ts';

export type Rectangle = Coords & Size;

/** Plants are drawn as if the window's mean side were this long, so any window is as lush. */
const SCENE_SIDE = 900;
const TURN = 2 * Math.PI;

const CLEARING_LAYERS = [
  { margin: 90, colour: '#123c22' },
  { margin: 52, colour: '#2a5c2c' },
  { margin: 22, colour: '#527f39' },
];

/** From the shade at the back to the sunlit leaves at the clearing's edge. */
const FOLIAGE_LAYERS = [
  { plants: 330, size: 120, gap: 125, greens: ['#0b2e22', '#0e3826', '#0d3330'] },
  { plants: 330, size: 84, gap: 78, greens: ['#14502e', '#17593a', '#124a38'] },
  { plants: 300, size: 66, gap: 46, greens: ['#1f7038', '#2a7d3a', '#1c6e4a'] },
  { plants: 420, size: 38, gap: 24, greens: ['#3b9440', '#52a544', '#2f8f56'] },
];

/** In shares of the scene's width, at its top. */
const SUNBEAMS = [
  { start: 0.08, breadth: 0.07 },
  { start: 0.22, breadth: 0.03 },
  { start: 0.42, breadth: 0.1 },
];

const BROAD_LEAF = new Path2D('M0 0C15-30 70-26 100 0C70 26 15 30 0 0z');
const LEAF_SHADE = new Path2D('M0 0H100C70 26 15 30 0 0z');
const LEAF_VEINS = new Path2D(
  'M0 0H92M18 0l16-15M38 0l16-15M58 0l13-11M18 0l16 15M38 0l16 15M58 0l13 11',
);
const FROND = new Path2D(Array.from({ length: 11 }, (_, pair) => leaflets(pair)).join(''));
const TUFT = new Path2D('M-6 0l-3-9 6 6 2-11 3 11 6-7-3 10z');

function leaflets(pair: number): string {
  const [x, droop, length] = [8 + 8.4 * pair, 0.12 * pair * pair, 24 - 1.8 * pair];
  const leaflet = (tip: number): string =>
    `M${x} ${droop}q0 ${0.7 * tip} 13 ${tip}q1 ${-0.6 * tip}-4 ${-tip}z`;
  return leaflet(length) + leaflet(-length);
}

/** What each stage of the painting is given. Lengths are in the units of `SCENE_SIDE`. */
interface Jungle {
  context: CanvasRenderingContext2D;
  scene: Rectangle;
  clearing: Rectangle;
  random: Random;
}

/** Gives the canvas this size, and fills it around `field`. The same sizes give the same picture. */
export function paintJungle(canvas: HTMLCanvasElement, size: Size, field: Rectangle): void {
  const { width, height } = size;
  const context = Object.assign(canvas, { width, height }).getContext('2d', { alpha: false });
  if (!context) return;
  const scale = Math.sqrt(width * height) / SCENE_SIDE;
  const scene = shrunk({ x: 0, y: 0, width, height }, scale);
  const jungle = { context, scene, clearing: shrunk(field, scale), random: Random.fromSeed(7) };
  context.scale(scale, scale);
  context.fillStyle = '#082219';
  context.fillRect(0, 0, scene.width, scene.height);
  paintClearing(jungle);
  paintFoliage(jungle);
  paintFlowers(jungle);
  paintGourdVine(jungle);
  paintLight(jungle);
}

function paintClearing({ context, clearing, random }: Jungle): void {
  const { x, y, width, height } = clearing;
  for (const { margin, colour } of CLEARING_LAYERS) {
    context.fillStyle = colour;
    context.beginPath();
    const [across, down] = [width + 2 * margin, height + 2 * margin];
    context.roundRect(x - margin, y - margin, across, down, 1.5 * margin);
    context.fill();
  }
  for (let blotch = 0; blotch < 150; blotch++) {
    const at = pointIn(clearing, random, -10);
    const size = random.between(14, 60);
    context.fillStyle = random.pick(['#8db04a22', '#2f6a3020', '#a89a5220']);
    context.fill(new Path2D(oval(at.x, at.y, size, 0.55 * size)));
  }
  for (let tuft = 0; tuft < 170; tuft++) {
    context.fillStyle = random.pick(['#3f7030', '#6f9f45', '#659540']);
    const at = pointIn(clearing, random, 16);
    placed(context, at, random.between(0.5, 0.95), 0, () => context.fill(TUFT));
  }
}

function paintFoliage(jungle: Jungle): void {
  const { scene, clearing, random } = jungle;
  for (const layer of FOLIAGE_LAYERS) {
    for (let plant = 0; plant < layer.plants; plant++) {
      const at = pointIn(scene, random, 40);
      const gap = distanceOutside(clearing, at);
      if (gap < layer.gap || gap > random.between(1.6, 7) * layer.gap) continue;
      paintPlant(jungle, at, layer.size * random.between(0.75, 1.1), random.pick(layer.greens));
    }
  }
}

function paintPlant({ context, random }: Jungle, at: Coords, size: number, green: string): void {
  const isFern = random.chance(0.5);
  const leaves = 5 + random.below(3);
  const start = random.between(0, TURN);
  context.strokeStyle = '#d8ffb030';
  context.lineWidth = 1.6;
  for (let leaf = 0; leaf < leaves; leaf++) {
    const angle = start + (TURN * (leaf + random.between(0, 0.5))) / leaves;
    placed(context, at, (size / 100) * random.between(0.75, 1), angle, () => {
      context.fillStyle = green;
      context.fill(isFern ? FROND : BROAD_LEAF);
      if (isFern) return;
      context.fillStyle = '#00140a38';
      context.fill(LEAF_SHADE);
      context.stroke(LEAF_VEINS);
    });
  }
}

function paintFlowers({ context, scene, clearing, random }: Jungle): void {
  const petal = new Path2D(oval(6, 0, 5.5, 3.8));
  const heart = new Path2D(oval(0, 0, 2.6));
  for (let flower = 0; flower < 130; flower++) {
    const at = pointIn(scene, random, 0);
    const gap = distanceOutside(clearing, at);
    if (gap < 16 || gap > 150) continue;
    const size = random.between(0.55, 1.05);
    context.fillStyle = random.pick(['#f2688c', '#fff1d6', '#f79a4a']);
    for (let nth = 0; nth < 5; nth++) {
      placed(context, at, size, flower + (TURN * nth) / 5, () => context.fill(petal));
    }
    context.fillStyle = '#ffd92e';
    placed(context, at, size, 0, () => context.fill(heart));
  }
}

/** The vine that the brothers were born on, strung above the clearing. */
function paintGourdVine({ context, clearing }: Jungle): void {
  const colours = Object.values(BROTHER_COLOURS);
  const spacing = Math.min(48, clearing.width / 9);
  const left = clearing.x + (clearing.width - spacing * colours.length) / 2;
  colours.forEach((colour, nth) => {
    const at = { x: left + spacing * (nth + 0.5), y: clearing.y - 62 };
    placed(context, at, spacing / 60, 0, () => {
      paint(context, [
        { path: 'M-30-4Q0 10 30-4M0 3v10M14 1c8 8-2 14-3 7', stroke: '#7a9a3a', width: 4 },
        { path: 'M-30-4q-2-16 16-16q0 14-16 16zM-28-3q14 2 12 16q-13-2-12-16z', fill: '#6cc04a' },
        ...gourd(colour, 0, 46 + 6 * (nth % 2), 34),
      ]);
    });
  });
}

function paintLight({ context, scene: { width, height } }: Jungle): void {
  const sun = context.createLinearGradient(0, 0, 0, height);
  sun.addColorStop(0, '#fff6b81c');
  sun.addColorStop(1, '#fff6b800');
  context.fillStyle = sun;
  for (const { start, breadth } of SUNBEAMS) {
    const [top, slant] = [breadth * width, 0.585 * height];
    context.fill(new Path2D(`M${start * width} 0h${top}l${slant} ${height}h${-2 * top}z`));
  }
  const [x, y] = [width / 2, height / 2];
  const reach = Math.hypot(x, y);
  const shade = context.createRadialGradient(x, y, 0.55 * reach, x, y, reach);
  shade.addColorStop(0, '#02100a00');
  shade.addColorStop(1, '#02100a90');
  context.fillStyle = shade;
  context.fillRect(0, 0, width, height);
}

function placed(
  context: CanvasRenderingContext2D,
  at: Coords,
  scale: number,
  angle: number,
  draw: () => void,
): void {
  context.save();
  context.translate(at.x, at.y);
  context.rotate(angle);
  context.scale(scale, scale);
  draw();
  context.restore();
}

function pointIn({ x, y, width, height }: Rectangle, random: Random, margin: number): Coords {
  return {
    x: random.between(x - margin, x + width + margin),
    y: random.between(y - margin, y + height + margin),
  };
}

function distanceOutside({ x, y, width, height }: Rectangle, point: Coords): number {
  const across = Math.max(0, x - point.x, point.x - x - width);
  const down = Math.max(0, y - point.y, point.y - y - height);
  return Math.hypot(across, down);
}

function shrunk({ x, y, width, height }: Rectangle, scale: number): Rectangle {
  return { x: x / scale, y: y / scale, width: width / scale, height: height / scale };
}
