import { say } from '#messages/say.ts';
import type { RunStatus } from '#shared/protocol.ts';
import {
  button,
  element,
  fileButton,
  setAttribute,
  setEnabled,
  setText,
  type ButtonOptions,
} from '#ui/kit/index.ts';
import logo from '#ui/logo.svg';
import type { ListedWorld } from '#ui/shell/view.ts';
import type { Layout } from './layout.ts';

export interface TopBarActions {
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
  readonly #links: HTMLAnchorElement[];
  readonly #worldsButton: HTMLButtonElement;
  readonly #title = element('p', { class: 'title' });
  readonly #open: ReturnType<typeof fileButton>;
  readonly #undo: HTMLButtonElement;
  readonly #redo: HTMLButtonElement;
  readonly #save: HTMLButtonElement;

  constructor(worlds: readonly ListedWorld[], layout: Layout, actions: TopBarActions) {
    this.#links = worlds.map((world) => worldLink(world, actions.switchTo));
    const nav = element('nav', { 'aria-label': 'Worlds' }, ...this.#links);
    this.#worldsButton = foldOnPhone(nav, { label: 'Worlds', icon: 'down' });
    this.#worldsButton.classList.add('worlds-button');

    const history = { iconOnly: true } as const;
    this.#undo = button({ ...history, label: 'Undo', icon: 'undo', onClick: actions.undo });
    this.#redo = button({ ...history, label: 'Redo', icon: 'redo', onClick: actions.redo });
    for (const each of [this.#undo, this.#redo]) setEnabled(each, false);
    this.#save = button({
      label: 'Save',
      icon: 'download',
      look: 'quiet',
      hint: 'Download this world with its history',
      onClick: actions.save,
    });
    this.#open = fileButton({
      label: 'Open file',
      icon: 'folder',
      look: 'quiet',
      hint: 'A scene, answers, an image or a session. Dropping and pasting work too',
      input: { multiple: true },
      onChoose: actions.openFiles,
    });
    const files = this.#fileGroup(actions);

    this.element = element(
      'header',
      { class: 'top-bar' },
      element('h1', {}, element('img', { src: logo, alt: '' }), element('span', {}, 'RGBY')),
      this.#worldsButton,
      nav,
      this.#title,
      layout.slots.actions,
      element('div', { class: 'group' }, this.#undo, this.#redo),
      foldOnPhone(files, { label: 'More', icon: 'more', iconOnly: true }),
      files,
      layout.panelToggle,
    );
  }

  chooseFile(): void {
    this.#open.input.click();
  }

  showWorld(world: { name: string; title: string }, title: string): void {
    for (const link of this.#links) {
      setAttribute(link, 'aria-current', link.dataset.world === world.name && 'page');
    }
    this.#worldsButton.lastElementChild?.replaceChildren(world.title);
    setText(this.#title, title);
    document.title = `${title} · RGBY ${world.title}`;
  }

  /** Opening another world ends a long seek, but these would have to wait for it. */
  update(status: RunStatus, isBusy: boolean): void {
    setEnabled(this.#undo, status.canUndo && !isBusy);
    setEnabled(this.#redo, status.canRedo && !isBusy);
    setEnabled(this.#save, !isBusy);
  }

  #fileGroup(actions: TopBarActions): HTMLElement {
    return element(
      'div',
      { class: 'group files' },
      this.#open.element,
      this.#save,
      button({
        label: 'Recent work',
        icon: 'history',
        iconOnly: true,
        onClick: actions.showRecent,
      }),
      button({
        label: 'Keys',
        icon: 'keyboard',
        iconOnly: true,
        hint: 'Keys (?)',
        onClick: actions.showKeys,
      }),
    );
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
