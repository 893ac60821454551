/** What floats over the field: each side's standing, the keys, the replay bar and the result. */
import { message, type Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { FIGURES, SIDES, type Figure, type Side } from '#shared/battle/roster.ts';
import type { BattleTypes, Outcome } from '#shared/battle/types.ts';
import { button } from '#ui/kit/controls.ts';
import { element, setAttribute, setText, type IconName } from '#ui/kit/dom.ts';
import type { Shell } from '#ui/shell/view.ts';
import { CAPTIVE, PANGOLIN, RAINBOW, TOMBSTONES } from './art/cast.ts';
import { picture, type Drawing } from './art/drawing.ts';
import { BODIES } from './art/figures.ts';
import type { Game } from './game.ts';
import type { Part, Scene } from './scene.ts';

const SURPRISE_DELAY_MS = 1000;

const bodies = (figures: readonly Figure[]): Drawing[] => figures.map((figure) => BODIES[figure]);

const PARADES: Record<Outcome, readonly Drawing[]> = {
  brothers: bodies(FIGURES.slice(0, FIGURES.indexOf('snake'))),
  demons: bodies(['bat', 'toad', 'snake', 'scorpion', 'toad', 'bat']),
  draw: [TOMBSTONES.brothers, TOMBSTONES.demons],
};
const SURPRISES = { brothers: [RAINBOW, CAPTIVE], demons: [PANGOLIN] };

/** Puts them on the stage, and returns what brings them up to date. */
export function mountOverlays(
  { stage, isEmbedded }: Shell<BattleTypes>,
  game: Game,
  takeOver: () => void,
): (scene: Scene) => void {
  const standings = SIDES.map(standing);
  const hints = keyHints(isEmbedded);
  const hint = say('battle.takeOverHint');
  const replayBar = element(
    'div',
    { class: 'float top centre row battle-replay', hidden: true },
    element('strong', {}, say('game.replay')),
    button({ label: say('game.takeOver'), icon: 'play', hint, onClick: takeOver }),
  );
  const victory = element('div', { class: 'battle-victory', 'aria-live': 'polite' });
  stage.append(...standings.map((part) => part.element), hints, replayBar, victory);

  let shownOutcome: Outcome | null = null;
  return (scene) => {
    const { outcome } = scene.readouts;
    for (const part of standings) part.update(scene);
    hints.hidden = scene.isReplay || outcome !== null;
    replayBar.hidden = !scene.isReplay;
    if (outcome === shownOutcome) return;
    shownOutcome = outcome;
    const card = outcome && endingCard(game, outcome);
    victory.replaceChildren(...(card ? [card] : []));
    // The card takes the focus, and not a button, which a player's last key might press.
    if (isFocusOnStage()) card?.focus({ preventScroll: true });
  };
}

function standing(side: Side): Part {
  const living = element('span');
  const label = say('battle.sideHealth', message(`side.${side}`));
  const strength = element('progress', { max: 1, 'aria-label': label });
  const card = element(
    'div',
    { class: `float top ${side === 'brothers' ? 'left' : 'right'} battle-standing ${side}` },
    picture(side === 'brothers' ? BODIES.red : BODIES.snake),
    element('p', {}, element('strong', {}, say(`side.${side}`)), living),
    strength,
  );
  return {
    element: card,
    update({ tick, readouts }: Scene) {
      const left = say('battle.left', readouts.living[side]);
      setText(living, tick === 0 ? say(`formation.${readouts.roster[side].formation}`) : left);
      setAttribute(strength, 'value', readouts.strength[side].toFixed(3));
    },
  };
}

function keyHints(isEmbedded: boolean): HTMLElement {
  const hints: [keys: string, action: Label][] = [
    [say('battle.key.space'), 'battle.hint.play'],
    ['← ↑ ↓ →', 'battle.hint.move'],
    ['W A S D', 'battle.hint.shoot'],
    [isEmbedded ? 'E' : say('battle.key.tab'), 'battle.hint.changeUnit'],
    [say('battle.key.escape'), 'battle.hint.leave'],
    ['F', 'battle.hint.formation'],
  ];
  const parts = hints.map(([keys, action]) =>
    element('span', {}, element('kbd', {}, keys), say(action)),
  );
  return element('p', { class: 'float bottom centre battle-hints' }, ...parts);
}

/** An embedded game must not take the focus from the page around it. */
function isFocusOnStage(): boolean {
  return document.hasFocus() && (document.activeElement?.matches('body, .stage *') ?? false);
}

function endingCard(game: Game, outcome: Outcome): HTMLElement {
  const stage = element('div', { class: 'battle-surprise', hidden: outcome === 'draw' });
  if (outcome !== 'draw') {
    const guests = element('div', {}, ...SURPRISES[outcome].map(picture));
    const caption = element('p', {}, say(`battle.surprise.${outcome}`));
    setTimeout(() => stage.append(guests, caption), SURPRISE_DELAY_MS);
  }
  const action = (label: Label, icon: IconName, run: () => Promise<unknown>): HTMLElement =>
    button({ label: say(label), icon, onClick: () => void run() });
  const watch = action('battle.watchReplay', 'history', () => game.replay());
  const again = action('battle.fightAgain', 'restart', () => game.newMatch());
  const region = { 'aria-label': say('battle.result'), tabindex: -1 };
  return element(
    'section',
    { class: `float stack battle-ending ${outcome}`, ...region },
    element('h2', {}, say(`battle.outcome.${outcome}`)),
    element('div', { class: 'battle-parade' }, ...PARADES[outcome].map(picture)),
    stage,
    element('div', { class: 'row' }, watch, again),
  );
}
