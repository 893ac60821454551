// TRANSITION
/** The sentences in which the page and the command line say what cells did. */
import type { Explanation, Misplaced } from './explanation.ts';
import { COLOUR_NAMES, HEADINGS, type Rule } from './scene.ts';

const WALLS = ['top', 'bottom', 'left', 'right'];

export interface ExplanationText {
  move: string;
  sight: string;
  rule: string;
}

export function describeExplanation(explanation: Explanation, rule: Rule): ExplanationText {
  return {
    move: describeMove(explanation),
    sight: describeSight(explanation),
    rule: describeRule(explanation, rule),
  };
}

/** The warning about cells that start in an illegal place, if any do. */
export function describeMisplaced(misplaced: Misplaced): string | undefined {
  const { overlapping, overlappingCount, outside, outsideCount } = misplaced;
  const faults: string[] = [];
  if (overlappingCount > 0) {
    const pairs = overlapping.map(([id, otherId]) => `cell ${id} with ${otherId}`);
    const isAll = new Set(overlapping.flat()).size === overlappingCount;
    faults.push(`${overlappingCount} cells overlap (${firstFew(pairs, isAll)})`);
  }
  if (outsideCount > 0) {
    const ids = outside.map((id) => `cell ${id}`);
    const subject = outsideCount === 1 ? '1 cell crosses' : `${outsideCount} cells cross`;
    faults.push(`${subject} the wall (${firstFew(ids, ids.length === outsideCount)})`);
  }
  if (faults.length === 0) return undefined;
  return `At the start, ${faults.join(' and ')}. The scene runs as given.`;
}

function firstFew(items: string[], isAll: boolean): string {
  return `${items.join(', ')}${isAll ? '' : ', and more'}`;
}

function describeMove({ before, after, stoppedBy }: Explanation): string {
  const direction = HEADINGS[before.colour].name;
  const distance = Math.abs(after.x - before.x) + Math.abs(after.y - before.y);
  if (!stoppedBy) return `It moved a full step ${direction}, with nothing in its way.`;
  const obstacle =
    stoppedBy.kind === 'wall' ? `the ${WALLS[before.colour]} wall` : `cell ${stoppedBy.id}`;
  if (distance === 0) return `It could not move ${direction}: ${obstacle} was in its way.`;
  return `It moved ${Number(distance.toPrecision(4))} ${direction} and stopped against ${obstacle}.`;
}

function describeSight({ seen }: Explanation): string {
  const total = sum(seen);
  if (total === 0) return 'It saw no other cell.';
  const counts = COLOUR_NAMES.map((name, colour) => `${seen[colour]} ${name}`);
  return `It saw ${total} ${total === 1 ? 'cell' : 'cells'}: ${counts.join(', ')}.`;
}

function describeRule({ before, after, seen, outcome }: Explanation, rule: Rule): string {
  const own = before.colour;
  const previous = (own + COLOUR_NAMES.length - 1) % COLOUR_NAMES.length;
  const next = (own + 1) % COLOUR_NAMES.length;
  const share = (colour: number): string => {
    const total = sum(seen);
    const percent = total > 0 ? ` (${Number(((100 * seen[colour]) / total).toFixed(2))}%)` : '';
    return `${seen[colour]} ${COLOUR_NAMES[colour]}${percent}`;
  };
  const first = `at least ${rule.ownAtLeast} and over ${rule.ownOverPercent}%`;
  const second = `at least ${rule.previousAtLeast} and under ${rule.previousUnderPercent}%`;
  const colour = COLOUR_NAMES[after.colour];
  switch (outcome) {
    case 'next':
      return `Rule 1 turned it ${colour}: ${share(own)} is ${first}.`;
    case 'previous':
      return `Rule 2 turned it ${colour}: ${share(previous)} is ${second}.`;
    case 'same':
      return (
        `It stayed ${colour}: rule 1 needs ${first} ${colour} to turn it ${COLOUR_NAMES[next]}, ` +
        `and it saw ${share(own)}; rule 2 needs ${second} ${COLOUR_NAMES[previous]} to turn it ` +
        `${COLOUR_NAMES[previous]}, and it saw ${share(previous)}.`
      );
  }
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
