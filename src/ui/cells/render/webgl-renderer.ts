import { createProgramInfo, setUniforms, type ProgramInfo } from 'twgl.js';
import {
  CELL_BYTES,
  CELL_WORDS,
  COLOUR_BITS,
  COLOUR_MASK,
  RADIUS_WORD,
  SIDE_UNITS,
  TAG_WORD,
  WORD_BYTES,
} from '#shared/cells/frame.ts';
import { HEADINGS } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import fragmentShader from './cell.frag?raw';
import vertexShader from './cell.vert?raw';
import {
  DITHER,
  DOT_RADIUS_PX,
  FAINTEST_DOT,
  MARK,
  MARK_FROM_PX,
  MARK_FULL_PX,
  backdrop,
  type Palette,
  type Picture,
  type Renderer,
  type Rgb,
} from './look.ts';

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

export interface WebglOptions {
  /** Software WebGL is far slower than the CPU renderer, so it is used only when asked for. */
  allowSoftware: boolean;
  onLost(): void;
  onRestored(): void;
}

/** Returns undefined when the browser has no WebGL 2 that will do. */
export function createWebglRenderer(palette: Palette, options: WebglOptions): Renderer | undefined {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!gl) return undefined;
  const listening = new AbortController();
  const dispose = (): void => {
    listening.abort();
    gl.getExtension('WEBGL_lose_context')?.loseContext();
  };
  let pipeline = options.allowSoftware || !isSoftware(gl) ? Pipeline.build(gl, palette) : undefined;
  if (!pipeline) {
    dispose();
    return undefined;
  }

  const onLost = (event: Event): void => {
    // Without this the browser never gives the context back.
    event.preventDefault();
    pipeline = undefined;
    options.onLost();
  };
  const onRestored = (): void => {
    pipeline = Pipeline.build(gl, palette);
    if (pipeline) options.onRestored();
  };
  canvas.addEventListener('webglcontextlost', onLost, { signal: listening.signal });
  canvas.addEventListener('webglcontextrestored', onRestored, { signal: listening.signal });

  const draw = (picture: Picture): void => pipeline?.draw(picture);
  return { name: 'webgl', canvas, maxPixels: 16_000_000, draw, dispose };
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const debug = gl.getExtension('WEBGL_debug_renderer_info');
  const name: unknown = gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return typeof name === 'string' && SOFTWARE_RENDERERS.test(name);
}

/** Everything that dies with the context. */
class Pipeline {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: ProgramInfo;
  readonly #palette: Palette;
  #uploaded: { frame: Picture['frame']; runs: string } | undefined;

  static build(gl: WebGL2RenderingContext, palette: Palette): Pipeline | undefined {
    // twgl's types leave out the null that it returns for a program that does not link.
    const program = createProgramInfo(gl, [vertexShader, fragmentShader]) as ProgramInfo | null;
    return program ? new Pipeline(gl, program, palette) : undefined;
  }

  private constructor(gl: WebGL2RenderingContext, program: ProgramInfo, palette: Palette) {
    this.#gl = gl;
    this.#program = program;
    this.#palette = palette;

    const perCell = (name: string): number => {
      const location = gl.getAttribLocation(program.program, name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, 1);
      return location;
    };
    gl.useProgram(program.program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribIPointer(perCell('position'), 2, gl.INT, CELL_BYTES, 0);
    gl.vertexAttribPointer(
      perCell('radius'),
      1,
      gl.FLOAT,
      false,
      CELL_BYTES,
      WORD_BYTES * RADIUS_WORD,
    );
    gl.vertexAttribIPointer(perCell('tag'), 1, gl.INT, CELL_BYTES, WORD_BYTES * TAG_WORD);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    setUniforms(program, {
      inks: palette.cells.flatMap(toShares),
      floorInk: toShares(palette.floor),
      headings: HEADINGS.flatMap(({ x, y }) => [x, y]),
      colourBits: COLOUR_BITS,
      colourMask: COLOUR_MASK,
      dotRadiusPx: DOT_RADIUS_PX,
      faintestDot: FAINTEST_DOT,
      markFadePx: [MARK_FROM_PX, MARK_FULL_PX],
      markTip: MARK.tip,
      markHalfWidth: MARK.halfWidth,
      markArmLength: MARK.armLength,
      markOpacity: MARK.opacity,
    });
  }

  draw(picture: Picture): void {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    gl.viewport(0, 0, width, height);
    this.#drawBackdrop(picture);

    const { frame, centre, pxPerMetre, brightDotPx, isDense } = picture;
    const pxPerUnit = pxPerMetre / frame.unitsPerMetre;
    const anchorX = Math.round(clamp(centre.x * frame.unitsPerMetre, 0, SIDE_UNITS));
    const anchorY = Math.round(clamp(centre.y * frame.unitsPerMetre, 0, SIDE_UNITS));
    setUniforms(this.#program, {
      anchor: [anchorX, anchorY],
      anchorPx: [
        width / 2 + anchorX * pxPerUnit - centre.x * pxPerMetre,
        height / 2 + anchorY * pxPerUnit - centre.y * pxPerMetre,
      ],
      pxPerUnit,
      pxPerMetre,
      brightDotPx,
      dither: isDense ? [DITHER.x, DITHER.y] : [0, 0],
      canvasPx: [width, height],
    });
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.#upload(picture));
  }

  #drawBackdrop(picture: Picture): void {
    const gl = this.#gl;
    gl.enable(gl.SCISSOR_TEST);
    for (const { left, top, width, height, colour } of backdrop(
      picture,
      gl.canvas,
      this.#palette,
    )) {
      gl.scissor(left, gl.canvas.height - top - height, width, height);
      gl.clearColor(...toShares(colour), 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
    gl.disable(gl.SCISSOR_TEST);
  }

  /**
   * Sends the cells in view to the GPU, unless it already holds exactly those, and returns their
   * number.
   */
  #upload({ frame, runs }: Picture): number {
    const gl = this.#gl;
    const count = runs.reduce((sum, { start, end }) => sum + end - start, 0);
    const wanted = { frame, runs: JSON.stringify(runs) };
    if (this.#uploaded?.frame === frame && this.#uploaded.runs === wanted.runs) return count;

    gl.bufferData(gl.ARRAY_BUFFER, count * CELL_BYTES, gl.STREAM_DRAW);
    let offset = 0;
    for (const { start, end } of runs) {
      const words = frame.words.subarray(start * CELL_WORDS, end * CELL_WORDS);
      gl.bufferSubData(gl.ARRAY_BUFFER, offset, words);
      offset += words.byteLength;
    }
    this.#uploaded = wanted;
    return count;
  }
}

function toShares([red, green, blue]: Rgb): [number, number, number] {
  return [red / 255, green / 255, blue / 255];
}
