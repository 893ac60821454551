import type { TopBarActions } from '#ui/chrome/top-bar.ts';
import type { Playback } from './playback.ts';
import type { KeyBinding } from './view.ts';

/** The keys that work in every world. */
export function shellKeys(
  playback: Playback,
  actions: TopBarActions & { chooseFile: () => void; togglePanel: () => void },
): KeyBinding[] {
  return [
    { keys: [' '], description: 'Play or pause', run: () => playback.toggle() },
    { keys: ['.'], description: 'One tick forward', run: () => playback.step() },
    { keys: [','], description: 'One tick back', run: () => playback.stepBack() },
    { keys: [']'], description: 'Faster', run: () => playback.faster() },
    { keys: ['['], description: 'Slower', run: () => playback.slower() },
    { keys: ['Home'], description: 'Go to the beginning', run: () => playback.goToStart() },
    { keys: ['End'], description: 'Go to the furthest tick', run: () => playback.goToEnd() },
    { keys: ['Ctrl+z'], description: 'Undo', run: actions.undo },
    { keys: ['Ctrl+Shift+z', 'Ctrl+y'], description: 'Redo', run: actions.redo },
    { keys: ['Ctrl+o'], description: 'Open a file', run: actions.chooseFile },
    { keys: ['Ctrl+s'], description: 'Save', run: actions.save },
    { keys: ['\\'], description: 'Show or hide the side panel', run: actions.togglePanel },
    { keys: ['?'], description: 'This list', run: actions.showKeys },
  ];
}
