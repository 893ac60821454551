import type { Mark } from '../mark.ts';

export function scored(id: string, score: number, rest: Partial<Mark> = {}): Mark {
  const tests = { passed: 3, total: 4, topics: [], mistakes: [], time: 1.25 };
  return { id, name: 'Ada', status: 'marked', score, ...tests, remarks: [], ...rest };
}

export function unscored(id: string, rest: Partial<Mark> = {}): Mark {
  return scored(id, 0, { status: 'build-failed', score: null, passed: null, time: null, ...rest });
}
