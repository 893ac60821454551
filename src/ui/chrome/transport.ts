import { MAX_TICK } from '#shared/limits.ts';
import type { RunStatus, Speed } from '#shared/protocol.ts';
import {
  button,
  element,
  numberField,
  readout,
  selectField,
  setEnabled,
  setPressed,
  type Field,
} from '#ui/kit/index.ts';
import { PACES, REAL_TIME, type Playback } from '#ui/shell/playback.ts';
import { Gauges } from './gauges.ts';
import { showPlaying } from './play-button.ts';
import { Scrubber } from './scrubber.ts';

const SPEEDS: readonly Speed[] = [...PACES, 'full'];

/** The bar along the bottom: time, speed, and how fast things really go. */
export class Transport {
  readonly element: HTMLElement;
  readonly gauges = new Gauges();
  /** The main button's name while paused. */
  playLabel = 'Play';

  readonly #playback: Playback;
  readonly #scrubber: Scrubber;
  readonly #tick = readout('Tick');
  readonly #play: HTMLButtonElement;
  readonly #stepBack: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #fullSpeed: HTMLButtonElement;
  readonly #pace: Field<Speed, HTMLSelectElement>;

  constructor(playback: Playback, viewReadouts: HTMLElement) {
    this.#playback = playback;
    this.#scrubber = new Scrubber(playback);
    this.#play = button({
      label: 'Play',
      icon: 'play',
      look: 'primary',
      onClick: () => playback.toggle(),
    });
    this.#stepBack = button({
      label: 'Step back',
      icon: 'stepBack',
      iconOnly: true,
      hint: 'Step back (,)',
      onClick: () => playback.stepBack(),
    });
    this.#step = button({
      label: 'Step',
      icon: 'step',
      iconOnly: true,
      hint: 'Step (.)',
      onClick: () => playback.step(),
    });
    this.#fullSpeed = button({
      label: 'Full speed',
      icon: 'bolt',
      hint: 'As fast as this machine goes',
      onClick: () => playback.toggleFullSpeed(),
    });
    this.#pace = selectField<Speed>({
      label: 'Pace',
      choices: SPEEDS.map((value) => ({ value, label: describeSpeed(value) })),
      value: REAL_TIME,
      onChange: (speed) => playback.setSpeed(speed),
    });

    this.element = element(
      'footer',
      { class: 'transport' },
      this.#scrubber.element,
      element('div', { class: 'steps' }, this.#stepBack, this.#play, this.#step),
      element('div', { class: 'speeds' }, this.#pace.element, this.#fullSpeed),
      element('div', { class: 'readouts' }, this.#tick.element, viewReadouts, this.gauges.activity),
      this.gauges.element,
      goToField(playback),
    );
  }

  update(status: RunStatus): void {
    showPlaying(this.#play, status.playing, this.playLabel);
    this.#tick.set(status.tick);
    const { speed, goalTick, isBusy } = this.#playback;
    this.#pace.set(speed);
    setPressed(this.#fullSpeed, speed === 'full');
    setEnabled(this.#play, status.playing || !isBusy);
    setEnabled(this.#stepBack, Math.max(status.tick, goalTick) > status.firstTick);
    setEnabled(this.#step, status.activity !== 'over');
    this.#scrubber.update(status);
    this.gauges.update(status);
  }
}

function goToField(playback: Playback): HTMLElement {
  const field = numberField({
    label: 'Go to tick',
    min: 0,
    max: MAX_TICK,
    placeholder: 'Go to',
    isOrder: true,
    leavesOnEnter: true,
    onCommit: (tick) => playback.goTo(tick),
  });
  field.element.classList.add('go-to');
  return field.element;
}

function describeSpeed(speed: Speed): string {
  if (speed === 'full') return 'No limit';
  if (speed === REAL_TIME) return 'Real time';
  return speed < REAL_TIME ? `1/${1 / speed} ×` : `${speed} ×`;
}
