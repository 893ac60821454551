/**
 * A frame as bytes, whether it lies in a slot of the ring or in a transferred buffer:
 *
 *   u32 length of the body | u32 length of the caption | body | caption, as JSON in UTF-8
 */
import type { Frame } from './protocol.ts';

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
export function writeFrame(draw: DrawFrame, roomFor: (byteLength: number) => Uint8Array): void {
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

export function readFrame(room: Uint8Array): Frame {
  const [bodyLength, textLength] = new Uint32Array(room.buffer, room.byteOffset, 2);
  const bodyEnd = HEADER_BYTES + bodyLength;
  // A TextDecoder refuses shared memory, so the text is copied first.
  const caption = JSON.parse(decoder.decode(room.slice(bodyEnd, bodyEnd + textLength))) as Caption;
  return { ...caption, body: room.subarray(HEADER_BYTES, bodyEnd) };
}

/** A size with space to grow, because discarded shared buffers are collected very late. */
export function roomySize(byteLength: number): number {
  const unit = 65_536;
  return Math.ceil((1.5 * byteLength) / unit) * unit;
}
