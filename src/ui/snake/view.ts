import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { parseBoardSize, type SnakeReadouts, type SnakeTypes } from '#shared/snake/types.ts';
import { button, setPressed } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { StepClock, prefersReducedMotion, requestFrame, trackedCanvas } from '#ui/kit/drawing.ts';
import { readout } from '#ui/kit/fields.ts';
import { clickOnSecondFinger } from '#ui/kit/input.ts';
import { isSwitchedOn } from '#ui/shell/address.ts';
import { exportMenu } from '#ui/shell/export-menu.ts';
import type { KeyBinding, NewWorld, Shell, View, ViewKind } from '#ui/shell/view.ts';
import { VideoExport } from '#ui/video/video-export.ts';
import { Controls, gameOf, watchSwipes } from './controls.ts';
import { paintGame, videoSubject } from './painter.ts';
import { banner, bestScore, boardSection, progressSection, rulesSection } from './panel.ts';
import './snake.css';

export const view: ViewKind<SnakeTypes> = {
  name: 'snake',
  playLabel: message('snake.start'),
  fromLink: gameInLink,
  sizeOf: ({ width, height, score }) => message('snake.size', { width, height }, score),
  mount,
};

const STEERING_KEYS = [
  { direction: 'up', keys: ['ArrowUp', 'w'] },
  { direction: 'left', keys: ['ArrowLeft', 'a'] },
  { direction: 'down', keys: ['ArrowDown', 's'] },
  { direction: 'right', keys: ['ArrowRight', 'd'] },
] as const;

function mount(shell: Shell<SnakeTypes>): View<SnakeTypes> {
  const canvas = trackedCanvas({ label: say('snake.picture'), signal: shell.signal });
  const controls = new Controls(shell, canvas.element);
  const advice = banner(controls);
  const [score, largeScore] = [readout(say('snake.score')), readout(say('snake.score'))];
  // The best score is stored, and an embedded game stores nothing.
  const best = shell.isEmbedded ? undefined : bestScore(controls);
  const progress = progressSection(controls);
  const board = boardSection(controls);
  const actions = actionButtons(controls);
  const [autopilot] = actions;
  const video = new VideoExport(shell, videoSubject);

  const frame = element('div', { class: 'snake-frame' }, canvas.element);
  const phoneActions = element('div', { class: 'row snake-actions' });
  const stage = element('div', { class: 'snake-stage' }, phoneActions, frame, advice.element);
  shell.stage.append(stage);
  shell.actions.classList.add('snake-top-actions');
  shell.actions.append(exportMenu(shell, [video.menuItem]));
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
    legend: element('div', {}, largeScore.element),
    opened: (_newWorld, isFromFile, attachment) => controls.opened(isFromFile, attachment),
    play: () => void controls.play(),
    lookAway: () => controls.lookAway(),

    update({ status, readouts, body }, isNew, nowMs) {
      if (isNew) {
        for (const part of [controls, advice, video, best, progress, board]) {
          part?.update({ status, readouts });
        }
        for (const each of [score, largeScore]) each.set(readouts.score);
        setPressed(autopilot, readouts.autopilot);
      }
      const glide = clock.progress(status.tick, glideMs(status, readouts), nowMs);
      if (glide < 1) requestFrame();
      if (!canvas.resize() && !isNew && glide === paintedGlide) return false;
      paintGame(canvas.element, { readouts, body }, glide);
      paintedGlide = glide;
      return true;
    },
  };
}

function glideMs({ speed }: RunStatus, { stepsPerSecond }: SnakeReadouts): number {
  return speed === 'full' || prefersReducedMotion() ? 0 : 1000 / (speed * stepsPerSecond);
}

function gameInLink(link: URLSearchParams): NewWorld<SnakeTypes> {
  const [size, seed] = [link.get('size'), link.get('seed')];
  // Nobody is at the keys of a game that starts by itself.
  const autopilot = isSwitchedOn(link, 'play');
  const board = size === null ? undefined : parseBoardSize(size);
  return gameOf({ seed: seed === null ? undefined : Number(seed), autopilot }, board);
}

function actionButtons(controls: Controls): HTMLButtonElement[] {
  const actions = [
    { id: 'autopilot', icon: 'target', onClick: () => void controls.toggleAutopilot() },
    { id: 'save', icon: 'bookmark', onClick: () => void controls.saveGame() },
    { id: 'reload', icon: 'restart', onClick: () => void controls.reload() },
  ] as const;
  return actions.map(({ id, ...action }) =>
    button({ ...action, label: say(`snake.${id}`), hint: say(`snake.${id}Hint`), look: 'quiet' }),
  );
}

/** On an upright phone the buttons go on the stage, because the top bar would show only their icons. */
function placeActions(actions: Node[], shell: Shell<SnakeTypes>, onStage: HTMLElement): void {
  const isNarrow = matchMedia('(max-width: 559px), (max-width: 760px) and (min-height: 501px)');
  const place = (): void => (isNarrow.matches ? onStage : shell.actions).prepend(...actions);
  isNarrow.addEventListener('change', place, { signal: shell.signal });
  place();
}

function keyBindings(controls: Controls): KeyBinding[] {
  const steering = STEERING_KEYS.map(({ direction, keys }) => ({
    keys,
    description: message('snake.turn', direction),
    run: () => void controls.steer(direction),
    // A binding with a `release` does not repeat. A held key that repeated would undo a later turn.
    release: () => undefined,
  }));
  return [
    ...steering,
    {
      keys: ['p'],
      description: message('snake.autopilotKey'),
      run: () => controls.toggleAutopilotByKey(),
    },
    { keys: ['t'], description: message('game.takeOverKey'), run: () => controls.takeOver() },
    { keys: ['n'], description: message('snake.newGame'), run: () => void controls.newGame() },
  ];
}
