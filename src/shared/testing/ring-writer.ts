/** A thread that publishes numbered frames as fast as it can, each filled with its own number. */
import { workerData } from 'node:worker_threads';
import { FrameRingWriter } from '#shared/frame-ring.ts';

const { stop, port } = workerData;
const writer = new FrameRingWriter((ring) => port.postMessage(ring));

for (let tick = 1; Atomics.load(stop, 0) === 0; tick++) {
  writer.publish((reserve) => {
    // The frames grow at first, so that the ring is replaced several times.
    const words = 1000 * Math.min(tick, 50) + (tick % 7);
    const body = reserve(4 * words);
    new Int32Array(body.buffer, body.byteOffset, words).fill(tick);
    return { status: { tick }, readouts: { words } };
  });
}
