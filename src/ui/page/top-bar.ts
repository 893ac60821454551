import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { Work } from '#ui/autosave/entry.ts';
import {
  button,
  fileButton,
  iconButton,
  setEnabled,
  type ButtonOptions,
} from '#ui/kit/controls.ts';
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
}

/** The worlds, the open one's title, and what can be done to it as a whole. */
export class TopBar {
  readonly element: HTMLElement;
  readonly keys: KeyBinding[];
  readonly #links: HTMLAnchorElement[];
  readonly #worldsButton: HTMLButtonElement;
  readonly #title = element('p', { class: 'title' });
  readonly #open: ReturnType<typeof fileButton>;
  readonly #undo: HTMLButtonElement;
  readonly #redo: HTMLButtonElement;
  readonly #save: HTMLButtonElement;

  constructor(worlds: readonly ListedWorld[], layout: Layout, actions: TopBarActions) {
    this.#links = worlds.map((world) => worldLink(world, actions.switchTo));
    const nav = element('nav', { 'aria-label': say('page.worlds') }, ...this.#links);
    this.#worldsButton = foldOnPhone(nav, { label: say('page.worlds'), icon: 'down' });
    this.#worldsButton.classList.add('worlds-button');

    this.#undo = iconButton(say('page.undo'), 'undo', actions.undo);
    this.#redo = iconButton(say('page.redo'), 'redo', actions.redo);
    for (const each of [this.#undo, this.#redo]) setEnabled(each, false);
    this.#save = button({
      label: say('page.save'),
      icon: 'download',
      look: 'quiet',
      hint: say('page.saveHint'),
      onClick: actions.save,
    });
    this.#open = fileButton({
      label: say('page.openFile'),
      icon: 'folder',
      look: 'quiet',
      hint: say('page.openFileHint'),
      input: { multiple: true },
      onChoose: actions.openFiles,
    });
    const files = element(
      'div',
      { class: 'group files' },
      this.#open.element,
      this.#save,
      iconButton(say('recent.title'), 'history', actions.showRecent),
      iconButton(say('keys.title'), 'keyboard', actions.showKeys, say('keys.hint')),
    );

    this.element = element(
      'header',
      { class: 'top-bar' },
      element('h1', {}, element('img', { src: logo, alt: '' }), element('span', {}, 'RGBY')),
      this.#worldsButton,
      nav,
      this.#title,
      layout.areas.actions,
      element('div', { class: 'group' }, this.#undo, this.#redo),
      foldOnPhone(files, { label: say('page.more'), icon: 'more', iconOnly: true }),
      files,
      layout.panelToggle,
    );
    this.keys = [
      { keys: ['Ctrl+z'], description: message('page.undo'), run: actions.undo },
      { keys: ['Ctrl+Shift+z', 'Ctrl+y'], description: message('page.redo'), run: actions.redo },
      { keys: ['Ctrl+o'], description: message('keys.openFile'), run: () => this.chooseFile() },
      { keys: ['Ctrl+s'], description: message('page.save'), run: actions.save },
      { keys: ['\\'], description: message('keys.togglePanel'), run: () => layout.togglePanel() },
      { keys: ['?'], description: message('keys.showKeys'), run: actions.showKeys },
    ];
  }

  chooseFile(): void {
    this.#open.input.click();
  }

  showWorld(work: Work, worldTitle: string): void {
    for (const link of this.#links) {
      setAttribute(link, 'aria-current', link.dataset.world === work.world && 'page');
    }
    this.#worldsButton.lastElementChild?.replaceChildren(worldTitle);
    setText(this.#title, work.title);
  }

  /** Undo, Redo and Save would have to wait for a long seek, so they are disabled while `isBusy`. */
  update(status: RunStatus, isBusy: boolean): void {
    setEnabled(this.#undo, status.canUndo && !isBusy);
    setEnabled(this.#redo, status.canRedo && !isBusy);
    setEnabled(this.#save, !isBusy);
  }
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

/** On a phone the group becomes a menu under the button returned; elsewhere it stays in the bar. */
function foldOnPhone(
  group: HTMLElement,
  opener: Omit<ButtonOptions, 'onClick'>,
): HTMLButtonElement {
  const toggle = button({ ...opener, look: 'quiet', onClick: () => undefined });
  toggle.classList.add('phone-only');
  toggle.popoverTargetElement = group;
  group.popover = 'auto';
  group.addEventListener('click', () => group.togglePopover(false), { capture: true });
  return toggle;
}
