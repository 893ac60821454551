import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { packLinkContent } from '#shared/link.ts';
import type { Speed } from '#shared/protocol.ts';
import { PACES } from './playback.ts';

/** Parameters that say how to show a world, not which one. */
const DISPLAY_PARAMETERS = ['world', 'play', 'speed', 'tool', 'index', 'renderer', 'embed'];

export interface Address {
  parameters: URLSearchParams;
  /** The packed content of a link, or nothing. */
  fragment: string;
  /** Whether it asks for a particular sample, file or scene. */
  namesWorld: boolean;
  /**
   * The work that this visit had open, if the page is being reloaded. It is kept in the history's
   * state, which a reload keeps and following a link does not, so that a reload brings back the
   * work and a link always opens what it says.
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
  return addressOf(location);
}

/** For a parameter that needs no value, such as `play`. */
export function isSwitchedOn(parameters: URLSearchParams, name: string): boolean {
  return ![null, '0', 'false'].includes(parameters.get(name));
}

/** The address in a text that is nothing but a link, to this copy of the page or another. */
export function parseLink(text: string): Address | undefined {
  if (!/^https?:\/\/\S+$/i.test(text)) return undefined;
  const link = toUrl(text);
  const isToThisPage = link.origin + link.pathname === location.origin + location.pathname;
  const hasOurParts =
    /^#v\d+\./.test(link.hash) ||
    ['world', 'sample', 'pattern'].some((key) => link.searchParams.has(key));
  if (isToThisPage || hasOurParts) return addressOf(link);
  throw new InputError(`The pasted link leads to ${link.host}, not to a world.`);
}

function toUrl(text: string): URL {
  try {
    return new URL(text);
  } catch {
    throw new InputError('The pasted link is not a valid address.');
  }
}

function addressOf({ search, hash }: Pick<URL, 'search' | 'hash'>): Address {
  const parameters = new URLSearchParams(search);
  const fragment = hash.slice(1);
  const namesWorld =
    fragment !== '' || [...parameters.keys()].some((key) => !DISPLAY_PARAMETERS.includes(key));
  return { parameters, fragment, namesWorld };
}

/** Without `world`, the address stays as it is: it is the link that opened this work. */
export function rememberWork(workId: string, world?: string): void {
  remember({ workId }, world === undefined ? location.href : `?world=${world}`);
}

/** The address stays, to be mended or tried again. */
export function rememberFallback(workId: string): void {
  remember({ workId, isFallback: true }, location.href);
}

function remember(visit: v.InferOutput<typeof VisitSchema>, address: string): void {
  history.replaceState(visit, '', address);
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

export function linkTo(parameters: Record<string, string>, content?: Uint8Array): string {
  const link = new URL(location.href);
  link.search = new URLSearchParams(parameters).toString();
  link.hash = content ? packLinkContent(content) : '';
  return link.href;
}

export function parseSpeed(text: string): Speed {
  if (text === 'full') return text;
  const pace = PACES.find((one) => one === Number(text));
  if (pace !== undefined) return pace;
  throw new InputError(
    `The link's speed is “${text}”; expected full or one of ${PACES.join(', ')}.`,
  );
}
