/** Times whole processes on scene files, as a user would run them. */
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import { sceneChunks } from '#shared/cells/files/write-scene.ts';
import type { Arena } from '#shared/cells/scene.ts';

export const RGBY = 'dist/node/rgby.js';

/** Makes a process report its peak memory, in kilobytes, on descriptor 3. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));
`)}`;

export interface Run {
  seconds: number;
  status: number | null;
  output: string;
  /** Standard error. */
  notes: string;
  peakMegabytes: number;
}

export function runNode(args: string[], { measurePeak = false } = {}): Run {
  return runProgram(process.execPath, measurePeak ? ['--import', REPORT_PEAK, ...args] : args);
}

export function runProgram(program: string, args: string[], statuses = [0, 2]): Run {
  const startMs = performance.now();
  const { status, output } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - startMs) / 1000;
  const notes = output[2] ?? '';
  if (status === null || !statuses.includes(status))
    throw new Error(`${args.join(' ')} failed: ${notes}`);
  const peakMegabytes = Number(output[3]) / 1024;
  return { seconds, status, output: output[1] ?? '', notes, peakMegabytes };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Lends `use` a file of the arena, with a query for every tenth cell after `ticks`. */
export function withSceneFile<Result>(
  arena: Arena,
  ticks: number,
  use: (path: string) => Result,
): Result {
  const id = Uint32Array.from({ length: Math.ceil(arena.cells.x.length / 10) }, (_, i) => 10 * i);
  const seconds = new Float64Array(id.length).fill(ticks / TICKS_PER_SECOND);
  return withFile(sceneChunks({ ...arena, queries: { id, seconds } }), use);
}

export function withFile<Result>(chunks: Iterable<string>, use: (path: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'rgby-bench-'));
  try {
    const path = join(folder, 'scene.txt');
    const file = openSync(path, 'w');
    for (const chunk of chunks) writeSync(file, chunk);
    closeSync(file);
    return use(path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
