/** The side panel: how the match is set up, and a card for one unit. */
import { UNIT } from '#shared/battle/frame.ts';
import { GRAND_ROSTER } from '#shared/battle/grand-roster.ts';
import {
  FORMATIONS,
  SIDES,
  STANDARD_ROSTER,
  type Roster,
  type UnitKind,
} from '#shared/battle/roster.ts';
import {
  button,
  element,
  section,
  selectField,
  setEnabled,
  setPressed,
  setText,
  switchField,
} from '#ui/kit/index.ts';
import { CAST } from './art/cast.ts';
import { picture } from './art/drawing.ts';
import type { Game } from './game.ts';
import type { Part, Scene } from './scene.ts';
import { ATTRIBUTE_NAMES, SIDE_NAMES, attributeText, formationName } from './wording.ts';

export function matchSection(game: Game, openSample: (roster: Roster) => void): Part {
  const choices = FORMATIONS.map((value) => ({ value, label: formationName(value) }));
  const formations = SIDES.map((side) =>
    selectField({
      label: `${SIDE_NAMES[side]}’ formation`,
      choices,
      value: STANDARD_ROSTER[side].formation,
      onChange: (formation) => game.setFormation(side, formation),
    }),
  );
  const autopilot = switchField({
    label: 'Autopilot',
    value: true,
    onChange: (on) => game.setAutopilot(on),
  });
  const scenarios = element(
    'div',
    { class: 'row' },
    button({
      label: 'Standard battle',
      onClick: () => openSample(STANDARD_ROSTER),
    }),
    button({ label: '10,000 units', onClick: () => openSample(GRAND_ROSTER) }),
  );
  return {
    element: section(
      'Match',
      scenarios,
      ...formations.map((field) => field.element),
      autopilot.element,
    ),
    update({ tick, readouts }) {
      formations.forEach((field, at) => {
        field.set(readouts.roster[SIDES[at]].formation);
        field.control.disabled = tick > 0;
      });
      autopilot.set(readouts.player.autopilot);
      autopilot.control.disabled = readouts.outcome !== null;
    },
  };
}

export function unitSection(game: Game): Part & { card: HTMLElement } {
  const cast = element('div', { class: 'battle-cast' });
  const card = element('div', { class: 'stack' });
  const [health, record] = [element('p'), element('p', { class: 'muted' })];
  const playAs = button({
    label: 'Control this unit',
    icon: 'target',
    onClick: () => game.playAs(game.inspected),
  });
  let shownCast = '';
  let shownKind = '';

  function update(scene: Scene): void {
    const id = game.inspected;
    const kind = scene.kindOf(id);
    const castKey = scene.kinds.map(({ name, figure }) => name + figure).join();
    if (castKey !== shownCast)
      cast.replaceChildren(...scene.kinds.map((one, at) => castButton(game, one, at)));
    shownCast = castKey;
    const kindKey = JSON.stringify(kind);
    if (kindKey !== shownKind) card.replaceChildren(...describeKind(kind, health));
    shownKind = kindKey;

    cast
      .querySelectorAll('button')
      .forEach((key, at) => setPressed(key, at === scene.read(id, UNIT.kind)));
    setText(
      health,
      scene.isAlive(id) ? `Health ${scene.read(id, UNIT.health)} of ${kind.health}` : 'Fallen',
    );
    setText(
      record,
      `Has dealt ${scene.read(id, UNIT.damageDone)} and healed ${scene.read(id, UNIT.healingDone)}`,
    );
    setEnabled(playAs, game.canPlayAs(id) && id !== scene.readouts.player.unit);
  }
  return { element: section('Unit', cast, card, record, playAs), card, update };
}

function castButton(game: Game, { name, figure }: UnitKind, kind: number): HTMLElement {
  const made = element(
    'button',
    { type: 'button', 'aria-label': name, title: name },
    picture(CAST[figure].body),
  );
  made.addEventListener('click', () => game.inspectKind(kind));
  return made;
}

function describeKind(kind: UnitKind, health: HTMLElement): HTMLElement[] {
  const { body, gift } = CAST[kind.figure];
  const words = element(
    'div',
    {},
    element('h3', {}, kind.name),
    health,
    element('p', { class: 'muted' }, gift),
  );
  const facts = ATTRIBUTE_NAMES.filter(([attribute]) => attribute !== 'health').flatMap(
    ([attribute, name]) => [
      element('dt', {}, name),
      element('dd', {}, attributeText(kind, attribute)),
    ],
  );
  return [
    element('div', { class: 'battle-card' }, picture(body), words),
    element('dl', { class: 'facts battle-facts' }, ...facts),
  ];
}
