import type { RunStatus } from '#shared/protocol.ts';
import { parseBoardSize } from '#shared/snake/board-size.ts';
import type { Direction, SnakeReadouts, SnakeSetup, SnakeTypes } from '#shared/snake/types.ts';
import {
  StepClock,
  button,
  element,
  menu,
  prefersReducedMotion,
  readout,
  requestFrame,
  setPressed,
  trackedCanvas,
} from '#ui/kit/index.ts';
import { isSwitchedOn } from '#ui/shell/address.ts';
import { clickOnSecondFinger } from '#ui/shell/second-finger.ts';
import type { KeyBinding, Shell, View, ViewKind } from '#ui/shell/view.ts';
import { VideoExport } from '#ui/video/video-export.ts';
import { banner } from './banner.ts';
import { bestScore } from './best-score.ts';
import { Controls, gameOf } from './controls.ts';
import { Painter } from './painter.ts';
import { boardSection, progressSection, rulesSection } from './panel.ts';
import './snake.css';
import { watchSwipes } from './swipe.ts';
import { videoSubject } from './video-subject.ts';

export const view: ViewKind<SnakeTypes> = {
  name: 'snake',
  title: 'Snake',
  playLabel: 'Start',
  fromLink: (link) => gameOf(setupFrom(link)),
  sizeOf: ({ width, height, score }) => `${width} × ${height}, score ${score}`,
  mount,
};

const STEERING_KEYS: [direction: Direction, ...keys: string[]][] = [
  ['up', 'ArrowUp', 'w'],
  ['left', 'ArrowLeft', 'a'],
  ['down', 'ArrowDown', 's'],
  ['right', 'ArrowRight', 'd'],
];

function mount(shell: Shell<SnakeTypes>): View<SnakeTypes> {
  const canvas = trackedCanvas({ label: 'The snake on its board', signal: shell.signal });
  const controls = new Controls(shell, canvas.element);
  const painter = new Painter(canvas.element);
  const message = banner(controls);
  const score = readout('Score');
  // The best score is stored, and an embedded game stores nothing.
  const best = shell.isEmbedded ? undefined : bestScore();
  const progress = progressSection();
  const board = boardSection(controls);
  const actions = actionButtons(controls);
  const [autopilot] = actions;
  const video = new VideoExport(shell, videoSubject);

  const frame = element('div', { class: 'snake-frame' }, canvas.element);
  const phoneActions = element('div', { class: 'row snake-actions' });
  const stage = element('div', { class: 'snake-stage' }, phoneActions, frame, message.element);
  shell.stage.append(stage);
  shell.actions.classList.add('snake-top-actions');
  shell.actions.append(
    menu({ label: 'Export', icon: 'export', look: 'quiet', hint: 'Export a video' }, [
      video.menuItem,
    ]),
  );
  placeActions(actions, shell, phoneActions);
  shell.readouts.append(score.element);
  if (best) shell.readouts.append(best.element);
  shell.panel.append(progress.element, board.element, rulesSection());
  watchSwipes(stage, (direction) => void controls.steer(direction));
  clickOnSecondFinger(shell.signal);

  const clock = new StepClock();
  let paintedGlide = NaN;
  return {
    keys: keyBindings(controls),
    opened: (_newWorld, isFromFile, attachment) => controls.opened(isFromFile, attachment),
    play: () => void controls.play(),
    lookAway: () => controls.lookAway(),
    dispose: () => undefined,

    update({ status, readouts, body }, isNew, nowMs) {
      if (isNew) {
        controls.update({ status, readouts });
        message.update({ status, readouts });
        video.update({ status, readouts });
        score.set(readouts.score);
        setPressed(autopilot, readouts.autopilot);
        for (const part of [best, progress, board]) part?.update(readouts, controls.isOwnGame);
      }
      const glide = clock.progress(status.tick, glideMs(status, readouts), nowMs);
      if (glide < 1) requestFrame();
      if (!canvas.resize() && !isNew && glide === paintedGlide) return false;
      painter.paint({ readouts, body }, glide);
      paintedGlide = glide;
      return true;
    },
  };
}

function glideMs({ speed }: RunStatus, { stepsPerSecond }: SnakeReadouts): number {
  return speed === 'full' || prefersReducedMotion() ? 0 : 1000 / (speed * stepsPerSecond);
}

function setupFrom(link: URLSearchParams): Partial<SnakeSetup> {
  const [size, seed] = [link.get('size'), link.get('seed')];
  return {
    ...(size !== null && parseBoardSize(size)),
    ...(seed !== null && { seed: Number(seed) }),
    // Nobody is at the keys of a game that starts by itself.
    autopilot: isSwitchedOn(link, 'play'),
  };
}

function actionButtons(controls: Controls): HTMLButtonElement[] {
  return [
    button({
      label: 'Autopilot',
      icon: 'target',
      look: 'quiet',
      hint: 'Let the snake steer itself (P)',
      onClick: () => void controls.toggleAutopilot(),
    }),
    button({
      label: 'Save game',
      icon: 'bookmark',
      look: 'quiet',
      hint: 'Pause, and keep this game in the browser',
      onClick: () => void controls.saveGame(),
    }),
    button({
      label: 'Reload',
      icon: 'restart',
      look: 'quiet',
      hint: 'Go back to the game that was last saved',
      onClick: () => void controls.reload(),
    }),
  ];
}

/** On an upright phone the buttons go on the stage, because the top bar would show only their icons. */
function placeActions(
  actions: HTMLElement[],
  shell: Shell<SnakeTypes>,
  onStage: HTMLElement,
): void {
  const isNarrow = matchMedia('(max-width: 559px), (max-width: 760px) and (min-height: 501px)');
  const place = (): void => (isNarrow.matches ? onStage : shell.actions).prepend(...actions);
  isNarrow.addEventListener('change', place, { signal: shell.signal });
  place();
}

function keyBindings(controls: Controls): KeyBinding[] {
  const steering = STEERING_KEYS.map(([direction, ...keys]) => ({
    keys,
    description: `Turn ${direction}`,
    run: () => void controls.steer(direction),
    // A binding with a `release` does not repeat. A held key that repeated would undo a later turn.
    release: () => undefined,
  }));
  return [
    ...steering,
    { keys: ['p'], description: 'Autopilot on or off', run: () => controls.toggleAutopilotByKey() },
    { keys: ['t'], description: 'Take over from a replay', run: () => controls.takeOver() },
    { keys: ['n'], description: 'New game', run: () => void controls.newGame() },
  ];
}
