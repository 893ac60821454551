/** The script of a thread that plays the matches of `rgby battle`. */
import { parentPort } from 'node:worker_threads';
import type { Batch } from '#shared/battle/balance/batch.ts';
import { playBatch } from '#worker/battle/play-batch.ts';

parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(playBatch(batch)));
