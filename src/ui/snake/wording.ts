import type { Outcome } from '#shared/snake/types.ts';

export const OUTCOME_TITLES: Record<Exclude<Outcome, 'playing'>, string> = {
  won: 'The board is full. You win!',
  'hit-wall': 'Game over: you hit the wall',
  'hit-body': 'Game over: you bit yourself',
};

export function applesInSteps(apples: number, steps: number): string {
  return `${count(apples, 'apple')} in ${count(steps, 'step')}`;
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
