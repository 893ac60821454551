import type { Report } from '#shared/battle/balance/report.ts';
import { UNIT_COLUMNS, summarise } from '#shared/battle/balance/summary.ts';
import { ATTRIBUTES, unitKinds, type Roster, type UnitKind } from '#shared/battle/roster.ts';
import { element, setText } from '#ui/kit/index.ts';
import { CAST } from '../art/cast.ts';
import { picture } from '../art/drawing.ts';
import { ATTRIBUTE_NAMES } from '../wording.ts';
import type { NumberForm } from './number-form.ts';

const RESULT_COLUMNS = UNIT_COLUMNS.slice(1);

export interface RosterTable {
  element: HTMLElement;
  show(report: Report | undefined): void;
}

/** Each kind's numbers, which edit `roster` in place, and beside them how that kind fared. */
export function rosterTable(roster: Roster, form: NumberForm, onEdit: () => void): RosterTable {
  const kinds = unitKinds(roster);
  const results = kinds.map(() => RESULT_COLUMNS.map(() => element('td')));
  const headings = [UNIT_COLUMNS[0], ...ATTRIBUTE_NAMES.map(([, name]) => name), ...RESULT_COLUMNS];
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
      const figures = report && report.runs > 0 ? summarise(report).units : undefined;
      results.forEach((cells, row) => {
        cells.forEach((cell, column) => setText(cell, figures?.[row][column + 1] ?? ''));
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
      value: kind[attribute],
      min,
      max,
      step: whole ? undefined : 'any',
      onType(value) {
        kind[attribute] = value;
        onEdit();
      },
    });
    field.querySelector('label')?.classList.add('visually-hidden');
    return element('td', {}, field);
  });
}
