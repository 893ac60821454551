/** The bar along the bottom: time, speed, and how fast things really go. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { MAX_TICK } from '#shared/limits.ts';
import { isRunning, type RunStatus, type Speed } from '#shared/protocol.ts';
import { button, iconButton, relabel, setEnabled, setPressed } from '#ui/kit/controls.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { numberField, readout, selectField } from '#ui/kit/fields.ts';
import { PACES, REAL_TIME, type Playback } from '#ui/shell/playback.ts';
import type { KeyBinding } from '#ui/shell/view.ts';
import { Gauges } from './gauges.ts';

export class Transport {
  readonly element: HTMLElement;
  readonly keys: KeyBinding[];
  readonly gauges = new Gauges();
  /** The main button's name while paused, if it is not "Play". */
  playLabel: Message | undefined;

  readonly #playback: Playback;
  readonly #scrubber: Scrubber;
  readonly #tick = readout(say('time.tick'));
  readonly #play = button({
    label: say('time.play'),
    icon: 'play',
    look: 'primary',
    onClick: () => this.#playback.toggle(),
  });
  readonly #stepBack = iconButton(
    say('time.stepBack'),
    'stepBack',
    () => this.#playback.stepBack(),
    say('time.stepBackHint'),
  );
  readonly #step = iconButton(
    say('time.step'),
    'step',
    () => this.#playback.step(),
    say('time.stepHint'),
  );
  readonly #fullSpeed = button({
    label: say('time.fullSpeed'),
    icon: 'bolt',
    hint: say('time.fullSpeedHint'),
    onClick: () => this.#playback.toggleFullSpeed(),
  });
  readonly #pace = selectField<Speed>({
    label: say('time.pace'),
    choices: [...PACES, 'full' as const].map((value) => ({ value, label: speedLabel(value) })),
    value: REAL_TIME,
    onChange: (speed) => this.#playback.setSpeed(speed),
  });

  constructor(playback: Playback, viewReadouts: HTMLElement) {
    this.#playback = playback;
    this.#scrubber = new Scrubber(playback);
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
    this.keys = [
      { keys: [' '], description: message('keys.playOrPause'), run: () => playback.toggle() },
      { keys: ['.'], description: message('keys.step'), run: () => playback.step() },
      { keys: [','], description: message('keys.stepBack'), run: () => playback.stepBack() },
      { keys: [']'], description: message('keys.faster'), run: () => playback.faster() },
      { keys: ['['], description: message('keys.slower'), run: () => playback.slower() },
      { keys: ['Home'], description: message('keys.goToStart'), run: () => playback.goToStart() },
      { keys: ['End'], description: message('keys.goToEnd'), run: () => playback.goToEnd() },
    ];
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
    label: say('time.goToTick'),
    min: 0,
    max: MAX_TICK,
    placeholder: say('time.goTo'),
    isOrder: true,
    leavesOnEnter: true,
    onCommit: (tick) => playback.goTo(tick),
  });
  field.element.classList.add('go-to');
  return field.element;
}

function speedLabel(speed: Speed): string {
  if (speed === 'full') return say('time.noLimit');
  if (speed === REAL_TIME) return say('time.realTime');
  return speed < REAL_TIME ? `1/${1 / speed} ×` : `${speed} ×`;
}

/** Makes a button Pause while the world plays, and otherwise Play. Cheap enough for every frame. */
export function showPlaying(target: HTMLElement, isPlaying: boolean, playLabel?: Message): void {
  if (isPlaying) relabel(target, say('time.pause'), 'pause');
  else relabel(target, playLabel ? sayMessage(playLabel) : say('time.play'), 'play');
}

/** Moving the slider lays the bar out again, which is too slow to do for every picture. */
const RUNNING_REFRESH_MS = 200;

/** The timeline, and above it the progress of a long seek. */
class Scrubber {
  readonly #slider = element('input', {
    type: 'range',
    min: 0,
    max: 0,
    'aria-label': say('time.timeline'),
  });
  readonly #seekText = element('p');
  readonly #seekBar = element('progress', { 'aria-label': say('time.seeking') });
  readonly #seekCard = element(
    'div',
    { class: 'message seek', hidden: true },
    element('div', { class: 'stack' }, this.#seekText, this.#seekBar),
    button({ label: say('common.cancel'), onClick: () => this.#playback.pause() }),
  );
  readonly element = element('div', { class: 'scrubber' }, this.#slider, this.#seekCard);
  readonly #playback: Playback;
  /** The slider's value before its latest input. */
  #shownTick = 0;
  #nextRefreshMs = 0;

  constructor(playback: Playback) {
    this.#playback = playback;
    this.#slider.addEventListener('input', () => this.#follow());
    this.#slider.addEventListener('pointerdown', () => (playback.isScrubbing = true));
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(type, () => (playback.isScrubbing = false));
    }
  }

  update(status: RunStatus): void {
    const { firstTick, lastTick, seeking } = status;
    const { goalTick, isScrubbing } = this.#playback;
    const isDue = !isRunning(status) || performance.now() >= this.#nextRefreshMs;
    if (isDue && !isScrubbing) {
      this.#nextRefreshMs = performance.now() + RUNNING_REFRESH_MS;
      const shown = seeking ? goalTick : Math.min(goalTick, lastTick);
      setAttribute(this.#slider, 'min', firstTick);
      setAttribute(this.#slider, 'max', Math.max(lastTick, shown));
      this.#slider.valueAsNumber = shown;
      this.#noteValue();
    }
    setAttribute(this.#seekCard, 'hidden', seeking === null);
    if (seeking) {
      setText(this.#seekText, say('time.goingTo', goalTick));
      this.#seekBar.value = seeking.fraction;
    }
  }

  /** An arrow key is a step, which is exact even if the slider is behind the world. */
  #follow(): void {
    const playback = this.#playback;
    const tick = this.#slider.valueAsNumber;
    if (!playback.isScrubbing && tick === this.#shownTick - 1) playback.stepBack();
    else if (!playback.isScrubbing && tick === this.#shownTick + 1) playback.step();
    else playback.goTo(tick);
    this.#noteValue();
  }

  #noteValue(): void {
    const { min, max, valueAsNumber } = this.#slider;
    this.#shownTick = valueAsNumber;
    const fraction = (valueAsNumber - Number(min)) / Math.max(1, Number(max) - Number(min));
    this.#slider.style.setProperty('--filled', `${(100 * fraction).toFixed(1)}%`);
  }
}
