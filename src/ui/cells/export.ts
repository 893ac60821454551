import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { viewFrame } from '#shared/cells/frame.ts';
import { linkChoices } from '#shared/cells/link.ts';
import { isDefaultRule, ruleNumbers } from '#shared/cells/rule.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { centreOf, cutAtWalls, sizeOf, type Box } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import type { Series } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import type { ButtonOptions } from '#ui/kit/controls.ts';
import type { VideoPainter, VideoSubject } from '#ui/video/subject.ts';
import { createCpuRenderer } from './render/cpu-renderer.ts';
import { FlashGuard } from './render/flash-guard.ts';
import { readPalette } from './render/look.ts';
import { pictureOf } from './render/picture.ts';
import type { Camera } from './viewport/camera.ts';
import type { CellShell, Viewport } from './viewport/viewport.ts';

export function exportItems(
  shell: CellShell,
  viewport: Viewport,
  video: ButtonOptions,
): ButtonOptions[] {
  async function shareLink(): Promise<void> {
    shell.share?.(linkChoices(valueOf(await shell.simulation.ask('shareable', null))));
  }

  async function exportScene(): Promise<void> {
    const { file, rule } = valueOf(await shell.simulation.ask('sceneFile', null));
    shell.download(shell.fileName('txt'), file);
    if (!isDefaultRule(rule)) shell.notify(message('export.withoutRule', ruleNumbers(rule)));
  }

  async function exportPicture(): Promise<void> {
    shell.download(shell.fileName('png'), await viewport.toPng());
  }

  async function exportPopulations(): Promise<void> {
    const csv = populationCsv(await shell.simulation.series());
    shell.download(shell.fileName('csv'), new Blob([csv], { type: 'text/csv' }));
  }

  return [
    { label: say('export.link'), icon: 'link', onClick: () => void shareLink() },
    { label: say('export.scene'), icon: 'download', onClick: () => void exportScene() },
    { label: say('export.picture'), icon: 'image', onClick: () => void exportPicture() },
    video,
    { label: say('export.populations'), icon: 'chart', onClick: () => void exportPopulations() },
  ];
}

/** It holds counts alone: no title or name that a spreadsheet could take for a formula. */
function populationCsv({ ticks, columns }: Series): string {
  const rows = Array.from(ticks, (tick, row) => [tick, ...columns.map((column) => column[row])]);
  return [['tick', ...COLOUR_NAMES], ...rows].map((row) => `${row.join(',')}\r\n`).join('');
}

/** The part of the world that the camera shows, with none of the marks that lie over it. */
export function videoSubject(camera: Camera): VideoSubject<CellTypes> {
  const view = camera.view();
  const inside = cutAtWalls(view, camera.world);
  // A view that misses the world altogether is left whole.
  const box = inside.minX < inside.maxX && inside.minY < inside.maxY ? inside : view;
  return {
    shape: sizeOf(box),
    ticksPerSecond: TICKS_PER_SECOND,
    createPainter: (size) => createPainter(box, size),
  };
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
  const { x, y } = centre;
  const inView = { minX: x - across, minY: y - up, maxX: x + across, maxY: y + up };
  const viewpoint = { box: inView, pxPerMetre, inks: palette.cells, floor: palette.floor };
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
