/** The script of a thread that plays the matches of `rgby battle`. */
import { parentPort } from 'node:worker_threads';
import type { Batch } from '#shared/battle/balance/experiment.ts';
import { playBatch } from '#worker/battle/match.ts';

parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(playBatch(batch)));
