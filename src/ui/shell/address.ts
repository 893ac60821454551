import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { joinAddress, splitAddress, type LinkAddress } from '#shared/link-address.ts';
import type { Speed } from '#shared/protocol.ts';
import { PACES } from './playback.ts';

export interface Address extends LinkAddress {
  /**
   * The work that this step of the tab's history had open. A reload, Back and Forward keep the
   * history's state and following a link does not, so they bring back the work, and a link always
   * opens what it says.
   */
  workId?: string;
  /** That work was open only because the address itself failed to open. */
  isFallback?: boolean;
  /** The work that this tab had open last, under whatever address. */
  tabWorkId?: string;
}

const VisitSchema = v.object({ workId: v.string(), isFallback: v.optional(v.boolean()) });
const TAB_WORK_KEY = 'rgby-tab-work';

export function readAddress(): Address {
  const state: unknown = history.state;
  const tabWorkId = withTabStorage((storage) => storage.getItem(TAB_WORK_KEY)) ?? undefined;
  return { ...readLocation(), ...(v.is(VisitSchema, state) && state), tabWorkId };
}

/** The address alone, without what the tab remembers. */
export function readLocation(): Address {
  return splitAddress(location.href);
}

/** For a parameter that needs no value, such as `play`. */
export function isSwitchedOn(parameters: URLSearchParams, name: string): boolean {
  return ![null, '0', 'false'].includes(parameters.get(name));
}

/** The history's steps are listed by title, and a world has set its own before its step is added. */
let titleOfStep = document.title;

/** Without `world`, the address stays as it is: it is the link that opened this work. */
export function rememberWork(workId: string, world?: string, isNewStep = false): void {
  if (isNewStep) {
    const { title } = document;
    document.title = titleOfStep;
    history.pushState(null, '');
    document.title = title;
  }
  remember({ workId }, world === undefined ? location.href : `?world=${world}`);
}

/** The address stays, to be mended or tried again. */
export function rememberFallback(workId: string): void {
  remember({ workId, isFallback: true }, location.href);
}

function remember(visit: v.InferOutput<typeof VisitSchema>, address: string): void {
  history.replaceState(visit, '', address);
  titleOfStep = document.title;
  withTabStorage((storage) => storage.setItem(TAB_WORK_KEY, visit.workId));
}

/** A browser may refuse it. The latest work of any tab then stands in for this one's. */
function withTabStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** This address without `embed`, wherever and however that is written in it. */
export function fullPageAddress(): string {
  const address = readLocation();
  address.parameters.delete('embed');
  const rest = joinAddress(address);
  // A bare `?` would be taken for a link that was cut off.
  return rest === '?' ? location.pathname : rest;
}

export function parseSpeed(text: string): Speed {
  if (text === 'full') return text;
  const pace = PACES.find((one) => one === Number(text));
  if (pace !== undefined) return pace;
  throw new InputError(
    `The link's speed is “${text}”; expected full or one of ${PACES.join(', ')}.`,
  );
}
