import type { Report } from '#shared/battle/balance/report.ts';
import { UNIT_COLUMNS, summarise } from '#shared/battle/balance/summary.ts';
import { ATTRIBUTES, unitKinds, type Roster, type UnitKind } from '#shared/battle/roster.ts';
import { element, setText } from '#ui/kit/index.ts';
import { CAST } from '../art/cast.ts';
import { picture } from '../art/drawing.ts';
import { ATTRIBUTE_NAMES, fromShown, isChance, toShown } from '../wording.ts';
import type { NumberForm } from './number-form.ts';

const RESULT_COLUMNS = UNIT_COLUMNS.slice(1);

export interface RosterTable {
  element: HTMLElement;
  show(report: Report): void;
}

/** Each kind's numbers, which edit `roster` in place, and beside them how that kind fared. */
export function rosterTable(roster: Roster, form: NumberForm, onEdit: () => void): RosterTable {
  const kinds = unitKinds(roster);
  const results = kinds.map(() => RESULT_COLUMNS.map(() => element('td')));
  const numbers = ATTRIBUTE_NAMES.map(([attribute, name]) =>
    isChance(attribute) ? `${name} %` : name,
  );
  const headings = [UNIT_COLUMNS[0], ...numbers, ...RESULT_COLUMNS];
  const rows = kinds.map((kind, at) =>
    element('tr', {}, nameCell(kind), ...numberCells(kind, form, onEdit), ...results[at]),
  );
  const table = element(
    'table',
    { class: 'battle-roster', 'aria-label': 'Roster' },
    element('thead', {}, element('tr', {}, ...headings.map((name) => element('th', {}, name)))),
    element('tbody', {}, ...rows),
  );
  return {
    element: table,
    show(report) {
      const figures = summarise(report).units;
      results.forEach((cells, row) => {
        cells.forEach((cell, column) => setText(cell, figures[row][column + 1]));
      });
    },
  };
}

function nameCell({ name, figure, count }: UnitKind): HTMLElement {
  return element(
    'th',
    { scope: 'row' },
    picture(CAST[figure].body),
    count > 1 ? `${name} (${count})` : name,
  );
}

function numberCells(kind: UnitKind, form: NumberForm, onEdit: () => void): HTMLElement[] {
  return ATTRIBUTE_NAMES.map(([attribute, name]) => {
    const { min, max, whole } = ATTRIBUTES[attribute];
    const field = form.field({
      label: `${kind.name}: ${name}`,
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
