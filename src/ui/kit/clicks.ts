/** A click goes to the control that it was aimed at, although the page may change under the pointer. */
import { TEXT_FIELDS, isOnShow } from './focus.ts';

const CLICKABLES = 'button, a, summary, input[type=checkbox], input[type=file]';

/** A control, and where it was when it was pressed. */
interface Aim {
  control: HTMLElement;
  box: DOMRect;
}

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
 * A field takes effect as it is left, which may move or replace the control that is being pressed. So
 * it is left once the click has found its control, and just before that control acts.
 */
function leaveFieldsOnClick(): void {
  let pressed: HTMLElement | null = null;
  const onPress = (event: MouseEvent): void => {
    pressed = document.activeElement?.matches(TEXT_FIELDS) ? clickableOf(event) : null;
    if (pressed) event.preventDefault();
  };
  const onClick = (event: MouseEvent): void => {
    if (pressed === clickableOf(event)) pressed?.focus({ preventScroll: true });
    pressed = null;
  };
  addEventListener('mousedown', onPress, { capture: true });
  addEventListener('click', onClick, { capture: true });
}

/** A result from the worker may arrive during a press, and push the control from under the pointer. */
function clickMovedControls(): void {
  let aim: Aim | null = null;
  const onPress = (event: MouseEvent): void => {
    aim = event.button === 0 && !isRepeatClick(event) ? aimOf(event) : null;
  };
  const onRelease = (event: MouseEvent): void => {
    const control = aim && isWithin(event, aim.box) ? aim.control : null;
    aim = null;
    if (control && isOnShow(control) && !isWithin(event, control.getBoundingClientRect())) {
      control.click();
    }
  };
  addEventListener('mousedown', onPress, { capture: true });
  addEventListener('mouseup', onRelease, { capture: true });
}

/** The first click of a double click may put something else in its control's place, such as a dialog. */
function dropStraySecondClicks(): void {
  let first: Aim | null = null;
  const onClick = (event: MouseEvent): void => {
    if (!isRepeatClick(event)) {
      first = aimOf(event);
    } else if (first && clickableOf(event) !== first.control && isWithin(event, first.box)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener('click', onClick, { capture: true });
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
