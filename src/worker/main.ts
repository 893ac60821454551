/** The script of the simulation worker: the runtime, joined to a browser. */
import { expose, transfer } from 'comlink';
import { FrameRingWriter, FrameSender } from '#shared/frame-ring.ts';
import type { FrameCalls, WorkerEvent, WorldId } from '#shared/protocol.ts';
import { createBrowserClock } from './browser-clock.ts';
import { Runtime } from './runtime/runtime.ts';
import { createBrowserPool } from './threads/browser/browser-pool.ts';
import { Pool } from './threads/pool.ts';
import { WORLDS } from './worlds.ts';

function emit(event: WorkerEvent, transferred: Transferable[] = []): void {
  postMessage(event, transferred);
}

// Isolation allows shared memory, but some browsers, such as WebKitGTK, still have none.
const sharesMemory = crossOriginIsolated && typeof SharedArrayBuffer !== 'undefined';
const sender = new FrameSender((buffer) => emit({ event: 'frame', buffer }, [buffer]));

class BrowserRuntime extends Runtime implements FrameCalls {
  override async save(worldId: WorldId): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = await super.save(worldId);
    return transfer(bytes, [bytes.buffer]);
  }

  acknowledgeFrame(spare: ArrayBuffer): void {
    sender.acknowledge(spare);
  }
}

const runtime: BrowserRuntime = new BrowserRuntime(WORLDS, {
  clock: createBrowserClock(),
  pool: sharesMemory
    ? createBrowserPool({
        warn: (message) => emit({ event: 'notice', message }),
        onCountChange: () => runtime.republish(),
      })
    : new Pool(),
  frames: sharesMemory ? new FrameRingWriter((ring) => emit({ event: 'ring', ring })) : sender,
  emit,
});
expose(runtime);

/** A worker that is shut down raises no event, but the page can see its lock come free. */
function holdLifeLock(): Promise<string | null> {
  return new Promise<string>((resolve, reject) => {
    const name = `rgby-worker-${crypto.randomUUID()}`;
    const holdForEver = (): Promise<never> => new Promise(() => resolve(name));
    navigator.locks.request(name, holdForEver).catch(reject);
  }).catch(() => null); // Pages that are not secure, or may not store anything, have no locks.
}

void holdLifeLock().then((lifeLock) => emit({ event: 'ready', sharesMemory, lifeLock }));
