import { MAX_SNAKE_SIDE, MIN_SNAKE_SIDE } from '#shared/limits.ts';
import type { SnakeReadouts } from '#shared/snake/types.ts';
import { element, numberField, section, segmented, setText } from '#ui/kit/index.ts';
import { whyNoBest } from './best-score.ts';
import type { Controls } from './controls.ts';

const PRESETS = [
  { label: 'Small', width: 10, height: 10 },
  { label: 'Classic', width: 20, height: 20 },
  { label: 'Wide', width: 32, height: 20 },
  { label: 'Huge', width: 64, height: 40 },
];

interface Part {
  element: HTMLElement;
  update(game: SnakeReadouts, isOwnGame: boolean): void;
}

export function progressSection(): Part {
  const filled = element('progress', { 'aria-label': 'Board filled' });
  const [length, pace] = [element('dd'), element('dd')];
  const facts = element(
    'dl',
    { class: 'facts' },
    element('dt', {}, 'Length'),
    length,
    element('dt', {}, 'Pace'),
    pace,
  );
  const note = element('p', { class: 'muted' });
  return {
    element: section('This game', facts, filled, note),
    update(game, isOwnGame) {
      const reason = whyNoBest(game, isOwnGame);
      note.hidden = reason === undefined;
      setText(note, reason ?? '');
      filled.max = game.width * game.height;
      filled.value = game.length;
      setText(length, `${game.length} of ${filled.max} squares`);
      setText(pace, `${game.stepsPerSecond.toFixed(1)} steps a second`);
    },
  };
}

export function boardSection(controls: Controls): Part {
  const presets = segmented<(typeof PRESETS)[number] | undefined>({
    label: 'Common sizes',
    choices: PRESETS.map((preset) => ({ label: preset.label, value: preset })),
    value: undefined,
    onChange: (preset) => void controls.newGame(preset),
  });
  const side = { min: MIN_SNAKE_SIDE, max: MAX_SNAKE_SIDE, leavesOnEnter: true };
  const widthField = numberField({
    ...side,
    label: 'Width',
    onCommit: (width) => void controls.newGame({ width }),
  });
  const heightField = numberField({
    ...side,
    label: 'Height',
    onCommit: (height) => void controls.newGame({ height }),
  });
  const note = element('p', { class: 'muted' }, 'Choosing a size begins a new game.');
  return {
    element: section('Board', presets.element, widthField.element, heightField.element, note),
    update({ width, height }) {
      presets.set(PRESETS.find((preset) => preset.width === width && preset.height === height));
      widthField.set(width);
      heightField.set(height);
    },
  };
}

export function rulesSection(): HTMLElement {
  const paragraphs = [
    'Each apple makes the snake longer and faster. Keep clear of the walls and your own body, and fill the board to win.',
    'Drag the timeline back to any step, and take over there to try again.',
  ];
  return section(
    'How it goes',
    ...paragraphs.map((text) => element('p', { class: 'muted' }, text)),
  );
}
