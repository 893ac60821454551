import { button, element, setText } from '#ui/kit/index.ts';
import { isRewound, type Controls, type Shown } from './controls.ts';
import { OUTCOME_TITLES, applesInSteps } from './wording.ts';

const isTouch = matchMedia('(pointer: coarse)');

/** The words by the board: what is happening, and what to do next. It never hides the board. */
export function banner(controls: Controls): { element: HTMLElement; update(shown: Shown): void } {
  const headline = element('h2');
  const advice = element('p', { class: 'muted' });
  const again = button({
    label: 'New game',
    icon: 'plus',
    onClick: () => void controls.newGame(),
  });
  const watch = button({
    label: 'Watch again',
    icon: 'history',
    onClick: () => void controls.watchAgain(),
  });
  const resume = button({
    label: 'Take over here',
    icon: 'play',
    onClick: () => controls.takeOver(),
  });

  return {
    element: element(
      'div',
      { class: 'snake-banner' },
      element('div', { 'aria-live': 'polite' }, headline, advice),
      element('div', { class: 'row' }, again, watch, resume),
    ),
    update(shown) {
      const [title, hint] = describe(shown);
      setText(headline, title);
      setText(advice, hint);
      again.hidden = watch.hidden = shown.status.activity !== 'over';
      resume.hidden = !isRewound(shown);
    },
  };
}

function describe(shown: Shown): [headline: string, advice: string] {
  const { outcome, score, autopilot } = shown.readouts;
  const { playing, tick } = shown.status;
  const eaten = `${applesInSteps(score, tick)}.`;
  const steer = isTouch.matches ? 'Swipe' : 'Press an arrow key or W A S D';

  if (outcome !== 'playing') return [OUTCOME_TITLES[outcome], eaten];
  if (isRewound(shown)) return ['Replay', 'Steer, or take over, to play on from this step.'];
  if (autopilot) return ['On autopilot', `${steer} to take over.`];
  if (playing) return ['', ''];
  return tick === 0 ? ['Ready', `${steer} to set off.`] : ['Paused', `${steer} to go on.`];
}
