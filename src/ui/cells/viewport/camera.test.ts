import { expect, test } from 'vitest';
import { Camera } from './camera.ts';

/** A panel covers its left 100 pixels. */
const screenOf = (width) => [
  { width, height: 600 },
  { minX: 100, minY: 0, maxX: width, maxY: 600 },
];

function fittedCamera() {
  const camera = new Camera();
  camera.resize(...screenOf(900));
  camera.fit({ width: 80, height: 40 });
  return camera;
}

test('a fitted world fills the uncovered screen with y up, and stays fitted as it is resized', () => {
  const camera = fittedCamera();
  expect(camera.toScreen({ x: 0, y: 0 })).toEqual({ x: 100, y: 500 });
  expect(camera.toScreen({ x: 80, y: 40 })).toEqual({ x: 900, y: 100 });
  camera.resize(...screenOf(500));
  expect(camera.toScreen({ x: 80, y: 40 })).toEqual({ x: 500, y: 200 });
});

test('zooming keeps the point under the pointer, even at the limit', () => {
  const camera = fittedCamera();
  for (const factor of [3, 1e12]) {
    camera.zoomAt({ x: 300, y: 400 }, factor);
    expect(camera.toWorld({ x: 300, y: 400 }).x).toBeCloseTo(20, 9);
    expect(camera.toWorld({ x: 300, y: 400 }).y).toBeCloseTo(10, 9);
  }
});

test('finding a large cell does not shrink the world', () => {
  const camera = fittedCamera();
  camera.centreOn({ x: 10, y: 10 }, 500);
  expect(camera.pxPerMetre).toBe(10);
});

test('the world cannot be panned off the middle of the uncovered screen', () => {
  const camera = fittedCamera();
  camera.panBy(1e6, -1e6);
  expect(camera.toScreen({ x: 0, y: 0 })).toEqual({ x: 500, y: 300 });
  camera.panBy(-1e6, 1e6);
  expect(camera.toScreen({ x: 80, y: 40 })).toEqual({ x: 500, y: 300 });
});

test('a followed cell keeps its place on the screen', () => {
  const camera = fittedCamera();
  camera.centreOn({ x: 20, y: 10 }, 6);
  camera.follow({ x: 20, y: 10 }, { x: 45, y: 10 });
  expect(camera.toScreen({ x: 45, y: 10 })).toEqual({ x: 500, y: 300 });
});
