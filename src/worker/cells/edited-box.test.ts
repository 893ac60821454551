import { expect, test } from 'vitest';
import { drawn, openScene } from './testing/open-scene.ts';

const stroke = { from: { x: 10, y: 10 }, to: { x: 20, y: 12 }, reach: 3 };
const cell = { x: 50, y: 30, radius: 1, range: 0, colour: 0 };

test.each([
  [{ type: 'recolour', id: 0, colour: 2 }, [8, 8, 12, 12]],
  [{ type: 'remove', id: 0 }, [8, 8, 12, 12]],
  [{ type: 'move', id: 0, to: { x: 30, y: 5 } }, [8, 3, 32, 12]],
  [{ type: 'resize', id: 0, radius: 4, range: 9 }, [6, 6, 14, 14]],
  [{ type: 'erase', stroke }, [7, 7, 23, 15]],
  [{ type: 'brush', stroke, pitch: 2, radius: 1, range: 0, ink: { colour: 0 } }, [6, 6, 24, 16]],
  [{ type: 'clear', box: { minX: 1, minY: 2, maxX: 11, maxY: 12 } }, [1, 2, 11, 12]],
  [{ type: 'add', cells: [cell, { ...cell, x: 60, y: 20 }] }, [49, 19, 61, 31]],
])('a frame says where an edit shows, until the next tick: %o', (command, box) => {
  const world = openScene('100 60\n1\n10 10 2 0 r\n');
  const [minX, minY, maxX, maxY] = box;
  world.apply(command);
  expect(drawn(world).frame.editedBox).toEqual({ minX, minY, maxX, maxY });
  world.step();
  expect(drawn(world).frame.editedBox).toBeUndefined();
});
