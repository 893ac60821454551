/** A click goes to the control that it was aimed at, although the page may change under the pointer. */
import { TEXT_FIELDS } from './focus.ts';

const CLICKABLES = 'button, a, summary, input[type=checkbox], input[type=file]';

export function watchClicks(): void {
  leaveFieldsOnClick();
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

/** The first click of a double click may put something else in its control's place, such as a dialog. */
function dropStraySecondClicks(): void {
  let first: { control: HTMLElement; box: DOMRect } | null = null;
  const onClick = (event: MouseEvent): void => {
    const control = clickableOf(event);
    if (!isRepeatClick(event)) {
      first = control && { control, box: control.getBoundingClientRect() };
    } else if (first && control !== first.control && isWithin(event, first.box)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener('click', onClick, { capture: true });
}

function clickableOf({ target }: MouseEvent): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(CLICKABLES) : null;
}

function isWithin({ clientX: x, clientY: y }: MouseEvent, box: DOMRect): boolean {
  return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}
