/**
 * A link's address, from its `?` on:
 *
 *     ?check=<XXH32 in hexadecimal>&<parameters>#<more parameters>&<packed content>
 *
 * The check comes first, so that it survives a cut anywhere after it. A link may have no check, and
 * then a cut is noticed only if it falls in a parameter's name, or in the content.
 */
import { deflateSync } from 'fflate';
import * as v from 'valibot';
import { message, type Message } from '#messages/message.ts';
import { hashBytes } from './hash.ts';
import { InputError } from './input-error.ts';
import { MAX_LINK_CHARACTERS, MAX_LINK_CONTENT_BYTES, MAX_TICK } from './limits.ts';
import type { LogChange } from './protocol.ts';
import { quote } from './quote.ts';
import { Log, inflateExactly, packLog, unpackLog } from './session/format.ts';
import type { Edit } from './session/session.ts';

/**
 * The parameters that say which world it is. The check covers these and the content, in this order,
 * so anything else may be added to a link, such as `embed` or a tracker's tag.
 */
const WORLD_PARAMETERS = [
  'world',
  'title',
  'file',
  'sample',
  'pattern',
  'seed',
  'version',
  'cells',
  'density',
  'sight',
  'size',
  'rule',
  'edits',
  'tick',
] as const;

export type WorldParameters = Partial<Record<(typeof WORLD_PARAMETERS)[number], string>>;

export interface LinkedWorld {
  parameters: WorldParameters;
  /** The packed content, or nothing. */
  fragment: string;
}

/** One of the links that the user may choose from. */
export interface LinkChoice extends LinkedWorld {
  name: Message;
  /** Tells the user what it holds. */
  summary: Message;
  /** It is chosen at first, although it is not the first. */
  isUsual?: boolean;
}

