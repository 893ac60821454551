import { getDotPath, type BaseIssue } from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { quote } from './quote.ts';

/** Valibot's own message repeats the faulty value in full, and a file may hold anything there. */
export function describeIssue(issue: BaseIssue<unknown>): Message {
  const path = getDotPath(issue);
  const found = quote(typeof issue.input === 'string' ? issue.input : issue.received);
  return message('damage.wrongValue', path === null ? null : quote(path), found, issue.expected);
}
