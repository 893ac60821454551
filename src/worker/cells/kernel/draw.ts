/** What ../engine/draw.ts calls to set up the passes in picture/, and to read what they drew. */
import { world } from './memory-map';
import { TILE_HEIGHT } from './picture/canvas';
import { fillTaps, setChannel, tilesAcross } from './picture/paint-tile';
import { boxAround } from './tree/box';

export function setListView(minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  world.canvas.view = boxAround(minX, minY, maxX, maxY);
}

export function setListForm(unitsPerMetre: f64, showsMoves: bool, partDepth: i32): void {
  world.canvas.unitsPerMetre = unitsPerMetre;
  world.canvas.showsMoves = showsMoves;
  world.canvas.partDepth = partDepth;
}

/** Returns the number of tiles. */
export function setImagePlace(left: i32, top: i32, rowLength: i32, height: i32, scale: f64): i32 {
  world.canvas.leftX = f64(left) / scale;
  world.canvas.topY = world.height - f64(top) / scale;
  world.canvas.pxPerMetre = scale;
  world.canvas.rowLength = rowLength;
  world.canvas.height = height;
  fillTaps(world.canvas);
  return tilesAcross(world.canvas) * ((height + TILE_HEIGHT - 1) / TILE_HEIGHT);
}

export function setImageLight(gain: f32, faintest: f32): void {
  world.canvas.gain = gain;
  world.canvas.faintest = faintest;
}

export function setImageChannel(which: i32, floor: f32, r: f32, g: f32, b: f32, y: f32): void {
  setChannel(world.canvas, which, floor, f32x4(r, g, b, y));
}

export function partCountsAddress(): usize {
  return changetype<usize>(world.canvas.counts);
}

export function drawnAddress(): usize {
  return world.canvas.output;
}
