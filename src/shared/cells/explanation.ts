import { message, type Message } from '#messages/message.ts';
import { COLOUR_NAMES, HEADINGS, colourName, type Rule } from './scene.ts';

/** What one cell did in one tick, and why. The engine's own rule code computes it. */
export interface Explanation {
  id: number;
  radius: number;
  range: number;
  before: Pose;
  after: Pose;
  /** What kept the cell from a full step; null when nothing did. */
  stoppedBy: { kind: 'wall' } | { kind: 'cell'; id: number } | null;
  /** How many cells it saw after the move, by the colour they had before recolouring. */
  seen: [red: number, green: number, blue: number, yellow: number];
  /** The colour that the rule gave: the next in the cycle, the previous, or the same. */
  outcome: 'next' | 'previous' | 'same';
}

export interface FullExplanation extends Explanation {
  /** Whom it saw, by the colour that they had before recolouring. */
  seenIds: number[][];
}

export interface ExplainedTick extends FullExplanation {
  tick: number;
}

export interface Pose {
  x: number;
  y: number;
  colour: number;
}

/** Cells that start in an illegal place. The lists hold the first few, by id. */
export interface Misplaced {
  overlappingCount: number;
  overlapping: [id: number, otherId: number][];
  outsideCount: number;
  outside: number[];
}

export function describePose({ x, y, colour }: Pose): Message {
  return message('explain.pose', colourName(colour), x, y);
}

/** A sentence each on how the cell moved, whom it saw, and what the rule made of that. */
export function describeExplanation(
  explanation: Explanation,
  rule: Rule,
): Record<'move' | 'sight' | 'rule', Message> {
  const { seen } = explanation;
  const total = seen.reduce((sum, count) => sum + count);
  return {
    move: describeMove(explanation),
    sight: total === 0 ? message('explain.sawNone') : message('explain.saw', total, seen),
    rule: describeRecolouring(explanation, total, rule),
  };
}

function describeMove({ before, after, stoppedBy }: Explanation): Message {
  const heading = HEADINGS[before.colour].name;
  if (!stoppedBy) return message('explain.fullStep', heading);
  const obstacle = stoppedBy.kind === 'wall' ? 'wall' : stoppedBy.id;
  const distance = Math.abs(after.x - before.x) + Math.abs(after.y - before.y);
  if (distance === 0) return message('explain.blocked', heading, obstacle);
  return message('explain.stopped', heading, obstacle, Number(distance.toPrecision(4)));
}

function describeRecolouring(
  { before, seen, outcome }: Explanation,
  total: number,
  rule: Rule,
): Message {
  const [own, next, , previous] = COLOUR_NAMES.map((_, steps) => {
    const colour = (before.colour + steps) % COLOUR_NAMES.length;
    const seenPercent = total > 0 ? Number(((100 * seen[colour]) / total).toFixed(2)) : null;
    return { colour: COLOUR_NAMES[colour], seen: seen[colour], seenPercent };
  });
  const first = { ...own, atLeast: rule.ownAtLeast, percent: rule.ownOverPercent };
  const second = { ...previous, atLeast: rule.previousAtLeast, percent: rule.previousUnderPercent };
  if (outcome === 'next') return message('explain.rule1', first, next.colour);
  if (outcome === 'previous') return message('explain.rule2', second);
  return message('explain.stayed', first, next.colour, second);
}

/** The warning about cells that start in an illegal place, if any do. */
export function describeMisplaced(misplaced: Misplaced): Message | undefined {
  const { overlapping, overlappingCount, outside, outsideCount } = misplaced;
  if (overlappingCount + outsideCount === 0) return undefined;
  const namedCount = new Set(overlapping.flat()).size;
  return message(
    'cells.misplaced',
    { count: overlappingCount, first: overlapping, hasMore: namedCount !== overlappingCount },
    { count: outsideCount, first: outside, hasMore: outside.length !== outsideCount },
  );
}
