// TRANSITION
/** "1 test", "2 tests". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "12,000". */
export function figure(count: number): string {
  return count.toLocaleString('en');
}

/** "1 cell", "12,000 cells". */
export function countedInFigures(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}
