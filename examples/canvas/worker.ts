/** Steps a world on every animation frame, and draws it straight from its columns. */
import { World, generateScene } from 'rgby-cell-life';

const INKS = ['#ff5a5f', '#3ddc84', '#4c9aff', '#ffd23f'];
const WIDTH_PX = 1600;

const world = new World(generateScene('whirlpools', { cells: 10_000 }), { threads: 2 });

onmessage = ({ data: canvas }: MessageEvent<OffscreenCanvas>) => {
  const scale = WIDTH_PX / world.width;
  canvas.width = WIDTH_PX;
  canvas.height = scale * world.height;
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('The canvas cannot be drawn on.');
  // A world's y points up.
  pen.setTransform(scale, 0, 0, -scale, 0, canvas.height);

  const frame = (): void => {
    world.step();
    draw(pen);
    postMessage(`Tick ${world.tick}, threads: ${world.threads}`);
    requestAnimationFrame(frame);
  };
  frame();
};

function draw(pen: OffscreenCanvasRenderingContext2D): void {
  const { x, y, radius, colour } = world.columns();
  pen.clearRect(0, 0, world.width, world.height);
  for (const [code, ink] of INKS.entries()) {
    pen.fillStyle = ink;
    for (let id = 0; id < colour.length; id++) {
      if (colour[id] !== code) continue;
      pen.beginPath();
      pen.arc(x[id], y[id], radius[id], 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
