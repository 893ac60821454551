import { relabel } from '#ui/kit/index.ts';

/** Makes a button Pause while the world plays, and `playLabel` otherwise. Cheap enough for every frame. */
export function showPlaying(target: HTMLElement, isPlaying: boolean, playLabel: string): void {
  relabel(target, isPlaying ? 'Pause' : playLabel, isPlaying ? 'pause' : 'play');
}
