import { say } from '#messages/say.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { iconButton, setEnabled, watchHints } from '#ui/kit/controls.ts';
import { element, setAttribute } from '#ui/kit/dom.ts';
import { focusAround, watchClicks, watchFocus } from '#ui/kit/input.ts';
import { isFullScreen } from '#ui/shell/full-screen.ts';
import { reserveArea } from '#ui/shell/message-tray.ts';
import type { Areas } from '#ui/shell/view.ts';

/** A phone, held either way, has too little room for the panel to be open at first. */
const PHONE = matchMedia('(max-width: 760px), (max-height: 500px)');

/** Fresh areas for one view. They are off the page until `Layout.show`. */
export function createAreas(): Areas {
  return {
    stage: createStage(),
    toolbar: element('div', { class: 'toolbar', role: 'group', 'aria-label': say('page.tools') }),
    panel: element('div', { class: 'panel', role: 'group', 'aria-label': say('page.panel') }),
    actions: element('div', { class: 'actions', role: 'group', 'aria-label': say('page.actions') }),
    readouts: element('div', { class: 'view-readouts' }),
  };
}

function createStage(): HTMLElement {
  const stage = element('div', { class: 'stage' });
  // Despite `touch-action`, Chromium takes a quick drag for a fling, which swallows the next tap.
  const preventFling = (event: TouchEvent): void => {
    const isOnControl = event.target instanceof Element && event.target.closest('.button, input');
    if (!isOnControl && event.cancelable) event.preventDefault();
  };
  stage.addEventListener('touchmove', preventFling, { passive: false });
  return stage;
}

/** The page's frame, and the areas of the view that is in it. */
export class Layout {
  areas = createAreas();
  readonly #workspace = element('main', { class: 'workspace' });
  readonly #page = element('div', { class: 'page' });
  #panelToggle: HTMLElement | undefined;
  #wasPanelOpen = false;
  #isBusy = false;
  /** What had the focus when the view's controls were disabled. */
  #focusBefore: Element | null = null;

  constructor() {
    this.#workspace.append(this.areas.stage, this.areas.toolbar, this.areas.panel);
    this.setPanelOpen(!PHONE.matches);
    PHONE.addEventListener('change', () => {
      if (!isFullScreen()) this.setPanelOpen(!PHONE.matches);
    });
    watchHints();
    watchClicks();
    watchFocus();
  }

  createPanelToggle(): HTMLElement {
    const toggle = (): void => this.togglePanel();
    this.#panelToggle = iconButton(
      say('page.sidePanel'),
      'panel',
      toggle,
      say('page.sidePanelHint'),
    );
    this.#panelToggle.classList.add('panel-toggle');
    this.setPanelOpen(this.#isPanelOpen());
    return this.#panelToggle;
  }

  /** Puts the page on show between these bars, in place of any earlier ones. */
  attach(topBar: HTMLElement, transport: HTMLElement, legend: HTMLElement): void {
    this.#page.replaceChildren(topBar, this.#workspace, transport, legend);
    document.body.prepend(this.#page);
    reserveArea('notice', transport, this.#workspace);
  }

  show(areas: Areas): void {
    if (areas === this.areas) return;
    this.#setBusy(false);
    for (const name of ['stage', 'toolbar', 'panel', 'actions', 'readouts'] as const) {
      this.areas[name].replaceWith(areas[name]);
    }
    this.areas = areas;
  }

  /** While `isBusy`, the view's controls are disabled, since its calls would wait for a long seek. */
  update({ seeking }: RunStatus, isBusy: boolean): void {
    setAttribute(this.#workspace, 'aria-busy', seeking !== null && 'true');
    this.#setBusy(isBusy);
  }

  setPanelOpen(open: boolean): void {
    this.#workspace.classList.toggle('panel-open', open);
    this.#panelToggle?.setAttribute('aria-expanded', String(open));
  }

  /** The panel is put away, but its key or a file of answers can still open it. */
  followFullScreen(isOn: boolean): void {
    if (isOn) this.#wasPanelOpen = this.#isPanelOpen();
    this.setPanelOpen(!isOn && this.#wasPanelOpen);
  }

  closePanelOnPhone(): void {
    if (PHONE.matches) this.setPanelOpen(false);
  }

  togglePanel(): void {
    this.setPanelOpen(!this.#isPanelOpen());
  }

  #isPanelOpen(): boolean {
    return this.#workspace.classList.contains('panel-open');
  }

  #setBusy(isBusy: boolean): void {
    if (isBusy === this.#isBusy) return;
    this.#isBusy = isBusy;
    if (isBusy) this.#focusBefore = document.activeElement;
    const { stage, toolbar, panel, actions } = this.areas;
    for (const area of [stage, toolbar, panel, actions]) {
      area.inert = isBusy;
      setEnabled(area, !isBusy);
    }
    const before = this.#focusBefore;
    if (isBusy && before?.closest('[inert]')) focusAround([]);
    if (!isBusy && document.activeElement?.matches('body, main') && before instanceof HTMLElement) {
      before.focus({ preventScroll: true, focusVisible: false });
    }
  }
}
