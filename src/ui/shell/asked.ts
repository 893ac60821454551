export { Asked } from './playback.ts';
