export interface EncoderOptions {
  /** Opaque, and of one size throughout. */
  canvas: HTMLCanvasElement;
  framesPerSecond: number;
  /** About how long the video will be. */
  seconds: number;
}

export interface Encoder {
  /** Of the file so far. */
  byteLength(): number;
  /** Takes what is on the canvas as the next frame. */
  addFrame(): Promise<void> | void;
  /** Takes what is on the canvas as already shown, so that the next frame costs only its changes. */
  skipFrame?(): void;
  finish(): Promise<Blob> | Blob;
  /** Frees what an unfinished file holds. */
  discard?(): Promise<void>;
}
