import { drawnCell, viewFrame } from '#shared/cells/frame.ts';
import { plainHost } from '#worker/runtime/testing/rig.ts';
import { cells } from '../world.ts';

export const bytesOf = (text) => new TextEncoder().encode(text);

export function openScene(text, host = plainHost()) {
  return cells.create({ from: 'file', name: 'scene.txt', bytes: bytesOf(text) }, host);
}

export function generated(recipe, host = plainHost()) {
  return cells.create({ from: 'recipe', recipe }, host);
}

export const lens = (changes) => ({ index: 'kd', indexBoxes: null, inspectedId: null, ...changes });

/** A frame as the page would read it, with its cells also listed by id. */
export function drawn(world) {
  let body;
  const readouts = world.draw((byteLength) => (body = new Uint8Array(byteLength)));
  const frame = viewFrame(readouts.layout, body);
  const list = Array.from({ length: frame.cellCount }, (_, place) => drawnCell(frame, place));
  return { readouts, frame, cells: list.sort((a, b) => a.id - b.id) };
}
