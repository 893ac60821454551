/**
 * A program's standard streams, as a shell would give them. Node would give it sockets, which have
 * no size, and which Linux cannot open again as `/dev/stdin` or `/dev/stdout`.
 */
import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { IS_LINUX } from './process-family.ts';

export interface StandardStreams {
  stdio: [input: number, output: number | 'pipe', error: number | 'pipe'];
  /** Our ends of the output and the error, unless Node makes the pipes. */
  readers?: Socket[];
  /** Call it once the program has its own copies. A pipe ends only when all of those are closed. */
  release: () => void;
}

export function openStreams(input: Uint8Array, folder: string): StandardStreams {
  const [file, ...pipes] = ['input', 'output', 'error'].map((name) => join(folder, name));
  writeFileSync(file, input);
  const stdin = openSync(file, 'r');
  if (!IS_LINUX) return { stdio: [stdin, 'pipe', 'pipe'], release: () => closeSync(stdin) };

  execFileSync('mkfifo', pipes, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  const readEnds = pipes.map((pipe) => openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK));
  const [stdout, stderr] = pipes.map((pipe) => openSync(pipe, 'w'));
  return {
    stdio: [stdin, stdout, stderr],
    readers: readEnds.map((fd) => new Socket({ fd, writable: false })),
    release: () => [stdin, stdout, stderr].forEach((descriptor) => closeSync(descriptor)),
  };
}
