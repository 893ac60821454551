export function applesInSteps(apples: number, steps: number): string {
  return `${count(apples, 'apple')} in ${count(steps, 'step')}`;
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