/** An `&` that has been escaped for HTML, once or more. */
const ESCAPED_AMPERSAND = /&((amp|#0*38)(;|%3B))+/gi;

export interface LinkAddress {
  parameters: URLSearchParams;
  /** The packed content, or nothing. */
  fragment: string;
  /** It ends inside a parameter's name, so it must have been cut off. */
  endsAbruptly?: boolean;
}

/** Parameters may stand on either side of the `#`, since people and trackers add them at the end. */
export function splitAddress(address: string): LinkAddress {
  const tail = address.replace(/^[^?#]*/, '').replace(ESCAPED_AMPERSAND, '&');
  const [query, ...hashes] = tail.split('#');
  const beforeHash = query.split(/[?&]/).slice(1);
  const afterHash = hashes.flatMap((hash) => hash.split(/[?&]/));
  const fragment = afterHash.find(isContent) ?? '';
  const pieces = [...beforeHash, ...afterHash];
  return {
    parameters: new URLSearchParams(pieces.filter((piece) => piece !== fragment).join('&')),
    fragment,
    endsAbruptly: query !== '' && endsAbruptly(pieces),
  };
}

/** A link's own words, edits and cells go after the `#`, which no server is sent. */
export function joinAddress({ parameters, fragment }: LinkAddress): string {
  const hasFragment = fragment !== '' || parameters.has('edits');
  const [before, after] = [new URLSearchParams(), new URLSearchParams()];
  for (const [name, value] of parameters) {
    (hasFragment && ['title', 'edits'].includes(name) ? after : before).append(name, value);
  }
  const hash = [after.toString(), fragment].filter((part) => part !== '').join('&');
  return `?${before.toString()}${hasFragment ? `#${hash}` : ''}`;
}

export function checkedAddress(named: WorldParameters, fragment = ''): string {
  const check = checkOf({ parameters: new URLSearchParams(named), fragment });
  return joinAddress({ parameters: new URLSearchParams({ check, ...named }), fragment });
}

/** Whether it asks for a particular world, or did before it was damaged. */
export function namesWorld({ parameters, fragment, endsAbruptly = false }: LinkAddress): boolean {
  const isNamed = ['check', ...WORLD_PARAMETERS].some(
    (name) => name !== 'world' && parameters.has(name),
  );
  return isNamed || fragment !== '' || endsAbruptly;
}

export function requireWhole(address: LinkAddress): void {
  const check = address.parameters.get('check');
  if (check === null && address.endsAbruptly) throw new InputError(message('link.damaged'));
  if (check !== null && check !== checkOf(address)) {
    throw new InputError(message('link.failsCheck'));
  }
}

function checkOf({ parameters, fragment }: LinkAddress): string {
  const named = WORLD_PARAMETERS.flatMap((name) =>
    parameters.getAll(name).map((value) => `${name}=${encodeURIComponent(value)}`),
  );
  const bytes = new TextEncoder().encode(`${named.join('&')}#${fragment}`);
  return hashBytes(bytes).toString(16).padStart(8, '0');
}

/** Anything after the `#` that is no parameter. `embed` and `play` are the two that need no value. */
function isContent(piece: string): boolean {
  return !/=|^(embed|play)$/.test(piece);
}

/** Whether a link that began as the page's own do stops before or inside a parameter's name. */
function endsAbruptly(pieces: readonly string[]): boolean {
  if (pieces.length > 1 && pieces[0] !== 'world=cells') return false;
  const last = pieces[pieces.length - 1];
  return ['check', 'amp', ...WORLD_PARAMETERS].some((name) => name.startsWith(last));
}

/**
 * The address in a pasted text that is a link to `ownPage`, or to a world on any host. Mail and
 * chat wrap and quote a link, and often leave out its `https://`.
 */
export function findLink(text: string, ownPage: string): LinkAddress | undefined {
  const link = text.replace(/[\s<>\u00ad\u200b]/g, '');
  const webHost = /^https?:\/\/([^/?#]*)/i.exec(link)?.[1];
  if (webHost === undefined && !/^[\w.:[\]/~%-]*\?/.test(link)) return undefined;

  const address = splitAddress(link);
  const { parameters, fragment } = address;
  const ours = ['check', 'world', 'sample', 'pattern', 'rule'];
  if (/^v\d+\./.test(fragment) || ours.some((name) => parameters.has(name))) return address;
  if (link.split(/[?#]/)[0] === ownPage) return address;
  if (webHost === undefined) return undefined;
  throw new InputError(message('link.leadsElsewhere', webHost));
}

/*
 * The content of a link, as it stands after the `#`:
 *
 *     v1.<length in bytes>.<XXH32 in hexadecimal>.<DEFLATE, in base64url>
 */

const VERSION = 1;

export function packLinkContent(content: Uint8Array): string {
  if (content.length > MAX_LINK_CONTENT_BYTES) throw new InputError(message('link.worldTooLarge'));
  const data = toBase64Url(deflateSync(content, { level: 9 }));
  const packed = `v${VERSION}.${content.length}.${hashBytes(content).toString(16)}.${data}`;
  if (packed.length > MAX_LINK_CHARACTERS) throw new InputError(message('link.worldTooLarge'));
  return packed;
}

export function unpackLinkContent(packed: string): Uint8Array<ArrayBuffer> {
  if (Number(/^v(\d+)\./.exec(packed)?.[1]) > VERSION) {
    throw new InputError(message('link.newer'));
  }
  const parts = /^v1\.(\d+)\.([\da-f]{1,8})\.([\w-]+)$/.exec(packed);
  if (!parts) throw new InputError(message('link.damaged'));
  const [, length, hash, data] = parts;
  if (packed.length > MAX_LINK_CHARACTERS || Number(length) > MAX_LINK_CONTENT_BYTES) {
    throw new InputError(message('link.contentTooLarge'));
  }

  // No base64 has this length, and `atob` would throw.
  const content =
    data.length % 4 === 1 ? null : inflateExactly(fromBase64Url(data), Number(length));
  if (content && hashBytes(content) === parseInt(hash, 16)) return content;
  throw new InputError(message('link.damaged'));
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

// What a link may say of a world after its start: the `edits` of its run, and the `tick` to show.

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
