import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { quote } from './quote.ts';

export function between(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

export function wholeBetween(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(between(min, max), v.integer());
}

/** Valibot's own message repeats the faulty value in full, and a file may hold anything there. */
export function describeIssue(issue: v.BaseIssue<unknown>): Message {
  const path = v.getDotPath(issue);
  const found = quote(typeof issue.input === 'string' ? issue.input : issue.received);
  return message('damage.wrongValue', path === null ? null : quote(path), found, issue.expected);
}
