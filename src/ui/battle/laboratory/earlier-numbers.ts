import { unitKinds, type Roster } from '#shared/battle/roster.ts';
import { button, element } from '#ui/kit/index.ts';
import { SAMPLES } from '../tuning.ts';
import { ATTRIBUTE_NAMES } from '../wording.ts';

const MOST_CHANGES_NAMED = 3;

/** A button for each roster, named by how it differs from the sample that it is most like. */
export function earlierNumbers(
  rosters: readonly Roster[],
  onChoose: (roster: Roster) => void,
): HTMLElement[] {
  const buttons = rosters.map((roster) =>
    button({ label: describe(roster), icon: 'history', onClick: () => onChoose(roster) }),
  );
  return [element('summary', {}, 'Earlier numbers'), element('div', { class: 'row' }, ...buttons)];
}

function describe(roster: Roster): string {
  const [changes] = [...SAMPLES.values()]
    .map((sample) => changesFrom(sample, roster))
    .sort((a, b) => a.length - b.length);
  if (changes.length === 0) return 'The standard units, in another setting';
  const named = changes.slice(0, MOST_CHANGES_NAMED).join(', ');
  const unnamed = changes.length - MOST_CHANGES_NAMED;
  return unnamed > 0 ? `${named}, and ${unnamed} more` : named;
}

function changesFrom(sample: Roster, roster: Roster): string[] {
  const models = unitKinds(sample);
  return unitKinds(roster).flatMap((kind) => {
    const model = models.find(({ name }) => name === kind.name);
    return ATTRIBUTE_NAMES.filter(([attribute]) => kind[attribute] !== model?.[attribute]).map(
      ([attribute, name]) => `${kind.name} ${name.toLowerCase()} ${kind[attribute]}`,
    );
  });
}
