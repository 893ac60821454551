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

interface Entry {
  control: HTMLInputElement;
  fault: Message;
  revert(): void;
}

export type Alerts = Pick<Shell<BattleTypes>, 'alert' | 'withdrawAlert'>;

/**
 * Number fields that are used together. One that is not allowed stays as it was typed, marked and
 * explained, so that nothing is done with other numbers than those on show.
 */
export class NumberForm {
  readonly #alerts: Alerts;
  readonly #onEnter: () => void;
  readonly #entries: Entry[] = [];

  /** `onEnter` is called on Enter, and on leaving, after an allowed number has been typed. */
  constructor(alerts: Alerts, onEnter: () => void) {
    this.#alerts = alerts;
    this.#onEnter = onEnter;
  }

  field({ onType, ...options }: FormNumber): HTMLElement {
    let entered = options.value;
    let isTyping = false;
    const { element, control } = numberField({ ...options, value: undefined });
    const fault = outOfRange(options);
    const digits = options.step ? FRACTION_DIGITS : String(options.max).length;
    const typed = (): number => (control.value === '' ? Infinity : control.valueAsNumber);

    const showState = (): void => {
      control.style.setProperty('--digits', String(Math.max(digits, control.value.length)));
      if (control.validity.valid) setAttribute(control, 'aria-invalid', false);
    };
    const revert = (): void => {
      control.value = entered === Infinity ? '' : String(entered);
      showState();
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
    revert();
    this.#entries.push({ control, fault, revert });
    return element;
  }

  get isValid(): boolean {
    return this.#invalid().length === 0;
  }

  /** Returns whether every number is allowed. If not, it goes to the first that is not, and says why. */
  check(): boolean {
    const first = this.#invalid().at(0);
    if (!first) return true;
    this.#alerts.alert(first.fault);
    first.control.focus();
    first.control.scrollIntoView({ block: 'center', inline: 'nearest' });
    return false;
  }

  revertInvalid(): void {
    for (const entry of this.#invalid()) {
      entry.revert();
      this.#alerts.withdrawAlert(entry.fault);
    }
  }

  #invalid(): Entry[] {
    return this.#entries.filter(({ control }) => !control.validity.valid);
  }
}
