import { createProgramInfo, setUniforms, type ProgramInfo } from 'twgl.js';
import { STEP } from '#shared/cells/constants.ts';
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
} from '#shared/cells/frame-constants.ts';
import { rowLength, type CellFrame, type ImagePlace } from '#shared/cells/frame.ts';
import { HEADINGS } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import type { Rgb } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import { OPAQUE } from './bitmap.ts';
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
  type Palette,
} from './look.ts';
import { backdrop, placeImage, type Easing, type Picture, type Renderer } from './picture.ts';

type Gl = WebGL2RenderingContext;

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/**
 * Undefined if the browser has no WebGL 2 that will do. Software WebGL is far slower than the CPU
 * renderer, so it must be asked for. `onChange` gets nothing when the context is lost, and this
 * renderer when it is back.
 */
export function createWebglRenderer(
  palette: Palette,
  allowSoftware: boolean,
  onChange: (renderer?: Renderer) => void,
): Renderer | undefined {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!gl) return undefined;
  const listening = new AbortController();
  const dispose = (): void => {
    listening.abort();
    gl.getExtension('WEBGL_lose_context')?.loseContext();
  };
  let pipeline = allowSoftware || !isSoftware(gl) ? buildPipeline(gl, palette) : undefined;
  if (!pipeline) {
    dispose();
    return undefined;
  }

  const onLost = (event: Event): void => {
    // Without this the browser never gives the context back.
    event.preventDefault();
    pipeline = undefined;
    onChange();
  };
  const onRestored = (): void => {
    pipeline = buildPipeline(gl, palette);
    if (pipeline) onChange(renderer);
  };
  canvas.addEventListener('webglcontextlost', onLost, { signal: listening.signal });
  canvas.addEventListener('webglcontextrestored', onRestored, { signal: listening.signal });

  const draw = (picture: Picture, easing?: Easing): void => pipeline?.(picture, easing);
  const renderer: Renderer = { name: 'webgl', canvas, maxPixels: 16_000_000, draw, dispose };
  return renderer;
}

