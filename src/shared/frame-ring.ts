/**
 * Passes frames from one writer to one reader through shared memory. Neither ever waits.
 *
 *   control word, on a cache line of its own | slot 0 | slot 1 | slot 2
 *
 * At any moment the writer owns one slot, the reader owns another, and the control word names the
 * third, with FRESH set if it holds a frame that nobody has read. Each side gives up its slot only
 * by exchanging it for the third in one atomic step, so they never hold the same slot, and a frame
 * cannot tear.
 *
 * A ring never changes size. The writer moves to a larger one and tells the reader.
 */
import {
  readFrame,
  roomySize,
  writeFrame,
  type DrawFrame,
  type FrameSink,
} from './frame-layout.ts';
import type { Frame } from './protocol.ts';

const CONTROL_BYTES = 64;
const SLOT_MASK = 0b011;
const FRESH = 0b100;

// A new buffer is all zeros, so its control word names slot 0.
const WRITER_FIRST_SLOT = 1;
const READER_FIRST_SLOT = 2;

/** One thread's hold on a ring. */
class RingEnd {
  readonly buffer: SharedArrayBuffer;
  readonly slotBytes: number;
  readonly #control: Int32Array;
  #owned: number;

  constructor(buffer: SharedArrayBuffer, firstSlot: number) {
    this.buffer = buffer;
    this.slotBytes = (buffer.byteLength - CONTROL_BYTES) / 3;
    this.#control = new Int32Array(buffer, 0, 1);
    this.#owned = firstSlot;
  }

  get slot(): Uint8Array {
    const offset = CONTROL_BYTES + this.#owned * this.slotBytes;
    return new Uint8Array(this.buffer, offset, this.slotBytes);
  }

  get hasFresh(): boolean {
    return (Atomics.load(this.#control, 0) & FRESH) !== 0;
  }

  exchange(flags: number): void {
    this.#owned = Atomics.exchange(this.#control, 0, this.#owned | flags) & SLOT_MASK;
  }
}

/** For the simulation's thread only. */
export class FrameRingWriter implements FrameSink {
  readonly #announce: (ring: SharedArrayBuffer) => void;
  #end = new RingEnd(new SharedArrayBuffer(CONTROL_BYTES), WRITER_FIRST_SLOT);

  /** `announce` is given each new ring, once it holds a frame. */
  constructor(announce: (ring: SharedArrayBuffer) => void) {
    this.#announce = announce;
  }

  get unread(): boolean {
    return this.#end.hasFresh;
  }

  publish(draw: DrawFrame): void {
    let end = this.#end;
    writeFrame(draw, (byteLength) => {
      if (byteLength > end.slotBytes) {
        const buffer = new SharedArrayBuffer(CONTROL_BYTES + 3 * roomySize(byteLength));
        end = new RingEnd(buffer, WRITER_FIRST_SLOT);
      }
      return end.slot;
    });
    end.exchange(FRESH);
    if (end !== this.#end) this.#announce(end.buffer);
    this.#end = end;
  }
}

/** For the page's thread only. */
export class FrameRingReader {
  readonly #end: RingEnd;

  constructor(ring: SharedArrayBuffer) {
    this.#end = new RingEnd(ring, READER_FIRST_SLOT);
  }

  /** The newest frame, or null if it has been taken already. Taking one gives up the last. */
  take(): Frame | null {
    if (!this.#end.hasFresh) return null;
    this.#end.exchange(0);
    return readFrame(this.#end.slot);
  }
}
