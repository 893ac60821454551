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
import type { Gauges } from './gauges.ts';

export interface Transport {
  element: HTMLElement;
  keys: KeyBinding[];
  /** `playLabel` is the main button's name while paused, if it is not "Play". */
  update(status: RunStatus, playLabel?: Message): void;
}

export function createTransport(playback: Playback, gauges: Gauges, readouts: Element): Transport {
  const { toggle, step, stepBack } = playback;
  const scrubber = createScrubber(playback);
  const tick = readout(say('time.tick'));
  const play = button({ label: say('time.play'), icon: 'play', look: 'primary', onClick: toggle });
  const back = iconButton(say('time.stepBack'), 'stepBack', stepBack, say('time.stepBackHint'));
  const forward = iconButton(say('time.step'), 'step', step, say('time.stepHint'));
  const fullSpeed = button({
    label: say('time.fullSpeed'),
    icon: 'bolt',
    hint: say('time.fullSpeedHint'),
    onClick: playback.toggleFullSpeed,
  });
  const pace = selectField<Speed>({
    label: say('time.pace'),
    choices: [...PACES, 'full' as const].map((value) => ({ value, label: speedLabel(value) })),
    value: REAL_TIME,
    onChange: playback.setSpeed,
  });

  return {
    element: element(
      'footer',
      { class: 'transport' },
      scrubber.element,
      element('div', { class: 'steps' }, back, play, forward),
      element('div', { class: 'speeds' }, pace.element, fullSpeed),
      element('div', { class: 'readouts' }, tick.element, readouts, gauges.badge),
      gauges.element,
      goToField(playback),
    ),
    keys: [
      { keys: [' '], description: message('keys.playOrPause'), run: toggle },
      { keys: ['.'], description: message('keys.step'), run: step },
      { keys: [','], description: message('keys.stepBack'), run: stepBack },
      { keys: [']'], description: message('keys.faster'), run: playback.faster },
      { keys: ['['], description: message('keys.slower'), run: playback.slower },
      { keys: ['Home'], description: message('keys.goToStart'), run: playback.goToStart },
      { keys: ['End'], description: message('keys.goToEnd'), run: playback.goToEnd },
    ],
    update(status, playLabel) {
      const { speed, goalTick, isBusy } = playback;
      showPlaying(play, status.playing, playLabel);
      tick.set(status.tick);
      pace.set(speed);
      setPressed(fullSpeed, speed === 'full');
      setEnabled(play, status.playing || !isBusy);
      setEnabled(back, Math.max(status.tick, goalTick) > status.firstTick);
      setEnabled(forward, status.activity !== 'over');
      scrubber.update(status);
      gauges.update(status);
    },
  };
}

function goToField(playback: Playback): HTMLElement {
  const field = numberField({
    label: say('time.goToTick'),
    min: 0,
    max: MAX_TICK,
    placeholder: say('time.goTo'),
    isCommand: true,
    leavesOnEnter: true,
    onCommit: playback.goTo,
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
function createScrubber(playback: Playback): Pick<Transport, 'element' | 'update'> {
  const name = say('time.timeline');
  const slider = element('input', { type: 'range', min: 0, max: 0, 'aria-label': name });
  const seekText = element('p');
  const seekBar = element('progress', { 'aria-label': say('time.seeking') });
  const seekCard = element(
    'div',
    { class: 'message seek', hidden: true },
    element('div', { class: 'stack' }, seekText, seekBar),
    button({ label: say('common.cancel'), onClick: playback.pause }),
  );
  /** The slider's value before its latest input. */
  let shownTick = 0;
  let nextRefreshMs = 0;

  function noteValue(): void {
    const { min, max, valueAsNumber } = slider;
    shownTick = valueAsNumber;
    const fraction = (valueAsNumber - Number(min)) / Math.max(1, Number(max) - Number(min));
    slider.style.setProperty('--filled', `${(100 * fraction).toFixed(1)}%`);
  }

  function update(status: RunStatus): void {
    const { firstTick, lastTick, seeking } = status;
    const { goalTick, isScrubbing } = playback;
    const isDue = !isRunning(status) || performance.now() >= nextRefreshMs;
    if (isDue && !isScrubbing) {
      nextRefreshMs = performance.now() + RUNNING_REFRESH_MS;
      const shown = seeking ? goalTick : Math.min(goalTick, lastTick);
      setAttribute(slider, 'min', firstTick);
      setAttribute(slider, 'max', Math.max(lastTick, shown));
      slider.valueAsNumber = shown;
      noteValue();
    }
    setAttribute(seekCard, 'hidden', seeking === null);
    if (seeking) {
      setText(seekText, say('time.goingTo', goalTick));
      seekBar.value = seeking.fraction;
    }
  }

  slider.addEventListener('input', () => {
    const tick = slider.valueAsNumber;
    // An arrow key is a step, which is exact even if the slider is behind the world.
    if (!playback.isScrubbing && tick === shownTick - 1) playback.stepBack();
    else if (!playback.isScrubbing && tick === shownTick + 1) playback.step();
    else playback.goTo(tick);
    noteValue();
  });
  slider.addEventListener('pointerdown', () => (playback.isScrubbing = true));
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => (playback.isScrubbing = false));
  }
  return { element: element('div', { class: 'scrubber' }, slider, seekCard), update };
}
