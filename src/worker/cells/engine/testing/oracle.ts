/**
 * Cell Life exactly as docs/rules.md words it, in O(n²). It imports nothing, so that it shares no
 * code with the engine. `cells` is indexed by id, with null for a deleted cell.
 */
const STEP = 1 / 15;
const EPS = 1e-9;
const [RED, GREEN, YELLOW] = [0, 1, 3];

export class Oracle {
  constructor({ width, height, cells, rule }) {
    Object.assign(this, { width, height, rule, cells: cells.map(copyOf) });
  }

  /** Returns, by id, what each cell did. */
  step() {
    const before = this.cells;
    this.cells = before.map(copyOf);
    const stoppedBy = this.cells.map((cell) => cell && this.move(cell));
    const seen = this.cells.map((cell, id) => cell && this.countSeen(id));
    return this.cells.map((cell, id) => {
      if (!cell) return undefined;
      const outcome = this.decide(cell.colour, seen[id]);
      cell.colour = (cell.colour + { same: 0, next: 1, previous: 3 }[outcome]) % 4;
      const { radius, range } = cell;
      const poses = { before: poseOf(before[id]), after: poseOf(cell) };
      return { id, radius, range, ...poses, stoppedBy: stoppedBy[id], seen: seen[id], outcome };
    });
  }

  move(cell) {
    const isVertical = cell.colour === RED || cell.colour === GREEN;
    const [along, size] = isVertical ? ['y', this.height] : ['x', this.width];
    const sign = cell.colour === RED || cell.colour === YELLOW ? 1 : -1;

    const toWall = sign > 0 ? size - cell.radius - cell[along] : cell[along] - cell.radius;
    let travel = Math.min(STEP, toWall);
    let stoppedBy = toWall < STEP ? { kind: 'wall' } : null;
    for (let id = 0; id < this.cells.length; id++) {
      const other = this.cells[id];
      if (!other || other === cell) continue;
      const reach = cell.radius + other.radius;
      const side = Math.abs(isVertical ? other.x - cell.x : other.y - cell.y);
      const ahead = (isVertical ? other.y - cell.y : other.x - cell.x) * sign;
      if (side < reach - EPS && ahead > 0) {
        const gap = ahead - Math.sqrt(reach * reach - side * side);
        if (gap < travel) [travel, stoppedBy] = [gap, { kind: 'cell', id }];
      }
    }
    if (travel > 0) cell[along] += sign * travel;
    return stoppedBy;
  }

  seenBy(id) {
    const cell = this.cells[id];
    const ids = [];
    for (let otherId = 0; otherId < this.cells.length; otherId++) {
      const other = this.cells[otherId];
      if (!other || other === cell) continue;
      const dx = Math.max(Math.abs(other.x - cell.x) - cell.range, 0);
      const dy = Math.max(Math.abs(other.y - cell.y) - cell.range, 0);
      if (dx * dx + dy * dy <= (other.radius + EPS) * (other.radius + EPS)) ids.push(otherId);
    }
    return ids;
  }

  idsWhere(holds) {
    const ids = [];
    this.cells.forEach((cell, id) => cell && holds(cell) && ids.push(id));
    return ids;
  }

  countSeen(id) {
    const counts = [0, 0, 0, 0];
    for (const other of this.seenBy(id)) counts[this.cells[other].colour]++;
    return counts;
  }

  decide(colour, counts) {
    const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = this.rule;
    const seen = counts[0] + counts[1] + counts[2] + counts[3];
    const [own, prev] = [counts[colour], counts[(colour + 3) % 4]];
    if (own >= ownAtLeast && 100 * own > ownOverPercent * seen) return 'next';
    if (prev >= previousAtLeast && 100 * prev < previousUnderPercent * seen) return 'previous';
    return 'same';
  }
}

/** Copies all have one shape, which keeps the loops over pairs quick. */
function copyOf(cell) {
  if (!cell) return cell;
  const { x, y, radius, range, colour } = cell;
  return { x, y, radius, range, colour };
}

function poseOf({ x, y, colour }) {
  return { x, y, colour };
}
