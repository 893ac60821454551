import { createProgramInfo, setUniforms, type ProgramInfo } from 'twgl.js';
import {
  CELL_BYTES,
  COLOUR_BITS,
  COLOUR_MASK,
  FULL_STEP,
  MOVE_MASK,
  RADIUS_WORD,
  SIDE_UNITS,
  TAG_WORD,
  WORD_BYTES,
  type CellFrame,
} from '#shared/cells/frame.ts';
import { HEADINGS, STEP } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import type { Rgb } from '#shared/cells/types.ts';
import fragmentShader from './cell.frag?raw';
import vertexShader from './cell.vert?raw';
import easeFragmentShader from './ease.frag?raw';
import easeVertexShader from './ease.vert?raw';
import {
  DOT_RADIUS_PX,
  FAINTEST_DOT,
  MARK,
  MARK_FROM_PX,
  MARK_FULL_PX,
  backdrop,
  type Easing,
  type Palette,
  type Picture,
  type Renderer,
} from './look.ts';
import { WebglEaser } from './webgl-easer.ts';
import { WebglImage } from './webgl-image.ts';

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

  const draw = (picture: Picture, easing?: Easing): void => pipeline?.draw(picture, easing);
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
  readonly #image: WebglImage;
  readonly #easer: WebglEaser;
  #uploaded: CellFrame | undefined;

  static build(gl: WebGL2RenderingContext, palette: Palette): Pipeline | undefined {
    // twgl's types leave out the null that it returns for a program that does not link.
    const link = (...shaders: string[]): ProgramInfo | null => createProgramInfo(gl, shaders);
    const cells = link(vertexShader, fragmentShader);
    const ease = link(easeVertexShader, easeFragmentShader);
    if (!cells || !ease) return undefined;
    return new Pipeline(gl, cells, new WebglEaser(gl, ease, palette.floor), palette);
  }

  private constructor(
    gl: WebGL2RenderingContext,
    program: ProgramInfo,
    easer: WebglEaser,
    palette: Palette,
  ) {
    this.#gl = gl;
    this.#program = program;
    this.#palette = palette;
    this.#image = new WebglImage(gl);
    this.#easer = easer;
    // Metal and Direct3D take a flat varying from the first vertex, and emulate the last slowly.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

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
      moveMask: MOVE_MASK,
      dotRadiusPx: DOT_RADIUS_PX,
      faintestDot: FAINTEST_DOT,
      markFadePx: [MARK_FROM_PX, MARK_FULL_PX],
      markTip: MARK.tip,
      markHalfWidth: MARK.halfWidth,
      markArmLength: MARK.armLength,
      markOpacity: MARK.opacity,
    });
  }

  draw(picture: Picture, easing: Easing | undefined): void {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    this.#drawBackdrop(picture);
    if (picture.frame.image) this.#image.draw(picture, picture.frame.image);
    else this.#drawCells(picture);
    if (easing) this.#easer.ease(easing);
  }

  #drawCells({ frame, toGo, world, corner, pxPerMetre, brightDotPx }: Picture): void {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    const pxPerUnit = pxPerMetre / frame.unitsPerMetre;
    // The world's origin, from the canvas's bottom left.
    const origin = { x: corner.x, y: height - corner.y - world.height * pxPerMetre };
    const anchorX = Math.round(clamp((width / 2 - origin.x) / pxPerUnit, 0, SIDE_UNITS));
    const anchorY = Math.round(clamp((height / 2 - origin.y) / pxPerUnit, 0, SIDE_UNITS));
    gl.useProgram(this.#program.program);
    setUniforms(this.#program, {
      anchor: [anchorX, anchorY],
      anchorPx: [origin.x + anchorX * pxPerUnit, origin.y + anchorY * pxPerUnit],
      pxPerUnit,
      pxPerMetre,
      brightDotPx,
      toGoPx: (toGo * STEP * pxPerMetre) / FULL_STEP,
      canvasPx: [width, height],
    });
    if (this.#uploaded !== frame) gl.bufferData(gl.ARRAY_BUFFER, frame.words, gl.STREAM_DRAW);
    this.#uploaded = frame;
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, frame.cellCount);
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
}

function toShares([red, green, blue]: Rgb): [number, number, number] {
  return [red / 255, green / 255, blue / 255];
}