function isSoftware(gl: Gl): boolean {
  const debug = gl.getExtension('WEBGL_debug_renderer_info');
  const name: unknown = gl.getParameter(debug?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return typeof name === 'string' && SOFTWARE_RENDERERS.test(name);
}

/** Makes all that is lost with the context. Undefined if a shader does not link. */
function buildPipeline(gl: Gl, palette: Palette): Renderer['draw'] | undefined {
  // twgl's types leave out the null that it returns for a program that does not link.
  const link = (...shaders: string[]): ProgramInfo | null => createProgramInfo(gl, shaders);
  const cellProgram = link(vertexShader, fragmentShader);
  const easeProgram = link(easeVertexShader, easeFragmentShader);
  if (!cellProgram || !easeProgram) return undefined;
  const drawCells = cellPass(gl, cellProgram, palette);
  const drawImage = imagePass(gl);
  const ease = easePass(gl, easeProgram, palette.floor);

  return (picture, easing) => {
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    fillBackdrop(gl, picture, palette);
    if (picture.frame.image) drawImage(picture, picture.frame.image);
    else drawCells(picture);
    if (easing) ease(easing);
  };
}

function fillBackdrop(gl: Gl, picture: Picture, palette: Palette): void {
  gl.enable(gl.SCISSOR_TEST);
  for (const { left, top, width, height, colour } of backdrop(picture, gl.canvas, palette)) {
    gl.scissor(left, gl.canvas.height - top - height, width, height);
    gl.clearColor(...toShares(colour), 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }
  gl.disable(gl.SCISSOR_TEST);
}

/** Draws a frame's cells as instances of one square, with cell.vert and cell.frag. */
function cellPass(gl: Gl, program: ProgramInfo, palette: Palette): (picture: Picture) => void {
  prepareCellProgram(gl, program, palette);
  let uploaded: CellFrame | undefined;
  return ({ frame, toGo, world, corner, pxPerMetre, brightDotPx }) => {
    const { width, height } = gl.canvas;
    const pxPerUnit = pxPerMetre / frame.unitsPerMetre;
    // The world's origin, from the canvas's bottom left.
    const origin = { x: corner.x, y: height - corner.y - world.height * pxPerMetre };
    const anchorX = Math.round(clamp((width / 2 - origin.x) / pxPerUnit, 0, SIDE_UNITS));
    const anchorY = Math.round(clamp((height / 2 - origin.y) / pxPerUnit, 0, SIDE_UNITS));
    gl.useProgram(program.program);
    setUniforms(program, {
      anchor: [anchorX, anchorY],
      anchorPx: [origin.x + anchorX * pxPerUnit, origin.y + anchorY * pxPerUnit],
      pxPerUnit,
      pxPerMetre,
      brightDotPx,
      toGoPx: (toGo * STEP * pxPerMetre) / FULL_STEP,
      canvasPx: [width, height],
    });
    if (uploaded !== frame) gl.bufferData(gl.ARRAY_BUFFER, frame.words, gl.STREAM_DRAW);
    uploaded = frame;
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, frame.cellCount);
  };
}

function prepareCellProgram(gl: Gl, program: ProgramInfo, palette: Palette): void {
  // Metal and Direct3D take a flat varying from the first vertex, and emulate the last slowly.
  const provoking = gl.getExtension('WEBGL_provoking_vertex');
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

  const perCell = (name: string): number => {
    const location = gl.getAttribLocation(program.program, name);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribDivisor(location, 1);
    return location;
  };
  const [radiusAt, tagAt] = [WORD_BYTES * RADIUS_WORD, WORD_BYTES * TAG_WORD];
  gl.useProgram(program.program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.vertexAttribIPointer(perCell('position'), 2, gl.INT, CELL_BYTES, 0);
  gl.vertexAttribPointer(perCell('radius'), 1, gl.FLOAT, false, CELL_BYTES, radiusAt);
  gl.vertexAttribIPointer(perCell('tag'), 1, gl.INT, CELL_BYTES, tagAt);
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

/** Copies a frame's image to the canvas from a texture, which needs no shader. */
function imagePass(gl: Gl): (picture: Picture, image: ImagePlace) => void {
  const texture = gl.createTexture();
  const source = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  let uploaded: CellFrame | undefined;

  return (picture, image) => {
    if (uploaded !== picture.frame) {
      uploaded = picture.frame;
      const { buffer, byteOffset, byteLength } = uploaded.pixels;
      const bytes = new Uint8Array(buffer, byteOffset, byteLength);
      const [width, height] = [rowLength(image), image.height];
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    }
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
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.blitFramebuffer(fromX, fromY, toX, toY, x0, y0, x1, y1, gl.COLOR_BUFFER_BIT, gl.LINEAR);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  };
}

/** Blends what is on the canvas over the last eased picture, with ease.vert and ease.frag. */
function easePass(gl: Gl, program: ProgramInfo, floor: Rgb): (easing: Easing) => void {
  const [exact, before] = [canvasCopy(gl), canvasCopy(gl)];
  let hasEased = false;
  gl.useProgram(program.program);
  setUniforms(program, { floorLevels: floor });

  return ({ share, rounding, moved, exact: { left, top, width, height } }) => {
    exact.take();
    gl.useProgram(program.program);
    setUniforms(program, {
      exact: exact.texture,
      before: before.texture,
      moved: moved ? [moved.left, moved.top, moved.scale] : [0, 0, 1],
      exactPart: [left, top, left + width, top + height],
      share: hasEased ? share / OPAQUE : 1,
      rounding: rounding / OPAQUE,
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    before.take();
    hasEased = true;
  };
}

/** A texture that holds what was on the canvas at the last `take`. */
function canvasCopy(gl: Gl): { texture: WebGLTexture; take(): void } {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  let size: Size | undefined;

  function take(): void {
    const { width, height } = gl.canvas;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (size?.width !== width || size.height !== height) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, width, height, 0, gl.RGB, gl.UNSIGNED_BYTE, null);
      size = { width, height };
    }
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
  }
  return { texture, take };
}

function toShares([red, green, blue]: Rgb): [number, number, number] {
  return [red / 255, green / 255, blue / 255];
}
