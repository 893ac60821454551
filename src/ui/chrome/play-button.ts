import { element, icon } from '#ui/kit/index.ts';

/** Makes a button Pause while the world plays, and `playLabel` otherwise. Cheap enough for every frame. */
export function showPlaying(target: HTMLElement, isPlaying: boolean, playLabel: string): void {
  const label = isPlaying ? 'Pause' : playLabel;
  if (target.textContent === label) return;
  const text = element('span', { class: 'label' }, label);
  target.replaceChildren(icon(isPlaying ? 'pause' : 'play'), text);
}
