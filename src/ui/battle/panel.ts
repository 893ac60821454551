/** The side panel: how the match is set up, and a card for one unit. */
import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { UNIT } from '#shared/battle/frame.ts';
import { FORMATIONS, SIDES, unitName, type Roster, type UnitKind } from '#shared/battle/roster.ts';
import { button, section, setEnabled, setPressed } from '#ui/kit/controls.ts';
import { element, facts, note, setText } from '#ui/kit/dom.ts';
import { selectField, switchField } from '#ui/kit/fields.ts';
import { picture } from './art/drawing.ts';
import { BODIES } from './art/figures.ts';
import type { Game } from './game.ts';
import { SAMPLES, SHOWN_ATTRIBUTES, attributeText } from './laboratory/tuning.ts';
import type { Part, Scene } from './scene.ts';

export function matchSection(game: Game, openSample: (roster: Roster) => void): Part {
  const choices = FORMATIONS.map((value) => ({ value, label: say(`formation.${value}`) }));
  const formations = SIDES.map((side) =>
    selectField({
      label: say('battle.sideFormation', message(`side.${side}`)),
      choices,
      value: game.roster[side].formation,
      onChange: (formation) => game.setFormation(side, formation),
    }),
  );
  const autopilot = switchField({
    label: say('battle.autopilot'),
    value: true,
    onChange: (on) => game.setAutopilot(on),
  });
  const samples = SAMPLES.map(({ id, roster }) =>
    button({ label: say(`battle.sample.${id}`), onClick: () => openSample(roster) }),
  );
  const fields = [...formations, autopilot].map((field) => field.element);
  return {
    element: section(say('battle.match'), element('div', { class: 'row' }, ...samples), ...fields),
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
  const [health, record] = [element('p'), note()];
  const playAs = button({
    label: say('battle.playAs'),
    icon: 'target',
    onClick: () => game.playAs(game.inspected),
  });
  let shownCast = '';
  let shownKind = '';

  function update(scene: Scene): void {
    const id = game.inspected;
    const kind = scene.kindOf(id);
    const castKey = scene.kinds.map(({ name, figure }) => name + figure).join();
    if (castKey !== shownCast) {
      cast.replaceChildren(...scene.kinds.map((one, at) => castButton(game, one, at)));
      shownCast = castKey;
    }
    const kindKey = JSON.stringify(kind);
    if (kindKey !== shownKind) card.replaceChildren(...describeKind(kind, health));
    shownKind = kindKey;

    const kindIndex = scene.read(id, UNIT.kind);
    cast.querySelectorAll('button').forEach((key, at) => setPressed(key, at === kindIndex));
    const left = scene.read(id, UNIT.health);
    setText(health, left > 0 ? say('battle.health', left, kind.health) : say('battle.fallen'));
    const [dealt, healed] = [scene.read(id, UNIT.damageDone), scene.read(id, UNIT.healingDone)];
    setText(record, say('battle.record', dealt, healed));
    setEnabled(playAs, game.canPlayAs(id) && id !== scene.readouts.player.unit);
  }
  return { element: section(say('battle.unit'), cast, card, record, playAs), card, update };
}

function castButton(game: Game, { name, figure }: UnitKind, kind: number): HTMLElement {
  const title = sayMessage(unitName(name));
  const attributes = { type: 'button', 'aria-label': title, title };
  const made = element('button', attributes, picture(BODIES[figure]));
  made.addEventListener('click', () => game.inspectKind(kind));
  return made;
}

function describeKind(kind: UnitKind, health: HTMLElement): HTMLElement[] {
  const name = element('h3', {}, sayMessage(unitName(kind.name)));
  const gift = note(say(`figure.${kind.figure}.gift`));
  const words = element('div', {}, name, health, gift);
  const shown = SHOWN_ATTRIBUTES.filter((each) => each !== 'health');
  return [
    element('div', { class: 'battle-card' }, picture(BODIES[kind.figure]), words),
    facts(shown.map((each) => [say(`attribute.${each}`), attributeText(kind, each)])),
  ];
}
