/** The numbers in the laboratory: the table that edits them, and the list of earlier ones. */
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import { UNIT_COLUMNS } from '#shared/battle/balance/report.ts';
import {
  ATTRIBUTES,
  unitCount,
  unitKinds,
  unitName,
  type Roster,
  type UnitKind,
} from '#shared/battle/roster.ts';
import { button, iconButton, relabel, setEnabled } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { picture } from '../art/drawing.ts';
import { BODIES } from '../art/figures.ts';
import type { NumberForm } from './number-form.ts';
import type { StoredRosters } from './stored-rosters.ts';
import {
  SHOWN_ATTRIBUTES,
  attributeText,
  closestSample,
  fromShown,
  isChance,
  toShown,
} from './tuning.ts';

const [NAME_COLUMN, ...RESULT_COLUMNS] = UNIT_COLUMNS;
const MOST_CHANGES_NAMED = 3;

/** Each kind's numbers, which edit `roster` in place, and beside them empty cells for its results. */
export function rosterTable(roster: Roster, form: NumberForm, onEdit: () => void): HTMLElement {
  const numbers = SHOWN_ATTRIBUTES.map((attribute) => {
    const name = message(`attribute.${attribute}`);
    return isChance(attribute) ? say('lab.inPercent', name) : sayMessage(name);
  });
  const headings = [say(NAME_COLUMN), ...numbers, ...RESULT_COLUMNS.map((label) => say(label))];
  const rows = unitKinds(roster).map((kind) => {
    const results = RESULT_COLUMNS.map(() => element('td', { class: 'battle-result' }));
    return element('tr', {}, nameCell(kind), ...numberCells(kind, form, onEdit), ...results);
  });
  return element(
    'table',
    { class: 'battle-roster', 'aria-label': say('lab.roster') },
    element('thead', {}, element('tr', {}, ...headings.map((name) => element('th', {}, name)))),
    element('tbody', {}, ...rows),
  );
}

function nameCell({ name, figure, count }: UnitKind): HTMLElement {
  const label = say('lab.kind', unitName(name), count);
  return element('th', { scope: 'row' }, picture(BODIES[figure]), label);
}

function numberCells(kind: UnitKind, form: NumberForm, onEdit: () => void): HTMLElement[] {
  return SHOWN_ATTRIBUTES.map((attribute) => {
    const { min, max, whole } = ATTRIBUTES[attribute];
    const field = form.field({
      label: say('lab.field', unitName(kind.name), message(`attribute.${attribute}`)),
      value: toShown(attribute, kind[attribute]),
      min,
      max: toShown(attribute, max),
      step: whole ? undefined : 'any',
      onType(value) {
        kind[attribute] = fromShown(attribute, value);
        onEdit();
      },
    });
    field.querySelector('label')?.classList.add('visually-hidden');
    return element('td', {}, field);
  });
}

/** A button for each set of earlier numbers, named by how it differs from the sample of its size. */
export function earlierNumbers(
  stored: StoredRosters,
  match: Roster,
  onChoose: (roster: Roster) => void,
): HTMLElement[] {
  return stored.earlier().map((roster) => {
    const changes = changesIn(roster);
    const units = unitCount(roster);
    const named = changes.slice(0, MOST_CHANGES_NAMED);
    const name = message('lab.changes', named, changes.length - named.length);
    const choose = button({
      label: units === unitCount(match) ? sayMessage(name) : say('lab.ofSize', name, units),
      icon: 'history',
      hint: changes.length > named.length ? say('lab.changes', changes, 0) : undefined,
      onClick: () => onChoose(roster),
    });
    // A forgotten row stays in the list, so that it can be restored and the other rows do not move.
    let isKept = true;
    const bin = iconButton(say('lab.forget'), 'trash', () => {
      isKept = !isKept;
      if (isKept) stored.addEarlier(roster);
      else stored.forget(roster);
      setEnabled(choose, isKept);
      relabel(bin, say(isKept ? 'lab.forget' : 'lab.keep'), isKept ? 'trash' : 'undo');
    });
    return element('li', {}, choose, bin);
  });
}

function changesIn(roster: Roster): Message[] {
  const models = unitKinds(closestSample(roster));
  return unitKinds(roster).flatMap((kind) => {
    const model = models.find(({ name }) => name === kind.name);
    return SHOWN_ATTRIBUTES.filter((each) => kind[each] !== model?.[each]).map((attribute) => {
      const name = message(`attribute.${attribute}`);
      return message('lab.change', unitName(kind.name), name, attributeText(kind, attribute));
    });
  });
}
