import { sayMessage } from '#messages/say.ts';
import { INDEX_LABELS } from '#shared/cells/index-labels.ts';
import { INDEX_NAMES, type IndexName } from '#shared/cells/scene.ts';
import { nodesVisited, type SearchComparison, type SearchCounts } from '#shared/cells/search.ts';
import { figure } from '#shared/counted.ts';
import type { Result } from '#shared/result.ts';
import { element, setAttribute, setText } from '#ui/kit/index.ts';
import type { ShownSearch } from './shown-search.ts';

const ROWS: { name: string; isPart?: true; read: (counts: SearchCounts) => number }[] = [
  { name: 'Cells tested', read: ({ cells }) => cells.tested },
  { name: 'Cells found', read: ({ found }) => found },
  { name: 'Nodes visited', read: nodesVisited },
  { name: 'entered', isPart: true, read: ({ nodes }) => nodes.entered },
  { name: 'pruned', isPart: true, read: ({ nodes }) => nodes.pruned },
  { name: 'whole', isPart: true, read: ({ nodes }) => nodes.whole },
];

type Answer = Result<SearchComparison> | undefined;

/** The work of one search on each index. All its figures are of one moment, which it names. */
export class CountsTable {
  readonly #heads = INDEX_NAMES.map((name) => element('th', { scope: 'col' }, INDEX_LABELS[name]));
  readonly #cells = ROWS.map(() => INDEX_NAMES.map(() => element('td')));
  readonly #caption = element('caption', { class: 'muted' });
  readonly element = element(
    'table',
    { class: 'cells-search-counts', 'aria-label': 'Work on each index' },
    this.#caption,
    element('thead', {}, element('tr', {}, element('td'), ...this.#heads)),
    element('tbody', {}, ...ROWS.map((_, row) => this.#layOutRow(row))),
  );

  show(search: ShownSearch, answer: Answer, isRunning: boolean): void {
    INDEX_NAMES.forEach((index, column) => {
      const counts = countsOn(index, search, answer);
      const blank = answer ? '–' : '…';
      setAttribute(this.#heads[column], 'aria-current', index === search.index && 'true');
      ROWS.forEach(({ read }, row) => {
        setText(this.#cells[row][column], counts ? figure(read(counts)) : blank);
      });
    });
    setText(this.#caption, describeMoment(search, answer, isRunning));
  }

  #layOutRow(row: number): HTMLElement {
    const { name, isPart } = ROWS[row];
    const head = element('th', { scope: 'row' }, name);
    return element('tr', { class: isPart && 'muted' }, head, ...this.#cells[row]);
  }
}

function isCurrent({ tick, edits }: SearchComparison, search: ShownSearch): boolean {
  return tick === search.tick && edits === search.edits;
}

function countsOn(index: IndexName, search: ShownSearch, answer: Answer): SearchCounts | undefined {
  if (answer?.ok) return answer.value.counts[index];
  return index === search.index ? search.counts : undefined;
}

function describeMoment(search: ShownSearch, answer: Answer, isRunning: boolean): string {
  if (!answer) return `At tick ${search.tick}. Building the other indexes…`;
  if (!answer.ok) return `The other indexes could not be counted. ${sayMessage(answer.reason)}`;
  const { tick } = answer.value;
  if (isRunning) return `Counted at tick ${tick}. Pause to count the tick on show.`;
  if (isCurrent(answer.value, search)) {
    return `At tick ${tick}. The underlined index is the live one. The others are newly built.`;
  }
  const when = tick === search.tick ? 'before the last edit' : `at tick ${tick}`;
  return `Counted ${when}. Counting again…`;
}
