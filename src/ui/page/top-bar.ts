import { LANGUAGES, LANGUAGE_NAMES, type Language } from '#messages/languages.ts';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { Work } from '#ui/autosave/entry.ts';
import { button, fileButton, iconButton, setEnabled } from '#ui/kit/controls.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import logo from '#ui/logo.svg';
import type { KeyBinding, ListedWorld } from '#ui/shell/view.ts';
import type { Layout } from './layout.ts';

interface TopBarActions {
  switchTo: (world: string) => void;
  undo: () => void;
  redo: () => void;
  openFiles: (files: File[]) => void;
  save: () => void;
  showRecent: () => void;
  showKeys: () => void;
  switchLanguage: (language: Language) => void;
}

/** The worlds, the open one's title, and what can be done to it as a whole. */
export interface TopBar {
  element: HTMLElement;
  keys: KeyBinding[];
  chooseFile(): void;
  /** Gives the focus to the language switch, if that is on show. */
  focusLanguage(): void;
  showWorld(work: Work, worldTitle: string): void;
  /** Undo, Redo and Save would have to wait for a long seek, so they are disabled while `isBusy`. */
  update(status: RunStatus, isBusy: boolean): void;
}

export function createTopBar(
  worlds: readonly ListedWorld[],
  layout: Layout,
  fullScreenButton: HTMLElement,
  actions: TopBarActions,
): TopBar {
  const links = worlds.map((world) => worldLink(world, actions.switchTo));
  const nav = element('nav', { 'aria-label': say('page.worlds') }, ...links);
  const worldsButton = button({ label: say('page.worlds'), icon: 'down', look: 'quiet' });
  worldsButton.classList.add('worlds-button');
  const title = element('p', { class: 'title' });

  const undo = iconButton(say('page.undo'), 'undo', actions.undo);
  const redo = iconButton(say('page.redo'), 'redo', actions.redo);
  for (const each of [undo, redo]) setEnabled(each, false);
  const save = button({
    label: say('page.save'),
    icon: 'download',
    look: 'quiet',
    hint: say('page.saveHint'),
    onClick: actions.save,
  });
  const open = fileButton({
    label: say('page.openFile'),
    icon: 'folder',
    look: 'quiet',
    hint: say('page.openFileHint'),
    input: { multiple: true },
    onChoose: actions.openFiles,
  });
  const chooseFile = (): void => open.input.click();
  const languages = languageButtons(actions.switchLanguage);
  const files = element(
    'div',
    { class: 'group files' },
    open.element,
    save,
    iconButton(say('recent.title'), 'history', actions.showRecent),
    iconButton(say('keys.title'), 'keyboard', actions.showKeys, say('keys.hint')),
    fullScreenButton,
    ...languages,
  );

  return {
    element: element(
      'header',
      { class: 'top-bar' },
      element('h1', {}, element('img', { src: logo, alt: '' }), element('span', {}, 'RGBY')),
      ...foldOnPhone(worldsButton, nav),
      title,
      layout.areas.actions,
      element('div', { class: 'group' }, undo, redo),
      ...foldOnPhone(button({ label: say('page.more'), icon: 'more', iconOnly: true }), files),
      layout.createPanelToggle(),
    ),
    keys: [
      { keys: ['Ctrl+z'], description: message('page.undo'), run: actions.undo },
      { keys: ['Ctrl+Shift+z', 'Ctrl+y'], description: message('page.redo'), run: actions.redo },
      { keys: ['Ctrl+o'], description: message('keys.openFile'), run: chooseFile },
      { keys: ['Ctrl+s'], description: message('page.save'), run: actions.save },
      { keys: ['\\'], description: message('keys.togglePanel'), run: () => layout.togglePanel() },
      { keys: ['?'], description: message('keys.showKeys'), run: actions.showKeys },
    ],
    chooseFile,
    focusLanguage: () => languages[0].focus(),
    showWorld(work, worldTitle) {
      for (const link of links) {
        setAttribute(link, 'aria-current', link.dataset.world === work.world && 'page');
      }
      worldsButton.lastElementChild?.replaceChildren(worldTitle);
      setText(title, work.title);
    },
    update(status, isBusy) {
      setEnabled(undo, status.canUndo && !isBusy);
      setEnabled(redo, status.canRedo && !isBusy);
      setEnabled(save, !isBusy);
    },
  };
}

function worldLink({ name, title }: ListedWorld, go: (name: string) => void): HTMLAnchorElement {
  const link = element('a', { href: `?world=${name}`, 'data-world': name }, say(title));
  link.addEventListener('click', (event) => {
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (wantsNewTab) return;
    event.preventDefault();
    go(name);
  });
  return link;
}

/** One for each language that is not on show. */
function languageButtons(switchTo: (language: Language) => void): HTMLElement[] {
  return LANGUAGES.filter((language) => language !== document.documentElement.lang).map((lang) =>
    Object.assign(
      iconButton(LANGUAGE_NAMES[lang], 'globe', () => switchTo(lang)),
      { lang },
    ),
  );
}

/** On a phone the group becomes a menu under `toggle`; elsewhere it stays in the bar. */
function foldOnPhone(toggle: HTMLButtonElement, group: HTMLElement): HTMLElement[] {
  toggle.classList.add('phone-only');
  toggle.popoverTargetElement = group;
  group.popover = 'auto';
  group.addEventListener('click', () => group.togglePopover(false), { capture: true });
  return [toggle, group];
}
