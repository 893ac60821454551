/** The links that a cell world can be shared by. Each gives this very world, or is not offered. */
import { message } from '#messages/message.ts';
import { sayMessage } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_LINK_CHARACTERS } from '#shared/limits.ts';
import type { LinkChoice, LinkedWorld } from '#shared/link-address.ts';
import { packEdits } from '#shared/link-run.ts';
import { packLinkContent } from '#shared/link.ts';
import type { Edit } from '#shared/session/session.ts';
import { writeLink } from './link.ts';
import type { LinkedStart, Shareable } from './types.ts';

/** From the start, from the tick on show, or both. Throws `InputError` if no link can hold it. */
export function linkChoices(shareable: Shareable): LinkChoice[] {
  const { tick, run } = shareable;
  const whole = run && pack(run, run.edits);
  if (!whole) {
    const cells = cellsChoice(shareable, tick > 0);
    if (!cells) throw new InputError(message('link.worldTooLarge'));
    return [cells];
  }

  const editTicks = run.edits.map((edit) => edit.tick);
  const hasEdits = editTicks.length > 0;
  // The cells open at once however late the tick, and give no history away. But they lack any
  // edit that is still to come, and a bare recipe is far shorter.
  const prefersCells = (hasEdits || 'scene' in run) && editTicks.every((at) => at <= tick);
  const cells = prefersCells ? cellsChoice(shareable, false) : undefined;
  const present = cells ?? runChoice(whole, hasEdits, tick);
  if (tick === 0) return [present];
  // Whoever has edited a world on its way most likely means to show what came of that.
  const isUsual = editTicks.some((at) => at > 0 && at <= tick);
  return [runChoice(whole, hasEdits, 0), { ...present, isUsual }];
}

function runChoice(whole: LinkedWorld, hasEdits: boolean, tick: number): LinkChoice {
  const summary = message('link.holdsRun', hasEdits, tick);
  if (tick === 0) return worded({ ...whole, name: message('link.fromStart'), summary });
  const parameters = { ...whole.parameters, tick: String(tick) };
  return worded({ ...whole, parameters, name: message('link.fromTick', tick), summary });
}

// TRANSITION
function worded(choice: Omit<LinkChoice, 'label' | 'description'>): LinkChoice {
  return { ...choice, label: sayMessage(choice.name), description: sayMessage(choice.summary) };
}

function cellsChoice(
  { tick, rule, scene }: Shareable,
  isStartTooLarge: boolean,
): LinkChoice | undefined {
  const linked = scene === undefined ? undefined : pack({ rule, scene }, []);
  const summary = message('link.holdsCells', tick, isStartTooLarge);
  return linked && worded({ ...linked, name: message('link.fromTick', tick), summary });
}

/** Undefined if it does not fit. */
function pack(start: LinkedStart, edits: readonly Edit[]): LinkedWorld | undefined {
  const { parameters, content } = writeLink(start);
  try {
    const fragment = content ? packLinkContent(content) : '';
    if (edits.length === 0) return { parameters, fragment };
    const packed = packEdits(edits);
    if (fragment.length + packed.length > MAX_LINK_CHARACTERS) return undefined;
    return { parameters: { ...parameters, edits: packed }, fragment };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
