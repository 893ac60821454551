/**
 * Gives each cell its new colour. Cells look at the colours frozen in the leaves and write to
 * `cells.colour`, so all change at once.
 */
import { colourFromTally, colourWithoutTally, isTallyWorthwhile } from './far-sight';
import { Leaf } from './leaf';
import { listOf, world } from './memory-map';
import { paint, recolourFromList } from './near-sight';
import { Nearby } from './scratch';
import { viewMayHaveChanged } from './sleep';

export function recolour(leaf: Leaf, scratch: usize): void {
  leaf.isAwake = false;
  leaf.recoloured = 0;
  const uncertain = leaf.occupied & ~i32(leaf.keepingColour);
  if (uncertain === 0) return;

  const near = uncertain & listOf(leaf).watchers;
  let recoloured = near === 0 ? 0 : recolourFromList(leaf, near, changetype<Nearby>(scratch));

  for (let lanes = uncertain & ~near; lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const place = leaf.firstPlace + lane;
    const colour = leaf.frozenColour(lane);
    if (!isTallyWorthwhile()) {
      recoloured |= paint(leaf, lane, colour, colourWithoutTally(place, colour));
    } else if (((leaf.changed >> lane) & 1) !== 0 || viewMayHaveChanged(place)) {
      recoloured |= paint(leaf, lane, colour, colourFromTally(place, colour, scratch));
    }
  }

  leaf.recoloured = u8(recoloured);
  if (recoloured !== 0 && !world.somethingChanged) world.somethingChanged = true;
}
