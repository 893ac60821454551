import type { RunStatus } from '#shared/protocol.ts';
import {
  button,
  element,
  focusAround,
  setAttribute,
  setEnabled,
  watchClicks,
  watchFocus,
} from '#ui/kit/index.ts';
import type { Slots } from '#ui/shell/view.ts';
import { MessageArea } from './message-area.ts';

/** Held either way up, a phone has no room to show the panel unasked. */
const PHONE = matchMedia('(max-width: 760px), (max-height: 500px)');

/** Fresh slots for one view. They are off the page until `Layout.show`. */
export function createSlots(): Slots {
  return {
    stage: createStage(),
    toolbar: element('div', { class: 'toolbar', role: 'group', 'aria-label': 'Tools' }),
    panel: element('div', { class: 'panel', role: 'group', 'aria-label': 'Panel' }),
    actions: element('div', { class: 'actions', role: 'group', 'aria-label': 'Actions' }),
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

/** The page's frame, and the slots of the view that is in it. */
export class Layout {
  #slots = createSlots();
  readonly #workspace = element('main', { class: 'workspace' });
  readonly #messageArea = new MessageArea();
  #isBusy = false;
  /** What had the focus when the view's controls were disabled. */
  #focusBefore: Element | null = null;

  readonly panelToggle = button({
    label: 'Side panel',
    icon: 'panel',
    iconOnly: true,
    hint: 'Side panel (\\)',
    onClick: () => this.togglePanel(),
  });

  constructor() {
    this.#workspace.append(this.slots.stage, this.slots.toolbar, this.slots.panel);
    this.panelToggle.classList.add('panel-toggle');
    this.setPanelOpen(!PHONE.matches);
    PHONE.addEventListener('change', () => this.setPanelOpen(!PHONE.matches));
  }

  get slots(): Slots {
    return this.#slots;
  }

  attach(topBar: HTMLElement, transport: HTMLElement): void {
    document.body.prepend(element('div', { class: 'page' }, topBar, this.#workspace, transport));
    new MessageArea('notice').moveTo(transport, this.#workspace);
    watchClicks();
    watchFocus();
  }

  show(slots: Slots): void {
    if (slots === this.#slots) return;
    this.#setBusy(false);
    for (const name of ['stage', 'toolbar', 'panel', 'actions', 'readouts'] as const) {
      this.#slots[name].replaceWith(slots[name]);
    }
    this.#slots = slots;
    this.#messageArea.moveTo(slots.stage);
  }

  /** While `isBusy`, the view's controls are disabled, since its calls would wait for a long seek. */
  update({ seeking }: RunStatus, isBusy: boolean): void {
    setAttribute(this.#workspace, 'aria-busy', seeking !== null && 'true');
    this.#setBusy(isBusy);
  }

  setPanelOpen(open: boolean): void {
    this.#workspace.classList.toggle('panel-open', open);
    setAttribute(this.panelToggle, 'aria-expanded', String(open));
  }

  closePanelOnPhone(): void {
    if (PHONE.matches) this.setPanelOpen(false);
  }

  togglePanel(): void {
    this.setPanelOpen(!this.#workspace.classList.contains('panel-open'));
  }

  #setBusy(isBusy: boolean): void {
    if (isBusy === this.#isBusy) return;
    this.#isBusy = isBusy;
    if (isBusy) this.#focusBefore = document.activeElement;
    const { stage, toolbar, panel, actions } = this.#slots;
    for (const slot of [stage, toolbar, panel, actions]) {
      slot.inert = isBusy;
      setEnabled(slot, !isBusy);
    }
    const before = this.#focusBefore;
    if (isBusy && before?.closest('[inert]')) focusAround([]);
    if (!isBusy && document.activeElement?.matches('body, main') && before instanceof HTMLElement) {
      before.focus({ preventScroll: true, focusVisible: false });
    }
  }
}
