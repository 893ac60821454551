import { viewFrame } from '#shared/cells/frame.ts';
import { TICKS_PER_SECOND } from '#shared/cells/scene.ts';
import { boxAround, centreOf, cutAtWalls, sizeOf, type Box } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { VideoPainter, VideoSubject } from '#ui/video/subject.ts';
import type { Camera, Size } from './camera.ts';
import { createCpuRenderer } from './render/cpu-renderer.ts';
import { FlashGuard } from './render/flash-guard.ts';
import { readPalette } from './render/palette.ts';
import { pictureOf } from './render/picture.ts';

/** The part of the world that the camera shows, with none of the marks that lie over it. */
export function videoSubject(camera: Camera): VideoSubject<CellTypes> {
  const box = worldInView(camera);
  return {
    shape: sizeOf(box),
    ticksPerSecond: TICKS_PER_SECOND,
    createPainter: (size) => createPainter(box, size),
  };
}

/** A view that misses the world altogether is left whole. */
function worldInView(camera: Camera): Box {
  const view = camera.view();
  const inside = cutAtWalls(view, camera.world);
  return inside.minX < inside.maxX && inside.minY < inside.maxY ? inside : view;
}

/** It draws on the CPU, which has no context to lose half way through a video. */
function createPainter(box: Box, size: Size): VideoPainter<CellTypes> {
  const palette = readPalette();
  const renderer = createCpuRenderer(palette);
  const guard = new FlashGuard(palette);
  const canvas = Object.assign(renderer.canvas, size);
  const { width, height } = sizeOf(box);
  const pxPerMetre = Math.min(size.width / width, size.height / height);
  const centre = centreOf(box);
  const [across, up] = [size.width / 2 / pxPerMetre, size.height / 2 / pxPerMetre];
  const viewpoint = {
    box: boxAround(
      { x: centre.x - across, y: centre.y - up },
      { x: centre.x + across, y: centre.y + up },
    ),
    pxPerMetre,
    inks: palette.cells,
    floor: palette.floor,
  };
  return {
    canvas,
    lens: { index: 'kd', indexBoxes: null, inspectedId: null, viewpoint },
    paint({ readouts, body }, { glide }, timeMs) {
      const shown = { cells: viewFrame(readouts.layout, body), readouts, toGo: 1 - glide };
      const picture = pictureOf(shown, { canvas, centre, pxPerMetre });
      renderer.draw(picture, guard.easingFor(picture, { timeMs, canvas, pixelRatio: 1 }));
    },
  };
}
