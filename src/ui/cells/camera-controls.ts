import type { Point } from '#shared/cells/shapes.ts';
import { button, element } from '#ui/kit/index.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import type { Camera } from './camera.ts';

const ZOOM_STEP = 1.6;
const PAN_STEP_PX = 48;
const FINE_PAN_STEP_PX = 4;

/** The way that the picture slides for each key. */
const PANS: Record<string, Point> = {
  ArrowLeft: { x: 1, y: 0 },
  ArrowRight: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** Buttons and keys that steer the camera. */
export function cameraControls(
  camera: Camera,
  onPan: () => void,
): { element: HTMLElement; keys: KeyBinding[] } {
  const zoomIn = (): void => camera.zoomAt(camera.focus(), ZOOM_STEP);
  const zoomOut = (): void => camera.zoomAt(camera.focus(), 1 / ZOOM_STEP);
  const fit = (): void => camera.fit();
  const panKeys = (prefix: string, stepPx: number, description: string): KeyBinding => ({
    keys: Object.keys(PANS).map((key) => prefix + key),
    description,
    run(key) {
      const { x, y } = PANS[key.slice(prefix.length)];
      camera.panBy(x * stepPx, y * stepPx);
      onPan();
    },
  });
  return {
    element: element(
      'div',
      { class: 'segmented cells-zoom' },
      button({ label: 'Zoom in', icon: 'plus', iconOnly: true, onClick: zoomIn }),
      button({ label: 'Zoom out', icon: 'minus', iconOnly: true, onClick: zoomOut }),
      button({ label: 'Fit', icon: 'fit', iconOnly: true, hint: 'Fit (F)', onClick: fit }),
    ),
    keys: [
      panKeys('', PAN_STEP_PX, 'Pan'),
      panKeys('Shift+', FINE_PAN_STEP_PX, 'Pan a little'),
      { keys: ['+', '='], description: 'Zoom in', run: zoomIn },
      { keys: ['-'], description: 'Zoom out', run: zoomOut },
      { keys: ['f'], description: 'Fit the world to the window', run: fit },
    ],
  };
}
