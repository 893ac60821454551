/**
 * The world alone, with its legend and a bar that fades. The whole document goes full screen, so that
 * dialogs and messages come along, and `full-screen.css` hides the rest.
 */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { iconButton } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import type { MessageTray } from './message-tray.ts';
import type { KeyBinding } from './view.ts';

const KEY = 'v';
const FADE_AFTER_MS = 2500;

export function isFullScreen(): boolean {
  return document.body.classList.contains('full-screen');
}

export class FullScreen {
  /** Goes in the page, after the bar. It is empty except in full screen. */
  readonly legend = element('section', { class: 'legend' });
  /** They come before a view's keys, since a browser takes Escape before the page does. */
  readonly keys: KeyBinding[] = [
    {
      keys: [KEY],
      description: message('fullScreen.enter'),
      run: () => this.#toggle(),
      // A binding with a `release` does not repeat.
      release: () => undefined,
    },
    {
      keys: ['Escape'],
      description: message('fullScreen.exit'),
      when: isFullScreen,
      run: () => this.#toggle(),
    },
  ];

  readonly #tray: MessageTray;
  readonly #onChange: (isOn: boolean) => void;
  readonly #insteadOfFilling: (() => void) | undefined;
  #legendOfWorld: HTMLElement | undefined;
  #fadeTimer: number | undefined;

  /** Where the browser refuses, the world fills the window, unless there is something to do `instead`. */
  constructor(tray: MessageTray, onChange: (isOn: boolean) => void, instead?: () => void) {
    this.#tray = tray;
    this.#onChange = onChange;
    this.#insteadOfFilling = instead;
    document.addEventListener('fullscreenchange', () => this.#show(hasWholeScreen()));
    for (const type of ['pointermove', 'pointerdown', 'focusin']) {
      addEventListener(type, () => this.#wakeBar(), { capture: true });
    }
    addEventListener('focusin', noteKeyboardFocus);
  }

  enterButton(): HTMLElement {
    const isElsewhere = this.#insteadOfFilling !== undefined && !document.fullscreenEnabled;
    const hint = isElsewhere
      ? say('fullScreen.inNewTab')
      : say('fullScreen.hint', KEY.toUpperCase());
    const made = iconButton(say('fullScreen.enter'), 'expand', () => this.#toggle(), hint);
    made.classList.add('enter-full-screen');
    return made;
  }

  /** For the bar that fades. It is hidden at other times. */
  exitButton(): HTMLElement {
    const made = iconButton(say('fullScreen.exit'), 'shrink', () => this.#toggle());
    made.classList.add('exit-full-screen');
    return made;
  }

  setLegend(legend: HTMLElement | undefined): void {
    this.#legendOfWorld = legend;
    this.#showLegend();
  }

  #showLegend(): void {
    const legend = isFullScreen() && this.#legendOfWorld;
    this.legend.replaceChildren(...(legend ? [legend] : []));
    this.legend.ariaLabel = say('guide.legend');
  }

  #toggle(): void {
    if (hasWholeScreen()) void document.exitFullscreen();
    else if (isFullScreen()) this.#show(false);
    else if (!document.fullscreenEnabled) this.#fallBack();
    else document.documentElement.requestFullscreen().catch(() => this.#fallBack());
  }

  /** An iPhone gives the whole screen only to videos, and a frame needs leave from the page around it. */
  #fallBack(): void {
    if (this.#insteadOfFilling) {
      this.#insteadOfFilling();
    } else {
      this.#show(true);
      this.#tray.notify(message('fullScreen.windowOnly'));
    }
  }

  #show(isOn: boolean): void {
    if (isOn === isFullScreen()) return;
    document.body.classList.toggle('full-screen', isOn);
    this.#showLegend();
    this.#wakeBar();
    this.#onChange(isOn);
  }

  #wakeBar(): void {
    if (!isFullScreen()) return;
    const { classList } = document.body;
    classList.toggle('at-rest', false);
    clearTimeout(this.#fadeTimer);
    this.#fadeTimer = setTimeout(() => classList.add('at-rest'), FADE_AFTER_MS);
  }
}

function hasWholeScreen(): boolean {
  return document.fullscreenElement === document.documentElement;
}

/** `:focus-visible` alone would keep the bar up for ever after a click on its menu, or a click and a key. */
function noteKeyboardFocus({ target }: FocusEvent): void {
  if (!(target instanceof Element)) return;
  const isByKeyboard = target.matches(':focus-visible:not(:hover)');
  target.closest('footer')?.classList.toggle('reached-by-keyboard', isByKeyboard);
}
