import { getDotPath, type BaseIssue } from 'valibot';
import { quote } from './quote.ts';

/** Valibot's own message repeats the faulty value in full, and a file may hold anything there. */
export function describeIssue(issue: BaseIssue<unknown>): string {
  const path = getDotPath(issue);
  const place = path === null ? 'the value' : quote(path);
  const found = quote(typeof issue.input === 'string' ? issue.input : issue.received);
  const expected = issue.expected === null ? '' : `, expected ${issue.expected}`;
  return `${place} is wrong (found ${found}${expected})`;
}
