import { rowLength, type CellFrame, type ImagePlace } from '#shared/cells/frame.ts';
import { clamp } from '#shared/cells/shapes.ts';
import { placeImage, type Picture } from './look.ts';

/** Puts a frame's image on a WebGL canvas. It is copied from a texture, and needs no shader. */
export class WebglImage {
  readonly #gl: WebGL2RenderingContext;
  readonly #texture: WebGLTexture;
  readonly #source: WebGLFramebuffer;
  #uploaded: CellFrame | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    const texture = (this.#texture = gl.createTexture());
    gl.bindTexture(gl.TEXTURE_2D, texture);
    this.#source = gl.createFramebuffer();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#source);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  draw(picture: Picture, image: ImagePlace): void {
    const gl = this.#gl;
    this.#upload(picture.frame, image);
    const { left, top, scale } = placeImage(picture, image);
    // Only what is on the canvas is copied: after a long zoom, the whole would be far too large.
    const span = (start: number, canvasPx: number, imagePx: number): number[] => [
      clamp(Math.floor(-start / scale), 0, imagePx),
      clamp(Math.ceil((canvasPx - start) / scale), 0, imagePx),
    ];
    const [fromX, toX] = span(left, gl.canvas.width, image.width);
    const [fromY, toY] = span(top, gl.canvas.height, image.height);
    const across = (column: number): number => Math.round(left + scale * column);
    const up = (row: number): number => gl.canvas.height - Math.round(top + scale * row);
    const [x0, y0, x1, y1] = [across(fromX), up(fromY), across(toX), up(toY)];
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#source);
    gl.blitFramebuffer(fromX, fromY, toX, toY, x0, y0, x1, y1, gl.COLOR_BUFFER_BIT, gl.LINEAR);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  }

  #upload(frame: CellFrame, image: ImagePlace): void {
    if (this.#uploaded === frame) return;
    const gl = this.#gl;
    const { buffer, byteOffset, byteLength } = frame.pixels;
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    const [width, height] = [rowLength(image), image.height];
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    this.#uploaded = frame;
  }
}
