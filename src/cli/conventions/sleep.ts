/** Blocks this thread. With no signal handler installed, Ctrl-C still ends the process at once. */
export function sleep(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}
