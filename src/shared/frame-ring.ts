/**
 * How frames get from the worker to the page: through a ring in shared memory, or where there is
 * none, in transferred buffers. Either way, a frame is these bytes:
 *
 *   u32 length of the body | u32 length of the caption | body | caption, as JSON in UTF-8
 */
import type { Frame } from './protocol.ts';

/** The JSON part of a frame. */
type Caption = Omit<Frame, 'body'>;

/** Writes a frame's body into the bytes that `reserve` hands out, and returns the rest. */
export type DrawFrame = (reserve: (byteLength: number) => Uint8Array) => Caption;

/** Where the simulation puts its frames. */
export interface FrameSink {
  /** Whether the page has yet to take the last frame. */
  readonly unread: boolean;
  publish(draw: DrawFrame): void;
}

const HEADER_BYTES = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** `roomFor` returns 8-aligned bytes of at least that length: the same ones, while they suffice. */
function writeFrame(draw: DrawFrame, roomFor: (byteLength: number) => Uint8Array): void {
  let body: Uint8Array = new Uint8Array(0);
  const caption = draw((byteLength) => {
    body = roomFor(HEADER_BYTES + byteLength).subarray(HEADER_BYTES, HEADER_BYTES + byteLength);
    return body;
  });
  const text = encoder.encode(JSON.stringify(caption));
  const room = roomFor(HEADER_BYTES + body.length + text.length);
  if (room.buffer !== body.buffer) room.set(body, HEADER_BYTES);
  room.set(text, HEADER_BYTES + body.length);
  new Uint32Array(room.buffer, room.byteOffset, 2).set([body.length, text.length]);
}

function readFrame(room: Uint8Array): Frame {
  const [bodyLength, textLength] = new Uint32Array(room.buffer, room.byteOffset, 2);
  const bodyEnd = HEADER_BYTES + bodyLength;
  // A TextDecoder refuses shared memory, so the text is copied first.
  const caption = JSON.parse(decoder.decode(room.slice(bodyEnd, bodyEnd + textLength))) as Caption;
  return { ...caption, body: room.subarray(HEADER_BYTES, bodyEnd) };
}

/** A size with space to grow, because discarded shared buffers are collected very late. */
function roomySize(byteLength: number): number {
  const unit = 65_536;
  return Math.ceil((1.5 * byteLength) / unit) * unit;
}

/*
 * The ring passes frames from one writer to one reader through shared memory. Neither ever waits.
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

const CONTROL_BYTES = 64;
const SLOT_MASK = 0b011;
const FRESH = 0b100;

// A new buffer is all zeros, so its control word names slot 0.
const WRITER_FIRST_SLOT = 1;
const READER_FIRST_SLOT = 2;

/** One thread's end of a ring, and the slot that it owns. */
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

/**
 * Without shared memory, each frame is transferred. The reader answers with the buffer of the frame
 * before, so a running world allocates nothing.
 */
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
