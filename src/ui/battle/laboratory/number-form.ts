import type { Message } from '#messages/message.ts';
import type { BattleTypes } from '#shared/battle/types.ts';
import { setAttribute } from '#ui/kit/dom.ts';
import { numberField, outOfRange } from '#ui/kit/fields.ts';
import type { Shell } from '#ui/shell/view.ts';

/** Room for a fraction such as 0.125. */
const FRACTION_DIGITS = 5;

interface FormNumber {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: 'any';
  /** Lets the field be left empty, to mean `Infinity`. */
  placeholder?: string;
  /** Called at each keystroke. While the text is not allowed, it gets the number last entered. */
  onType: (value: number) => void;
}

export type Alerts = Pick<Shell<BattleTypes>, 'alert' | 'withdrawAlert'>;

/**
 * Number fields that are used together. One that is not allowed stays as it was typed, marked and
 * explained, so that nothing is done with other numbers than those on show.
 */
export class NumberForm {
  readonly #alerts: Alerts;
  readonly #onEnter: () => void;
  readonly #fields = new WeakMap<Element, { fault: Message; revert: () => void }>();

  /** `onEnter` is called on Enter, and on leaving, after an allowed number has been typed. */
  constructor(alerts: Alerts, onEnter: () => void) {
    this.#alerts = alerts;
    this.#onEnter = onEnter;
  }

  field({ onType, ...options }: FormNumber): HTMLElement {
    let entered = options.value;
    let isTyping = false;
    const box = numberField({ ...options, value: undefined });
    const { control } = box;
    const fault = outOfRange(options);
    const digits = options.step ? FRACTION_DIGITS : String(options.max).length;
    const typed = (): number => (control.value.trim() === '' ? Infinity : box.read());

    const showState = (): void => {
      control.style.setProperty('--digits', String(Math.max(digits, control.value.length)));
      if (control.validity.valid) setAttribute(control, 'aria-invalid', false);
    };
    const showEntered = (): void => {
      box.reset(entered === Infinity ? undefined : entered);
      showState();
    };
    const revert = (): void => {
      showEntered();
      this.#alerts.withdrawAlert(fault);
    };
    const enter = (): void => {
      if (!isTyping) return;
      isTyping = false;
      if (control.validity.valid) {
        entered = typed();
        this.#onEnter();
      } else {
        setAttribute(control, 'aria-invalid', 'true');
        this.#alerts.alert(fault);
      }
    };

    control.required = options.placeholder === undefined;
    control.addEventListener('input', () => {
      isTyping = true;
      showState();
      if (control.validity.valid) this.#alerts.withdrawAlert(fault);
      onType(control.validity.valid ? typed() : entered);
    });
    control.addEventListener('blur', enter);
    control.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter') enter();
    });
    showEntered();
    this.#fields.set(control, { fault, revert });
    return box.element;
  }

  /** Returns whether every number in `area` is allowed. If not, it goes to the first and says why. */
  check(area: HTMLElement): boolean {
    const control = area.querySelector<HTMLElement>(':invalid');
    const field = control && this.#fields.get(control);
    if (!field) return true;
    this.#alerts.alert(field.fault);
    control.focus();
    control.scrollIntoView({ block: 'center', inline: 'nearest' });
    return false;
  }

  revertInvalid(area: HTMLElement): void {
    for (const control of area.querySelectorAll(':invalid')) this.#fields.get(control)?.revert();
  }
}
