/** Evens out how browsers treat the keyboard's focus, clicks, touches and the wheel. */

export const TEXT_FIELDS = 'input[type=text], input[role=spinbutton], textarea';
const CLICKABLES = 'button, a, summary, input[type=checkbox], input[type=file]';

/** Whether advice should say "tap" rather than "click". */
export function usesTouch(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

/** Moves the focus on when its control is hidden or removed, so that Tab and a screen reader keep their place. */
export function watchFocus(): void {
  let path: EventTarget[] = [];
  // No event tells of both hiding and removal, but either takes the control's size away.
  const observer = new ResizeObserver(([{ target }]) => {
    const isLost = !isOnShow(target) && [target, document.body].includes(focused());
    if (isLost && document.hasFocus()) focusAround(path);
  });
  addEventListener('focusin', (event) => {
    path = event.composedPath();
    observer.disconnect();
    if (event.target instanceof Element) observer.observe(event.target);
  });
}

/**
 * Gives the keys back to the page. The focus goes to the section or the dialog that is among `path`
 * and still on show, and otherwise to the world. None of these takes Space, as another control would.
 */
export function focusAround(path: readonly EventTarget[]): void {
  const around = path
    .filter((node) => node instanceof HTMLElement)
    .filter((node) => node.matches('.section, .dialog-body'));
  // The world is missing until one has opened, and inert during a long seek.
  const world = ['main [role=img]', 'main'].flatMap((selector) => [
    ...document.querySelectorAll<HTMLElement>(selector),
  ]);
  const home = [...around, ...world].find((node) => isOnShow(node) && !node.closest('[inert]'));
  if (home && !home.hasAttribute('tabindex')) home.tabIndex = -1;
  home?.focus({ preventScroll: true, focusVisible: false });
}

export function isOnSlider(): boolean {
  return focused().matches('input[type=range]');
}

function focused(): Element {
  return document.activeElement ?? document.body;
}

function isOnShow(target: Element): boolean {
  return target.getClientRects().length > 0;
}

/** A control, and where it was when it was pressed. */
interface Aim {
  control: HTMLElement;
  box: DOMRect;
}

/** Makes a click go to the control that it was aimed at, even if the page changes under the pointer. */
export function watchClicks(): void {
  leaveFieldsOnClick();
  clickMovedControls();
  dropStraySecondClicks();
}

/** The second click of a double click, or a later one. */
export function isRepeatClick(event: MouseEvent): boolean {
  return event.detail > 1;
}

/**
 * A field takes effect on blur, which may move or replace the control that is being pressed. So its
 * blur is put off from the press to the click, just before that control acts.
 */
function leaveFieldsOnClick(): void {
  let pressed: HTMLElement | null = null;
  intercept('mousedown', (event) => {
    pressed = document.activeElement?.matches(TEXT_FIELDS) ? clickableOf(event) : null;
    if (pressed) event.preventDefault();
  });
  intercept('click', (event) => {
    if (pressed === clickableOf(event)) pressed?.focus({ preventScroll: true });
    pressed = null;
  });
}

/** A result from the worker may arrive during a press, and push the control from under the pointer. */
function clickMovedControls(): void {
  let aim: Aim | null = null;
  intercept('mousedown', (event) => {
    aim = event.button === 0 && !isRepeatClick(event) ? aimOf(event) : null;
  });
  intercept('mouseup', (event) => {
    const control = aim && isWithin(event, aim.box) ? aim.control : null;
    aim = null;
    if (control && isOnShow(control) && !isWithin(event, control.getBoundingClientRect())) {
      control.click();
    }
  });
}

/** The first click of a double click may put something else in its control's place, such as a dialog. */
function dropStraySecondClicks(): void {
  let first: Aim | null = null;
  intercept('click', (event) => {
    if (!isRepeatClick(event)) {
      first = aimOf(event);
    } else if (first && clickableOf(event) !== first.control && isWithin(event, first.box)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  });
}

function intercept(type: 'mousedown' | 'mouseup' | 'click', on: (event: MouseEvent) => void): void {
  addEventListener(type, on, { capture: true });
}

function aimOf(event: MouseEvent): Aim | null {
  const control = clickableOf(event);
  return control && { control, box: control.getBoundingClientRect() };
}

function clickableOf({ target }: MouseEvent): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(CLICKABLES) : null;
}

function isWithin({ clientX: x, clientY: y }: MouseEvent, box: DOMRect): boolean {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

/** A finger that strays further than this is dragging, not tapping. */
const TAP_SLOP_PX = 12;

/**
 * Browsers make no click of a tap while another finger is down, which in a game one nearly always
 * is. This makes that click, until `signal` aborts.
 */
export function clickOnSecondFinger(signal: AbortSignal): void {
  /** The fingers that may yet be taps, each as it came down. */
  const taps = new Map<number, Touch>();
  let isMultiTouch = false;

  function start({ touches, changedTouches }: TouchEvent): void {
    isMultiTouch = touches.length > 1;
    for (const touch of changedTouches) taps.set(touch.identifier, touch);
  }

  function move({ changedTouches }: TouchEvent): void {
    for (const { identifier, clientX, clientY } of changedTouches) {
      const from = taps.get(identifier);
      const strayedPx = from ? Math.hypot(clientX - from.clientX, clientY - from.clientY) : 0;
      if (strayedPx > TAP_SLOP_PX) taps.delete(identifier);
    }
  }

  function end(event: TouchEvent): void {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      if (!taps.delete(identifier) || !isMultiTouch) continue;
      // So that a browser which does make the click does not make a second.
      if (event.cancelable) event.preventDefault();
      const click = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
      target.dispatchEvent(new MouseEvent('click', click));
    }
  }

  addEventListener('touchstart', start, { signal });
  addEventListener('touchmove', move, { signal });
  addEventListener('touchend', end, { signal });
}
