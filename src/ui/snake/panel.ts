/** The words around the board: the banner, the best score, and the sections of the side panel. */
import type { Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { SIDE_LIMITS, type SnakeReadouts } from '#shared/snake/types.ts';
import { button, section, segmented } from '#ui/kit/controls.ts';
import { element, facts, note, setText, type IconName } from '#ui/kit/dom.ts';
import { numberField, readout } from '#ui/kit/fields.ts';
import { usesTouch } from '#ui/kit/input.ts';
import { isReplay } from '#ui/shell/player-input.ts';
import type { Controls, Shown } from './controls.ts';
import { recordScore } from './storage.ts';

const PRESETS = [
  { name: 'snake.small', width: 10, height: 10 },
  { name: 'snake.classic', width: 20, height: 20 },
  { name: 'snake.wide', width: 32, height: 20 },
  { name: 'snake.huge', width: 64, height: 40 },
] as const;

/** A piece of the page that follows the game. */
interface Part {
  element: HTMLElement;
  update(shown: Shown): void;
}

/** Says what is happening, and what to do next. It never hides the board. */
export function banner(controls: Controls): Part {
  const headline = element('h2');
  const advice = note();
  const action = (label: Label, icon: IconName, onClick: () => void): HTMLElement =>
    button({ label: say(label), icon, onClick });
  const again = action('snake.newGame', 'plus', () => void controls.newGame());
  const watch = action('snake.watchAgain', 'history', () => void controls.watchAgain());
  const resume = action('game.takeOver', 'play', () => controls.takeOver());
  const words = element('div', { 'aria-live': 'polite' }, headline, advice);
  const buttons = element('div', { class: 'row' }, again, watch, resume);
  return {
    element: element('div', { class: 'snake-banner' }, words, buttons),
    update(shown) {
      const [title, hint] = describe(shown);
      setText(headline, title);
      setText(advice, hint);
      again.hidden = watch.hidden = shown.status.activity !== 'over';
      resume.hidden = !isReplay(shown.status);
    },
  };
}

function describe({ readouts, status }: Shown): [headline: string, advice: string] {
  const { outcome, score, autopilot } = readouts;
  if (outcome !== 'playing') {
    return [say(`snake.outcome.${outcome}`), say('snake.result', score, status.tick)];
  }
  if (isReplay(status)) return [say('game.replay'), say('snake.replayAdvice')];
  if (status.playing && !autopilot) return ['', ''];
  const state = autopilot ? 'watching' : status.tick === 0 ? 'ready' : 'paused';
  return [say(`snake.${state}`), say(`snake.${state}Advice`, usesTouch())];
}

/** Why the score is not all the player's own, if it is not. Such a game sets no best score. */
function whyNoBest({ assisted }: SnakeReadouts, { isOwnGame }: Controls): Label | undefined {
  if (!isOwnGame) return 'snake.noBestFromFile';
  return assisted ? 'snake.noBestAssisted' : undefined;
}

/** The best score on the open size of board. */
export function bestScore(controls: Controls): Part {
  const shown = readout(say('snake.best'));
  let record = { width: 0, height: 0, best: 0 };

  function update({ readouts: game }: Shown): void {
    const { width, height, score } = game;
    const earned = whyNoBest(game, controls) ? 0 : score;
    const isSameBoard = width === record.width && height === record.height;
    if (isSameBoard && earned <= record.best) return;
    if (!isSameBoard) record = { width, height, best: 0 };
    const raise = (best: number): void => {
      if (width !== record.width || height !== record.height) return;
      record.best = Math.max(record.best, best);
      shown.set(record.best);
    };
    raise(earned);
    void recordScore({ width, height }, earned).then(raise);
  }
  return { element: shown.element, update };
}

export function progressSection(controls: Controls): Part {
  const filled = element('progress', { 'aria-label': say('snake.filled') });
  const [length, pace] = [new Text(), new Text()];
  const figures = facts([
    [say('snake.length'), length],
    [say('snake.pace'), pace],
  ]);
  const whyNot = note();
  return {
    element: section(say('snake.thisGame'), figures, filled, whyNot),
    update({ readouts: game }) {
      const reason = whyNoBest(game, controls);
      whyNot.hidden = reason === undefined;
      setText(whyNot, reason ? say(reason) : '');
      filled.max = game.width * game.height;
      filled.value = game.length;
      setText(length, say('snake.squares', game.length, filled.max));
      setText(pace, say('snake.stepsPerSecond', game.stepsPerSecond));
    },
  };
}

export function boardSection(controls: Controls): Part {
  const presets = segmented<(typeof PRESETS)[number] | undefined>({
    label: say('snake.commonSizes'),
    choices: PRESETS.map((preset) => ({ label: say(preset.name), value: preset })),
    value: undefined,
    onChange: (preset) => void controls.newGame(preset),
  });
  const [widthField, heightField] = (['width', 'height'] as const).map((side) => {
    const label = say(`snake.${side}`);
    const onCommit = (squares: number): void => void controls.newGame({ [side]: squares });
    return numberField({ ...SIDE_LIMITS, label, leavesOnEnter: true, onCommit });
  });
  const fields = [presets, widthField, heightField].map((field) => field.element);
  return {
    element: section(say('snake.board'), ...fields, note(say('snake.sizeNote'))),
    update({ readouts: { width, height } }) {
      presets.set(PRESETS.find((preset) => preset.width === width && preset.height === height));
      widthField.set(width);
      heightField.set(height);
    },
  };
}

export function rulesSection(): HTMLElement {
  return section(say('snake.howItGoes'), note(say('snake.rules')), note(say('snake.tryAgain')));
}
