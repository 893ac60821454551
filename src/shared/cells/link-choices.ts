/** The links that a cell world can be shared by. Each gives this very world, or is not offered. */
import { InputError } from '#shared/input-error.ts';
import { MAX_LINK_CHARACTERS } from '#shared/limits.ts';
import type { LinkChoice, LinkedWorld } from '#shared/link-address.ts';
import { packEdits } from '#shared/link-run.ts';
import { TOO_LARGE_FOR_LINK, packLinkContent } from '#shared/link.ts';
import type { Edit } from '#shared/session/session.ts';
import { writeLink } from './link.ts';
import type { LinkedStart, Shareable } from './types.ts';

/** From the start, from the tick on show, or both. Throws `InputError` if no link can hold it. */
export function linkChoices(shareable: Shareable): LinkChoice[] {
  const { tick, run } = shareable;
  const whole = run && pack(run, run.edits);
  if (!whole) {
    const cells = cellsChoice(shareable);
    if (!cells) throw new InputError(TOO_LARGE_FOR_LINK);
    const remark = tick > 0 ? ' No link can hold it from the start.' : '';
    return [{ ...cells, description: cells.description + remark }];
  }

  const editTicks = run.edits.map((edit) => edit.tick);
  const hasEdits = editTicks.length > 0;
  // The cells open at once however late the tick, and give no history away. But they lack any
  // edit that is still to come, and a bare recipe is far shorter.
  const prefersCells = (hasEdits || 'scene' in run) && editTicks.every((at) => at <= tick);
  const cells = prefersCells ? cellsChoice(shareable) : undefined;
  const present = cells ?? runChoice(whole, hasEdits, tick);
  if (tick === 0) return [present];
  // Whoever has edited a world on its way most likely means to show what came of that.
  const isUsual = editTicks.some((at) => at > 0 && at <= tick);
  return [runChoice(whole, hasEdits, 0), { ...present, isUsual }];
}

function runChoice(whole: LinkedWorld, hasEdits: boolean, tick: number): LinkChoice {
  const holds = `The link holds the world as it began${hasEdits ? ', and every edit at its tick' : ''}.`;
  if (tick === 0) {
    return { ...whole, label: 'From the start', description: `${holds} It opens at tick 0.` };
  }
  return {
    ...whole,
    parameters: { ...whole.parameters, tick: String(tick) },
    label: `From tick ${tick}`,
    description: `${holds} It runs to tick ${tick} as it opens.`,
  };
}

function cellsChoice({ tick, rule, scene }: Shareable): LinkChoice | undefined {
  const linked = scene === undefined ? undefined : pack({ rule, scene }, []);
  const description = `The link holds the rule, and the cells as they are at tick ${tick}, without their history.`;
  return linked && { ...linked, label: `From tick ${tick}`, description };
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
