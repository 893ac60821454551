/** How English counts. Another language's catalogue has its own. */

/** "1 test", "12000 tests". */
export function counted(count: number, noun: string): string {
  return `${count} ${plural(count, noun)}`;
}

/** "1 cell", "12,000 cells". */
export function countedInFigures(count: number, noun: string): string {
  return `${figure(count)} ${plural(count, noun)}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return count === 1 ? one : many;
}

/** "12,000". */
export function figure(count: number): string {
  return count.toLocaleString('en');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
