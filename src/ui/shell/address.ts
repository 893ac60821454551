import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { packLinkContent } from '#shared/link.ts';
import type { Speed } from '#shared/protocol.ts';
import { PACES } from './playback.ts';

/** Parameters that say how to show a world, not which one. */
const DISPLAY_PARAMETERS = ['world', 'play', 'speed', 'tool', 'index', 'renderer'];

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
}

export function readAddress(): Address {
  const parameters = new URLSearchParams(location.search);
  const fragment = location.hash.slice(1);
  const namesWorld =
    fragment !== '' || [...parameters.keys()].some((key) => !DISPLAY_PARAMETERS.includes(key));
  const state: unknown = history.state;
  const workId = v.is(v.object({ workId: v.string() }), state) ? state.workId : undefined;
  return { parameters, fragment, namesWorld, workId };
}

/** Without `world`, the address stays as it is: it is the link that opened this work. */
export function rememberWork(workId: string, world?: string): void {
  history.replaceState({ workId }, '', world === undefined ? location.href : `?world=${world}`);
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
