/** The script of a thread that plays the balance laboratory's matches in a browser. */
import type { Batch } from '../shared/worlds/battle/balance/batch.ts';
import { playBatch } from './worlds/battle/play-batch.ts';

addEventListener('message', ({ data }: MessageEvent<Batch>) => postMessage(playBatch(data)));
