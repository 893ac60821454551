export const [WHITE, BLACK, CLEAR] = [
  [255, 255, 255],
  [0, 0, 0],
  [0, 0, 0, 0],
];

/** `colourAt` is given shares of the width and of the height, from the top left. */
export function paint(width, height, colourAt) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      data.set(colourAt((x + 0.5) / width, (y + 0.5) / height), 4 * (y * width + x));
    }
  }
  return { width, height, data };
}

export function ring(ink, background, thickness = 0.1) {
  const isInk = (x, y) => Math.abs(Math.hypot(x - 0.5, y - 0.5) - 0.3) < thickness / 2;
  return paint(300, 300, (x, y) => (isInk(x, y) ? ink : background));
}
