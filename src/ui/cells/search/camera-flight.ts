import { centreOf, encloses, sizeOf, type Box } from '#shared/cells/shapes.ts';
import { prefersReducedMotion, requestFrame } from '#ui/kit/index.ts';
import type { Camera } from '../camera.ts';

const FLIGHT_MS = 380;

/** Takes the camera smoothly to a box, or at once under reduced motion. */
export class CameraFlight {
  readonly #camera: Camera;
  #goal: Box | undefined;
  #flight: { from: Box; to: Box; startMs: number; cameraVersion: number } | undefined;

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  /** The same goal again does nothing, so the user's own pan or zoom holds until there is another. */
  flyTo(to: Box): void {
    if (this.#goal && encloses(this.#goal, to) && encloses(to, this.#goal)) return;
    this.#goal = to;
    const from = this.#camera.uncoveredView(0);
    this.#flight = { from, to, startMs: performance.now(), cameraVersion: this.#camera.version };
    requestFrame();
  }

  cancel(): void {
    this.#flight = this.#goal = undefined;
  }

  /** Call on every frame. The flight ends if anything else has moved the camera. */
  advance(): void {
    const flight = this.#flight;
    if (flight?.cameraVersion !== this.#camera.version) return;
    const elapsedMs = prefersReducedMotion() ? FLIGHT_MS : performance.now() - flight.startMs;
    const time = Math.min(elapsedMs / FLIGHT_MS, 1);
    const box = between(flight.from, flight.to, time * time * (3 - 2 * time));
    this.#camera.frame(centreOf(box), sizeOf(box));
    flight.cameraVersion = this.#camera.version;
    if (time === 1) this.#flight = undefined;
  }
}

function between(from: Box, to: Box, share: number): Box {
  const side = (name: keyof Box): number => from[name] + share * (to[name] - from[name]);
  return { minX: side('minX'), minY: side('minY'), maxX: side('maxX'), maxY: side('maxY') };
}
