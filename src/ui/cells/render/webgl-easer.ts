import { setUniforms, type ProgramInfo } from 'twgl.js';
import type { Rgb } from '#shared/cells/types.ts';
import type { Size } from '../camera.ts';
import { OPAQUE } from './bitmap.ts';
import type { Easing } from './look.ts';

/** Eases pictures on the GPU, with a program made from ease.vert and ease.frag. */
export class WebglEaser {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: ProgramInfo;
  readonly #exact: CanvasCopy;
  readonly #before: CanvasCopy;

  constructor(gl: WebGL2RenderingContext, program: ProgramInfo, floor: Rgb) {
    this.#gl = gl;
    this.#program = program;
    this.#exact = new CanvasCopy(gl);
    this.#before = new CanvasCopy(gl);
    gl.useProgram(program.program);
    setUniforms(program, { floorLevels: floor });
  }

  /** Lays what is on the canvas over the last picture that was eased. */
  ease({ share, rounding, moved, exact }: Easing): void {
    const gl = this.#gl;
    const { left, top, width, height } = exact;
    this.#exact.take();
    gl.useProgram(this.#program.program);
    setUniforms(this.#program, {
      exact: this.#exact.texture,
      before: this.#before.texture,
      moved: moved ? [moved.left, moved.top, moved.scale] : [0, 0, 1],
      exactPart: [left, top, left + width, top + height],
      share: this.#before.isEmpty ? 1 : share / OPAQUE,
      rounding: rounding / OPAQUE,
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.#before.take();
  }
}

/** A texture that holds what was on the canvas. */
class CanvasCopy {
  readonly texture: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;
  #size: Size | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  }

  get isEmpty(): boolean {
    return !this.#size;
  }

  take(): void {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (this.#size?.width !== width || this.#size.height !== height) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, width, height, 0, gl.RGB, gl.UNSIGNED_BYTE, null);
      this.#size = { width, height };
    }
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
  }
}
