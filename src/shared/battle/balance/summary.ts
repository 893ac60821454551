export { summarise } from './report.ts';

// TRANSITION: only the benchmark uses this.
export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
