/** The part of gifenc that is used, since it ships no types. Pixels are RGBA and fill their buffer. */
declare module 'gifenc' {
  export type Palette = number[][];

  export function quantize(pixels: Uint8Array, maxColours: number): Palette;
  export function applyPalette(pixels: Uint8Array, palette: Palette): Uint8Array;

  export function GIFEncoder(): {
    writeFrame(
      indexes: Uint8Array,
      width: number,
      height: number,
      options: {
        palette: Palette;
        /** In milliseconds. */
        delay: number;
        transparent: boolean;
        transparentIndex: number;
        dispose: number;
      },
    ): void;
    finish(): void;
    bytesView(): Uint8Array<ArrayBuffer>;
  };
}
