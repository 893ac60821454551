import { sayMessage } from '#messages/say.ts';
import type { Frame } from '#shared/protocol.ts';
import type { Preview } from '#ui/autosave/entry.ts';
import { element, token } from '#ui/kit/index.ts';
import type { MountedView } from './mounted-view.ts';

/** Twice the size at which Recent work shows it. */
const PICTURE = { width: 192, height: 120 };

/** What Recent work will show of the world on screen. There is nothing before its first frame. */
export function previewOf({ kind, view, slots }: MountedView, frame: Frame | undefined): Preview {
  if (!frame) return {};
  const canvas = view.freshCanvas?.() ?? slots.stage.querySelector('canvas');
  return {
    size: sayMessage(kind.sizeOf(frame.readouts)),
    picture: canvas ? shrink(canvas) : undefined,
  };
}

/** The middle of the canvas, as much as fills the picture. */
function shrink(canvas: HTMLCanvasElement): string | undefined {
  const picture = element('canvas', PICTURE);
  const context = picture.getContext('2d', { willReadFrequently: true });
  if (!context || canvas.width === 0 || canvas.height === 0) return undefined;
  const scale = Math.max(PICTURE.width / canvas.width, PICTURE.height / canvas.height);
  const [width, height] = [scale * canvas.width, scale * canvas.height];
  context.fillStyle = token('stage');
  context.fillRect(0, 0, PICTURE.width, PICTURE.height);
  context.imageSmoothingQuality = 'medium';
  context.drawImage(
    canvas,
    (PICTURE.width - width) / 2,
    (PICTURE.height - height) / 2,
    width,
    height,
  );
  // Small cells on a dark floor average out to nearly black, which this lifts.
  context.globalCompositeOperation = 'screen';
  context.drawImage(picture, 0, 0);
  return picture.toDataURL('image/jpeg', 0.8);
}
