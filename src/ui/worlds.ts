import type { ListedWorld } from './shell/view.ts';

/** The worlds that the page can show. The first is the one it opens on. */
export const WORLDS: readonly ListedWorld[] = [
  { name: 'cells', title: 'Cell Life', load: () => import('./cells/view.ts') },
  { name: 'battle', title: 'Calabash Battle', load: () => import('./battle/view.ts') },
  { name: 'snake', title: 'Snake', load: () => import('./snake/view.ts') },
];
