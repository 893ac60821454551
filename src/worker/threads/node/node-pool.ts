import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Message } from '#messages/message.ts';
import { MAX_THREADS } from '#shared/limits.ts';
import type { Helper, HelperEvents } from '../helpers.ts';
import { Pool } from '../pool.ts';
import { asHelper } from './node-helper.ts';

/** The build puts every script in one folder. */
const HELPER_SCRIPT = new URL('./helper.js', import.meta.url);

/** A pool that shares every pass among `threads`, or else among as many cores as it is worth. */
export function createNodePool(warn: (message: Message) => void, threads?: number): Pool {
  const cores = availableParallelism();
  return new Pool({
    threads: threads ?? Math.min(cores, MAX_THREADS),
    cores,
    exact: threads !== undefined,
    spawn: (events) => spawnNodeHelper(HELPER_SCRIPT, events),
    warn,
  });
}

export function spawnNodeHelper(script: URL, events: HelperEvents): Helper {
  return asHelper(new Worker(script), events);
}
