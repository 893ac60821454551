import { figure } from './grammar.ts';

export const fullScreen = {
  'fullScreen.enter': 'Full screen',
  'fullScreen.exit': 'Exit full screen',
  'fullScreen.hint': (key: string) => `Full screen (${key})`,
  'fullScreen.inNewTab': 'Full screen, in a new tab',
  'fullScreen.windowOnly':
    'The browser does not allow the whole screen here, so the world fills the window.',
  'fullScreen.noNewTab': 'This frame is not allowed to fill the screen, or to open a new tab.',
  'fullScreen.rule1': (atLeast: number, overPercent: number) =>
    `Next colour if it sees ${figure(atLeast)} or more of its own, over ${figure(overPercent)}% of all.`,
  'fullScreen.rule2': (atLeast: number, underPercent: number) =>
    `Else previous colour if it sees ${figure(atLeast)} or more of that, under ${figure(underPercent)}%.`,
};
