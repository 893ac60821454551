/** The script of a thread that plays the balance laboratory's matches in a browser. */
import type { Batch } from '#shared/battle/balance/batch.ts';
import { playBatch } from './play-batch.ts';

addEventListener('message', ({ data }: MessageEvent<Batch>) => postMessage(playBatch(data)));
