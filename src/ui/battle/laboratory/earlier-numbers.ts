import { unitKinds, type Roster } from '#shared/battle/roster.ts';
import { countedInFigures } from '#shared/counted.ts';
import { button, element, relabel, setEnabled } from '#ui/kit/index.ts';
import { closestSample, unitCount } from '../tuning.ts';
import { ATTRIBUTE_NAMES, attributeText } from '../wording.ts';
import type { StoredRosters } from './stored-rosters.ts';

const MOST_CHANGES_NAMED = 3;

/** A button for each set of earlier numbers, named by how it differs from the sample of its size. */
export function earlierNumbers(
  stored: StoredRosters,
  match: Roster,
  onChoose: (roster: Roster) => void,
): HTMLElement[] {
  return stored.earlier().map((roster) => {
    const changes = changesIn(roster);
    const units = unitCount(roster);
    const size = units === unitCount(match) ? '' : ` (${countedInFigures(units, 'unit')})`;
    const choose = button({
      label: summarise(changes) + size,
      icon: 'history',
      hint: changes.length > MOST_CHANGES_NAMED ? changes.join(', ') : undefined,
      onClick: () => onChoose(roster),
    });
    // What is forgotten keeps its place, so that it can be had back and no other slides under the pointer.
    let isKept = true;
    const bin = button({
      label: 'Forget these numbers',
      icon: 'trash',
      iconOnly: true,
      onClick() {
        isKept = !isKept;
        if (isKept) stored.addEarlier(roster);
        else stored.forget(roster);
        setEnabled(choose, isKept);
        relabel(bin, `${isKept ? 'Forget' : 'Keep'} these numbers`, isKept ? 'trash' : 'undo');
      },
    });
    return element('li', {}, choose, bin);
  });
}

function summarise(changes: readonly string[]): string {
  if (changes.length === 0) return 'The standard units, in another setting';
  const named = changes.slice(0, MOST_CHANGES_NAMED).join(', ');
  const unnamed = changes.length - MOST_CHANGES_NAMED;
  return unnamed > 0 ? `${named}, and ${unnamed} more` : named;
}

function changesIn(roster: Roster): string[] {
  const models = unitKinds(closestSample(roster));
  return unitKinds(roster).flatMap((kind) => {
    const model = models.find(({ name }) => name === kind.name);
    return ATTRIBUTE_NAMES.filter(([attribute]) => kind[attribute] !== model?.[attribute]).map(
      ([attribute, name]) => `${kind.name} ${name.toLowerCase()} ${attributeText(kind, attribute)}`,
    );
  });
}
