/** How Chinese counts and lists. */

/** "12,000", as the English has it, so that a figure reads the same in both. */
export function figure(count: number): string {
  return count.toLocaleString('en');
}

/** "红、绿、蓝". */
export function listed(items: readonly (string | number)[]): string {
  return items.join('、');
}
