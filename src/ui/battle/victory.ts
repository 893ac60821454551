import { FIGURES, type Figure } from '#shared/battle/roster.ts';
import type { Outcome } from '#shared/battle/types.ts';
import { button, element } from '#ui/kit/index.ts';
import { CAST } from './art/cast.ts';
import { picture, type Drawing } from './art/drawing.ts';
import { CAPTIVE, PANGOLIN, RAINBOW, TOMBSTONES } from './art/props.ts';
import type { Game } from './game.ts';
import type { Part } from './scene.ts';
import { OUTCOME_TITLES } from './wording.ts';

const SURPRISE_DELAY_MS = 1000;

interface Ending {
  cast: readonly Drawing[];
  surprise?: { guests: readonly Drawing[]; caption: string };
}

const bodies = (figures: readonly Figure[]): Drawing[] =>
  figures.map((figure) => CAST[figure].body);

const ENDINGS: Record<Outcome, Ending> = {
  brothers: {
    cast: bodies(FIGURES.slice(0, FIGURES.indexOf('snake'))),
    surprise: {
      guests: [RAINBOW, CAPTIVE],
      caption: 'The magic gourd has hiccups. Somebody in it is very cross.',
    },
  },
  demons: {
    cast: bodies(['bat', 'toad', 'snake', 'scorpion', 'toad', 'bat']),
    surprise: {
      guests: [PANGOLIN],
      caption: 'But a pangolin has slipped away with one last seed…',
    },
  },
  draw: { cast: [TOMBSTONES.brothers, TOMBSTONES.demons] },
};

/** Shown while the frame is a match's last. */
export function victoryScreen(game: Game): Part {
  const screen = element('div', { class: 'battle-victory', 'aria-live': 'polite' });
  let shown: Outcome | null = null;
  return {
    element: screen,
    update({ readouts: { outcome } }) {
      if (outcome === shown) return;
      shown = outcome;
      const card = outcome && endingCard(game, outcome);
      screen.replaceChildren(...(card ? [card] : []));
      // The card takes the focus, and not a button, which a player's last key might press.
      if (isFocusOnStage()) card?.focus({ preventScroll: true });
    },
  };
}

/** A frame must not take the focus from the page round it. */
function isFocusOnStage(): boolean {
  return document.hasFocus() && (document.activeElement?.matches('body, .stage *') ?? false);
}

function endingCard(game: Game, outcome: Outcome): HTMLElement {
  const { cast, surprise } = ENDINGS[outcome];
  const stage = element('div', { class: 'battle-surprise', hidden: !surprise });
  if (surprise) {
    const guests = element('div', {}, ...surprise.guests.map((guest) => picture(guest)));
    setTimeout(() => stage.append(guests, element('p', {}, surprise.caption)), SURPRISE_DELAY_MS);
  }
  return element(
    'section',
    { class: `float stack battle-ending ${outcome}`, 'aria-label': 'Result', tabindex: -1 },
    element('h2', {}, OUTCOME_TITLES[outcome]),
    element('div', { class: 'battle-parade' }, ...cast.map((body) => picture(body))),
    stage,
    element(
      'div',
      { class: 'row' },
      button({ label: 'Watch replay', icon: 'history', onClick: () => void game.replay() }),
      button({ label: 'Fight again', icon: 'restart', onClick: () => void game.newMatch() }),
    ),
  );
}
