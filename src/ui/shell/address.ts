/** The page's address, and what each step of the tab's history remembers besides. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { splitAddress, type LinkAddress } from '#shared/link.ts';
import type { Speed } from '#shared/protocol.ts';
import { ifAllowed } from '#ui/kit/browser.ts';
import { IS_ONE_FILE, OWN_WORLD } from './one-file.ts';
import { PACES } from './playback.ts';

/**
 * The state of a step in the history. A reload, Back and Forward keep it and following a link does
 * not, so they bring back the user's work, and a link always opens what it says.
 */
const StepSchema = v.object({
  workId: v.string(),
  /** That work was open only because the address itself failed to open. */
  isFallback: v.optional(v.boolean()),
  /** Of the world that the file was exported with. A file may be exported again, and then reloaded. */
  ownHash: v.optional(v.number()),
});

type Step = v.InferOutput<typeof StepSchema>;

export interface Address extends LinkAddress, Partial<Step> {
  /** The work that this tab had open last, under whatever address. */
  tabWorkId?: string;
}

const TAB_WORK_KEY = `rgby-tab-work${OWN_WORLD?.hash ?? ''}`;

export function readAddress(): Address {
  const step: unknown = history.state;
  const tabWorkId = ifAllowed(() => sessionStorage.getItem(TAB_WORK_KEY)) ?? undefined;
  const isOurs = v.is(StepSchema, step) && step.ownHash === OWN_WORLD?.hash;
  return { ...readLocation(), ...(isOurs && step), tabWorkId };
}

/** The address alone, without what the tab remembers. */
export function readLocation(): LinkAddress {
  const address = splitAddress(location.href);
  // Nothing is served beside one file, and a course site may use the word for the file itself.
  if (IS_ONE_FILE) address.parameters.delete('file');
  return address;
}

/**
 * Lets a reload, Back and Forward find this work, in the present step of the history or in a new one.
 * With `world`, the address is rewritten to name only that, and its language if it had one. One file
 * keeps its address, since a site may need the query to find the file again.
 */
export function rememberStep(step: Step, world?: string, isNewStep = false): void {
  if (isNewStep) history.pushState(null, '');
  const address = world === undefined || IS_ONE_FILE ? location.href : addressOf(world);
  history.replaceState({ ...step, ownHash: OWN_WORLD?.hash }, '', address);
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
