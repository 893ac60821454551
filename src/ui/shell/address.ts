/** The page's address, and what each step of the tab's history remembers besides. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { splitAddress, type LinkAddress } from '#shared/link.ts';
import type { Speed } from '#shared/protocol.ts';
import { ifAllowed } from '#ui/kit/browser.ts';
import { PACES } from './playback.ts';

/**
 * The state of a step in the history. A reload, Back and Forward keep it and following a link does
 * not, so they bring back the user's work, and a link always opens what it says.
 */
const StepSchema = v.object({
  workId: v.string(),
  /** That work was open only because the address itself failed to open. */
  isFallback: v.optional(v.boolean()),
});

type Step = v.InferOutput<typeof StepSchema>;

export interface Address extends LinkAddress, Partial<Step> {
  /** The work that this tab had open last, under whatever address. */
  tabWorkId?: string;
}

const TAB_WORK_KEY = 'rgby-tab-work';

export function readAddress(): Address {
  const step: unknown = history.state;
  const tabWorkId = ifAllowed(() => sessionStorage.getItem(TAB_WORK_KEY)) ?? undefined;
  return { ...readLocation(), ...(v.is(StepSchema, step) && step), tabWorkId };
}

/** The address alone, without what the tab remembers. */
export function readLocation(): LinkAddress {
  return splitAddress(location.href);
}

/**
 * Lets a reload, Back and Forward find this work, in the present step of the history or in a new one.
 * With `world`, the address is rewritten to name only that, and its language if it had one.
 */
export function rememberStep(step: Step, world?: string, isNewStep = false): void {
  if (isNewStep) history.pushState(null, '');
  history.replaceState(step, '', world === undefined ? location.href : addressOf(world));
  ifAllowed(() => sessionStorage.setItem(TAB_WORK_KEY, step.workId));
}

/** Changes the address of the present step. */
export function setParameter(name: string, value: string): void {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(history.state, '', address);
}

function addressOf(world: string): string {
  const lang = readLocation().parameters.get('lang');
  return `?${new URLSearchParams({ world, ...(lang && { lang }) })}`;
}

/** For a parameter that needs no value, such as `play`. */
export function isSwitchedOn(parameters: URLSearchParams, name: string): boolean {
  return ![null, '0', 'false'].includes(parameters.get(name));
}

export function readSpeed(parameters: URLSearchParams): Speed | undefined {
  const text = parameters.get('speed') ?? undefined;
  if (text === undefined || text === 'full') return text;
  if (PACES.includes(Number(text))) return Number(text);
  throw new InputError(message('open.badSpeed', text, PACES));
}
