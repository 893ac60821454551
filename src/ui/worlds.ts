import type { ListedWorld } from './shell/view.ts';

const isJson = (fileName: string): boolean => fileName.toLowerCase().endsWith('.json');

/** The worlds that the page can show. The first is the one it opens on. */
export const WORLDS: readonly ListedWorld[] = [
  {
    name: 'cells',
    title: 'world.cells',
    opensFile: (name) => !isJson(name),
    load: () => import('./cells/view.ts'),
    loadImageDialog: () => import('./cells/own-picture/dialog.ts'),
    loadTester: () => import('./cells/tester/dialog.ts'),
  },
  {
    name: 'battle',
    title: 'world.battle',
    opensFile: isJson,
    load: () => import('./battle/view.ts'),
  },
  { name: 'snake', title: 'world.snake', load: () => import('./snake/view.ts') },
];
