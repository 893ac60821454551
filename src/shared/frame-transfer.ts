/**
 * Passes frames in transferred buffers, where there is no shared memory. The reader answers each
 * frame that it takes with the buffer of the one before, so a running world allocates nothing.
 */
import {
  readFrame,
  roomySize,
  writeFrame,
  type DrawFrame,
  type FrameSink,
} from './frame-layout.ts';
import type { Frame } from './protocol.ts';

export class FrameSender implements FrameSink {
  unread = false;
  readonly #send: (buffer: ArrayBuffer) => void;
  #spare = new ArrayBuffer(0);

  constructor(send: (buffer: ArrayBuffer) => void) {
    this.#send = send;
  }

  publish(draw: DrawFrame): void {
    writeFrame(draw, (byteLength) => {
      if (byteLength > this.#spare.byteLength) this.#spare = new ArrayBuffer(roomySize(byteLength));
      return new Uint8Array(this.#spare);
    });
    this.unread = true;
    this.#send(this.#spare);
    this.#spare = new ArrayBuffer(0);
  }

  acknowledge(spare: ArrayBuffer): void {
    this.unread = false;
    this.#spare = spare;
  }
}

export class FrameReceiver {
  readonly #acknowledge: (spare: ArrayBuffer) => void;
  #newest: ArrayBuffer | null = null;
  #taken = new ArrayBuffer(0);

  constructor(acknowledge: (spare: ArrayBuffer) => void) {
    this.#acknowledge = acknowledge;
  }

  receive(buffer: ArrayBuffer): void {
    this.#newest = buffer;
  }

  /** The newest frame, or null if it has been taken already. Taking one gives up the last. */
  take(): Frame | null {
    if (!this.#newest) return null;
    this.#acknowledge(this.#taken);
    this.#taken = this.#newest;
    this.#newest = null;
    return readFrame(new Uint8Array(this.#taken));
  }
}
