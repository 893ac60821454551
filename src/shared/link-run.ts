/** What a link may say of a world after its start: the `edits` of its run, and the `tick` to show. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from './input-error.ts';
import { MAX_TICK } from './limits.ts';
import { packLinkContent, unpackLinkContent } from './link.ts';
import type { LogChange } from './protocol.ts';
import { quote } from './quote.ts';
import { Log, packLog, unpackLog } from './session/format.ts';
import type { Edit } from './session/session.ts';

const LogText = v.pipe(v.string(), v.parseJson(), Log);

/** They are written as a session writes its log. */
export function packEdits(edits: readonly Edit[]): string {
  return packLinkContent(new TextEncoder().encode(JSON.stringify(packLog(edits, 0))));
}

/** The changes that give a new world this run. There is no `tick` if it can open as it is made. */
export function readRun(parameters: URLSearchParams): { changes: LogChange[]; tick?: number } {
  const [edits, tick] = [parameters.get('edits'), parameters.get('tick')];
  if (edits === null && tick === null) return { changes: [] };
  if (tick !== null && !/^\d{1,15}$/.test(tick)) {
    throw new InputError(message('link.notWholeNumber', 'tick', quote(tick)));
  }
  return { changes: edits === null ? [] : unpackChanges(edits), tick: Number(tick ?? 0) };
}

function unpackChanges(packed: string): LogChange[] {
  const log = v.safeParse(LogText, new TextDecoder().decode(unpackLinkContent(packed)));
  if (!log.success) throw new InputError(message('link.damaged'));
  return unpackLog(log.output, 0).map((edit, kept) => {
    if (edit.tick > MAX_TICK) throw new InputError(message('link.damaged'));
    return { type: 'edit', ...edit, kept, lastTick: edit.tick };
  });
}
