import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { describeIssue } from '#shared/describe-issue.ts';
import type { Result } from '#shared/result.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { WorldKind } from './world.ts';

/**
 * Reads a command as it would be read back from a file, so that what is applied now is exactly
 * what a replay applies: JSON has no NaN, no -0 and no undefined.
 */
export function parseCommand(kind: WorldKind<WorldTypes>, input: unknown): Result<unknown> {
  const stored: unknown = JSON.parse(JSON.stringify(input ?? null));
  const command = checkCommand(kind, stored);
  return command.ok ? command : { ok: false, reason: message('edit.malformed', command.reason) };
}

export function checkCommand(kind: WorldKind<WorldTypes>, stored: unknown): Result<unknown> {
  const result = v.safeParse(kind.commandSchema, stored, { abortEarly: true });
  if (result.success) return { ok: true, value: result.output };
  return { ok: false, reason: describeIssue(result.issues[0]) };
}
