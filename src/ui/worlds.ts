import type { ListedWorld } from './shell/view.ts';

const isJson = (fileName: string): boolean => fileName.toLowerCase().endsWith('.json');

/** The worlds that the page can show. The first is the one it opens on. */
export const WORLDS: readonly ListedWorld[] = [
  {
    name: 'cells',
    title: 'Cell Life',
    opensFile: (name) => !isJson(name),
    load: () => import('./cells/view.ts'),
    loadImageDialog: () => import('./cells/own-picture/dialog.ts'),
  },
  {
    name: 'battle',
    title: 'Calabash Battle',
    opensFile: isJson,
    load: () => import('./battle/view.ts'),
  },
  { name: 'snake', title: 'Snake', load: () => import('./snake/view.ts') },
];
