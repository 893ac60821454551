/** About as much as can be copied without delaying a frame. */
export const SLICE_BYTES = 2 ** 22;

/** Hands out the bytes a slice at a time, and lets the page draw in between. */
export async function forEachSlice(
  bytes: Uint8Array,
  use: (slice: Uint8Array, offset: number) => void,
): Promise<void> {
  for (let offset = 0; offset < bytes.length; offset += SLICE_BYTES) {
    use(bytes.subarray(offset, offset + SLICE_BYTES), offset);
    await nextTask();
  }
}

/** Waits for a message, not a timer, because a hidden tab's timers are slow. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
