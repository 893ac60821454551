/** The script of a thread that plays the balance laboratory's matches in a browser. */
import type { Batch } from '#shared/battle/balance/experiment.ts';
import { playBatch } from './match.ts';

addEventListener('message', ({ data }: MessageEvent<Batch>) => postMessage(playBatch(data)));
