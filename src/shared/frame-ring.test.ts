import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Worker, receiveMessageOnPort } from 'node:worker_threads';
import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { FrameReceiver, FrameRingReader, FrameRingWriter, FrameSender } from './frame-ring.ts';

function ring() {
  let reader = null;
  const sink = new FrameRingWriter((buffer) => (reader = new FrameRingReader(buffer)));
  return { sink, take: () => reader?.take() ?? null };
}

function transfers() {
  const move = (buffer) => structuredClone(buffer, { transfer: [buffer] });
  const sink = new FrameSender((buffer) => receiver.receive(move(buffer)));
  const receiver = new FrameReceiver((spare) => sink.acknowledge(move(spare)));
  return { sink, take: () => receiver.take() };
}

function frame(tick, byteLength = 3, readouts = null) {
  return (reserve) => {
    reserve(byteLength).fill(tick);
    return { status: { tick }, readouts };
  };
}

describe.each([ring, transfers].map((make) => [make.name, make]))('frames by %s', (_, make) => {
  test('the reader gets the newest frame, once', () => {
    const { sink, take } = make();
    expect(take()).toBeNull();
    for (const tick of [1, 2, 3]) sink.publish(frame(tick));
    expect(sink.unread).toBe(true);
    expect(take()).toEqual({ status: { tick: 3 }, readouts: null, body: Uint8Array.of(3, 3, 3) });
    expect(sink.unread).toBe(false);
    expect(take()).toBeNull();
  });

  test('the frame in hand stays whole, however many follow it', () => {
    const { sink, take } = make();
    sink.publish(frame(1));
    const { body } = take();
    for (let tick = 2; tick < 10; tick++) sink.publish(frame(tick));
    expect([...body]).toEqual([1, 1, 1]);
  });

  test('a frame may outgrow its room by its body or by its read-outs', () => {
    const { sink, take } = make();
    sink.publish(frame(1));
    sink.publish(frame(2, 100_000));
    expect(take().body.filter((byte) => byte === 2)).toHaveLength(100_000);

    const text = '葫芦'.repeat(100_000);
    sink.publish(frame(3, 5, text));
    const { body, readouts } = take();
    expect([...body]).toEqual([3, 3, 3, 3, 3]);
    expect(body.byteOffset % 8).toBe(0);
    expect(readouts).toBe(text);
  });
});

/** Node cannot start a thread from TypeScript, so the script is built first. */
async function startWriterThread(workerData, transferList) {
  const ssr = fileURLToPath(new URL('./testing/ring-writer.ts', import.meta.url));
  const built = await build({ configFile: false, logLevel: 'error', build: { ssr, write: false } });
  const script = new URL(`data:text/javascript,${encodeURIComponent(built.output[0].code)}`);
  const thread = new Worker(script, { workerData, transferList });
  await once(thread, 'online');
  return thread;
}

test('a reader racing a writer on another thread never finds a torn frame', async () => {
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const { port1, port2 } = new MessageChannel();
  const thread = await startWriterThread({ stop, port: port2 }, [port2]);

  const seen = { frames: 0, rings: 0, torn: 0, lastTick: 0 };
  let reader = null;
  while (seen.frames < 1000) {
    const announced = receiveMessageOnPort(port1);
    if (announced) {
      reader = new FrameRingReader(announced.message);
      seen.rings++;
    }
    const taken = reader?.take();
    if (!taken) {
      Atomics.wait(stop, 0, 0, 0.05);
      continue;
    }
    const { status, readouts, body } = taken;
    const words = new Int32Array(body.buffer, body.byteOffset, body.length / 4);
    const isWhole = words.length === readouts.words && words.every((word) => word === status.tick);
    if (!isWhole || status.tick <= seen.lastTick) seen.torn++;
    seen.lastTick = status.tick;
    seen.frames++;
  }
  Atomics.store(stop, 0, 1);
  await once(thread, 'exit');

  expect(seen.torn).toBe(0);
  expect(seen.rings).toBeGreaterThan(1);
  expect(seen.lastTick, 'the writer ran ahead of the reader').toBeGreaterThan(seen.frames);
});
